// Package tabletest writes files for tests.
package tabletest

import (
	"archive/zip"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// Workbook returns an XLSX file with a sheet for each list of rows.
func Workbook(t testing.TB, sheets ...[][]any) string {
	t.Helper()
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		if _, err := book.NewSheet(name); err != nil {
			t.Fatal(err)
		}
		for line, row := range rows {
			if err := book.SetSheetRow(name, fmt.Sprint("A", line+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	b, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// Parts returns an XLSX file with this XML: of the sheets in the workbook, the styles, the shared
// strings, and the rows of the one part that every sheet has.
func Parts(sheets, styles, shared, rows string) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	for name, content := range map[string]string{
		"_rels/.rels": `<Relationships><Relationship Id="w" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="r1" Type="x/worksheet" Target="/xl/sheet.xml"/>
			<Relationship Id="s" Type="x/styles" Target="styles.xml"/><Relationship Id="t" Type="x/sharedStrings" Target="strings.xml"/></Relationships>`,
		"xl/workbook.xml": "<workbook><sheets>" + sheets + "</sheets></workbook>", "xl/styles.xml": "<styleSheet>" + styles + "</styleSheet>",
		"xl/strings.xml": "<sst>" + shared + "</sst>", "xl/sheet.xml": "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	} {
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = part.Write([]byte(content))
	}
	_ = w.Close()
	return b.String()
}
