package record_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table/tabletest"
)

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func numbered(header string, rows int, row func(i int) string) string {
	var file strings.Builder
	file.WriteString(header + "\n")
	for i := range rows {
		file.WriteString(row(i) + "\n")
	}
	return file.String()
}

// It is not parallel, since it measures the whole process's heap.
func TestWhatAFileKeepsIsCounted(t *testing.T) {
	long, name := strings.Repeat("x", 1<<20), strings.Repeat("n", 900)
	for kind, content := range map[string]string{
		"long rows": numbered("Order,SKU,Qty,Price,Date,Brand,Category,Note", 40, func(i int) string {
			return fmt.Sprintf("%d,P%[1]d,1,2,2025-01-02,Acme,Mugs,%s", i, long)
		}),
		"many products": numbered("Order,SKU,Name,Qty,Price,Date", 5000, func(i int) string { return fmt.Sprintf("%d,P%[1]d,%s,1,2,2025-01-02", i, name) }),
		"a catalog":     numbered("SKU,Name,Price,Categories,Tags", 5000, func(i int) string { return fmt.Sprintf("P%d,%s,2,a>b>c|d>e,f|g|h", i, name) }),
	} {
		var counted int64
		input := record.Input{}
		input.Stream = strings.NewReader(content)
		before := liveBytes()
		reader, err := record.NewReader(uk, now, options{Hold: func(bytes int64) error { counted = bytes; return nil }}, []record.Input{input})
		if err != nil {
			t.Fatal(err)
		}
		f, err := reader.Open(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		opened := liveBytes()
		if err := f.Read(t.Context(), record.Sink{Event: func(*record.Event) error { return nil }}); err != nil || f.Bad > 0 {
			t.Fatal(kind, err, f.BadRows)
		}
		const lastRow = 1_200_000
		kept := liveBytes() - opened
		if sample := opened - before; sample > 20<<20 || kept > counted+lastRow {
			t.Errorf("%s: the first rows take %d bytes, and the products %d, of which %d were counted", kind, sample, kept, counted)
		}
		f.Close()
		reader.Close()
	}
}

func TestAFileEndsWhereItMayHoldNoMore(t *testing.T) {
	full := errors.New("full")
	hold := func(bytes int64) error {
		if bytes > 5000 {
			return full
		}
		return nil
	}
	catalog := numbered("SKU,Name", 100, func(i int) string { return fmt.Sprintf("P%d,Mug", i) })
	orders := numbered("Order ID,Date,Status", 100, func(i int) string { return fmt.Sprintf("%d,2025-01-02,paid", i) })
	for _, files := range [][]string{{catalog}, {"Order ID,SKU,Qty,Price\n1,A,1,2\n", orders}} {
		if err := readAll(t, uk, options{Hold: hold}, files...)[0].err; !errors.Is(err, full) {
			t.Errorf("%.20q gave %v", files[0], err)
		}
	}
}

func TestManyWideSheetsAreRefused(t *testing.T) {
	book := tabletest.Parts(strings.Repeat(oneSheet, 200), "", headings, strings.Replace(headerRow, "</row>", `<c r="XFD1"><v>1</v></c></row>`, 1))
	contains(t, read(t, uk, book, options{}).String(), "the first rows of the import's sheets are over the limit of 32 MiB")
}
