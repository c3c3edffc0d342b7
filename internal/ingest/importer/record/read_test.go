package record_test

import (
	"encoding/hex"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
	"weak"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table/tabletest"
)

// A change here would make every shop's next import count its history again.
func TestFingerprintsNeverChange(t *testing.T) {
	const file = "order_id,sku,quantity,price,date,customer_id,status,event_id\n" +
		"1001,MUG,2,4.50,2025-07-01T08:30:00Z,17850,cancelled,\n" +
		",MUG,-1,4.50,2025-07-01T08:30:00.000001Z,,paid,\n" +
		"1003,MUG,1,4.50,2025-07-01T08:30:00Z,,cancelled,e-1\n"
	var got []string
	for _, e := range read(t, uk, file, options{Source: "till"}).events {
		got = append(got, hex.EncodeToString(e.Digest[:]))
	}
	equal(t, strings.Join(got, " "), "6ef7a9a944449a9f3a5a113745617d47 76a548757860b8c674633204dff30a8b 1672e419f150028c6bd371e2b7af606f "+
		"a346af02f7cbad989678c2286060ebad 66e104512c5ed037edf30b1c4ad4bc72")
}

func TestWorkbookCellsAreReadByValue(t *testing.T) {
	heads := []any{"SKU", "Quantity", "Price", "Date"}
	for want, rows := range map[string][][]any{
		"ORDER 4901234567894 07-12T23:00 10 1234":       {{4901234567894, 10, 1.234, 45851}},
		"ORDER 2103807459595380000 07-12T23:00 1 101":   {{"2103807459595380000", 1, 1.005, "2025-07-13"}},
		"ORDER A 07-12T23:00 1 123400; ORDER B":         {{"A", 1, "1.234", 45851}, {"B", 1, "2,50", 45851}},
		`sheet "Sheet1", line 2, column SKU: "21038100`: {{2.10381e18, 1, 1, 45851}},
	} {
		contains(t, read(t, uk, tabletest.Workbook(t, append([][]any{heads}, rows...)), options{}).String(), want)
	}
}

// check fails a test if the result is one that no file may give.
func (r result) check(t *testing.T) {
	for _, e := range r.events {
		ids := e.Product + e.Member + e.Order
		if e.Product == "" || e.Quantity < 0 || e.Amount < 0 || e.At.Time().Year() < 1989 || e.Day != uk.Day(e.At.Time()) || strings.Contains(ids, "\x00") || !utf8.ValidString(ids) {
			t.Fatalf("invalid event %+v", e)
		}
	}
	if r.Bad > r.Rows {
		t.Fatalf("%d of %d rows are bad", r.Bad, r.Rows)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		short + "A,1,2.50,13/01/2025\n", shopifyOrders, shopifyProducts, wooProducts, behaviour, magento, amazon, ebay, square, analytics, nested,
		`{"sku":"a","type":"view","ts":1751358600}`, saleOf(oneSheet, "420", "00000"),
	} {
		f.Add(seed, "", "")
	}
	f.Add("A,1,2,2025-01-02\n", "", "product=1 qty=2 price=3 time=4")
	f.Add("0", "0", "time=2")
	f.Add(linesTable, ordersTable, "member=customer_id")
	f.Fuzz(func(t *testing.T, content, other, override string) {
		for _, r := range readAll(t, uk, options{Columns: strings.Fields(override)}, content, other) {
			r.check(t)
		}
	})
}

func TestAFilesLayoutDoesNotKeepTheFile(t *testing.T) {
	reader, err := record.NewReader(uk, now, options{}, []record.Input{{Location: table.Location{Stream: strings.NewReader(short + "A,1,2,2025-01-02\n")}}})
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	f, err := reader.Open(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	layout, file := f.Sheets[0].Layout, weak.Make(f)
	runtime.GC()
	if file.Value() != nil {
		t.Error("the file is still in memory")
	}
	runtime.KeepAlive(layout)
}
