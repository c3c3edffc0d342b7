package table_test

import (
	"archive/zip"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table/tabletest"
)

const oneSheet = `<sheet name="A" id="r1"/>`

// archiveOf returns a ZIP file of empty parts, which claim to unzip to the size.
func archiveOf(size uint64, names ...string) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	for _, name := range names {
		_, _ = w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})
	}
	_ = w.Close()
	return b.String()
}

func TestWhatWouldTakeTooMuchMemoryIsRefused(t *testing.T) {
	rows := func(xml string) string { return tabletest.Parts(oneSheet, "", "", xml) }
	styles := func(xml string) string { return tabletest.Parts(oneSheet, xml, "", "") }
	longNames := make([]string, 200)
	for i := range longNames {
		longNames[i] = fmt.Sprint(i, strings.Repeat("x", 60_000))
	}
	for name, c := range map[string]struct{ content, want string }{
		"a large part":       {archiveOf(9<<20, "_rels/.rels"), `the workbook is too large, as its part "_rels/.rels" unzips to more than the limit of 8 MiB`},
		"a large directory":  {archiveOf(0, longNames...), "it has too many parts"},
		"endless cells":      {rows("<row>" + strings.Repeat(`<c r="A1"/>`, 8*table.MaxColumns+1) + "</row>"), "more elements or attributes in one place"},
		"endless nesting":    {rows(strings.Repeat("<a>", 100) + strings.Repeat("</a>", 100)), "more elements or attributes in one place"},
		"endless attributes": {rows("<row " + strings.Repeat(`a="" `, 1000) + "/>"), "more elements or attributes in one place"},
		"an endless text":    {tabletest.Parts(oneSheet, "", "<si><t>"+strings.Repeat("x", 2<<20)+"</t></si>", ""), "a text or a tag of over 1 MiB"},
		"a text in every cell": {
			tabletest.Parts(oneSheet, "", "<si><t>"+strings.Repeat("x", 30_000)+"</t></si>", "<row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 200)+"</row>"),
			"line 1 starts a row longer than the limit of 4 MiB",
		},
		"many sheets":           {tabletest.Parts(strings.Repeat(oneSheet, 1001), "", "", ""), "more than the limit of 1000 sheets"},
		"many styles":           {styles("<cellXfs>" + strings.Repeat("<xf/>", 1<<18+1) + "</cellXfs>"), "more than the limit of 262144 styles"},
		"a long format":         {styles(`<numFmts><numFmt formatCode="` + strings.Repeat("0", 2000) + `"/></numFmts>`), "its number formats are over the limit"},
		"separators in a quote": {"a,b\n1,\"x\n" + strings.Repeat(",", 1<<20) + "\"\n", "line 2 opens a quote that is not closed properly"},
	} {
		if got := read(c.content, ""); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %.200q, want %q", name, got, c.want)
		}
	}
}

// The tests below are not parallel, since they measure the whole process's heap.

func heap() (live, allocated int64) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc), int64(stats.TotalAlloc)
}

func TestAWorkbooksTextsAreReadBackButNotAllHeld(t *testing.T) {
	const count = 800
	text := func(n int) string { return fmt.Sprint(n, strings.Repeat("é", n%2*30_000)) }
	var shared, rows strings.Builder
	for n := range count {
		fmt.Fprintf(&shared, "<si><t>%s</t></si>", text(n))
		fmt.Fprintf(&rows, `<row><c t="s"><v>%d</v></c></row>`, count-1-n)
	}
	source := table.Location{Stream: strings.NewReader(tabletest.Parts(oneSheet, "", shared.String(), rows.String()))}
	defer source.Close(true)
	before, _ := heap()
	file, err := source.Open(table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if after, _ := heap(); after-before > 12<<20 {
		t.Errorf("%d bytes of texts hold %d", shared.Len(), after-before)
	}
	runtime.KeepAlive(&shared)
	n := count
	for row, err := range file.Sheets[0].Rows {
		n--
		if err != nil || row.Cells[0] != text(n) {
			t.Fatalf("text %d came back wrong: %v", n, err)
		}
	}
	if n != 0 {
		t.Errorf("%d rows were not read", n)
	}
}

func TestALineCostsLittleMoreThanItsText(t *testing.T) {
	const size = 1 << 20
	for name, content := range map[string]string{
		"a JSON array":     `{"a":[` + strings.Repeat("0,", size/2) + "0]}",
		"separators alone": "a,b\n" + strings.Repeat(",", size),
	} {
		_, before := heap()
		read(content, "")
		if _, after := heap(); after-before > 25*size {
			t.Errorf("%s of %d bytes allocated %d", name, size, after-before)
		}
	}
}

func TestShorterRowsDoNotKeepTheLinesBeforeThem(t *testing.T) {
	const lines, size = 40, 1 << 20
	var content strings.Builder
	for i := range lines {
		content.WriteString(strings.Repeat("a,", lines-i) + strings.Repeat("x", size) + "\n")
	}
	source := table.Location{Stream: strings.NewReader(content.String())}
	defer source.Close(true)
	file, err := source.Open(table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	before, _ := heap()
	for row, err := range file.Sheets[0].Rows {
		if err != nil {
			t.Fatal(err)
		}
		if row.Line < lines {
			continue
		}
		if after, _ := heap(); after-before > 10*size {
			t.Errorf("the last row holds %d bytes", after-before)
		}
	}
}
