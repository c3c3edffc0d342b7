// Package tabletest writes files for tests.
package tabletest

import (
	"fmt"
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
