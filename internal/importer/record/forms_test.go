package record_test

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/shelfrank/shelfrank/internal/importer/record"
)

const (
	cleanHeader = "order_id,sku,product_name,quantity,unit_price,order_date,customer_id\n"
	cleanRows   = "1001,0042,Mug,2,4.50,2025-07-01 09:30:00,17850\n" +
		"1001,TEA,Tea,1200,1.25,2025-07-01 09:30:00,17850\n" +
		"1002,0042,Mug,-1,4.50,2025-07-13 00:15:00,\n"
	clean = cleanHeader + cleanRows
)

func respelt(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func retimed(first, second string) string {
	return respelt("2025-07-01 09:30:00", first, "2025-07-13 00:15:00", second)
}

// The digests are compared too, so each form would add nothing to a shop that has another.
func TestEveryFormOfAFileGivesTheSameEvents(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write([]byte(clean))
	_ = w.Close()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(respelt(",", "\t"))
	inKorean := "주문번호,상품코드,상품명,수량,단가,주문일시,회원번호\n" + cleanRows
	eucKR, _ := korean.EUCKR.NewEncoder().String(inKorean)
	first, second := time.Date(2025, 7, 1, 9, 30, 0, 0, time.UTC), time.Date(2025, 7, 13, 0, 15, 0, 0, time.UTC)
	heads := []any{"Invoice", "StockCode", "Description", "Quantity", "Price", "InvoiceDate", "Customer ID"}
	byPosition := []string{"order=1", "product=2", "name=3", "qty=4", "price=5", "date=6", "member=7"}

	forms := map[string]struct {
		content string
		opts    options
	}{
		"mark and CRLF":       {content: "\ufeff" + respelt("\n", "\r\n")},
		"empty rows":          {content: respelt("\n", "\n\n,,,,,,\n  \n")},
		"title rows":          {content: "Sales report\nProduct,All\nDate;2025\n\n" + clean},
		"total row":           {content: clean + "Total,,,1201,,,\n"},
		"joined files":        {content: respelt("1002,", "\ufeff"+cleanHeader+"1002,")},
		"padding":             {content: respelt(",", " , ")},
		"trailing separators": {content: cleanHeader + strings.ReplaceAll(cleanRows, "\n", ",\n")},
		"semicolons":          {content: respelt(",", ";", ".", ",", "1200", "1.200")},
		"thousands":           {content: respelt("1200", `"1,200"`)},
		"currency signs":      {content: respelt("4.50", "£4.50", "1.25", "1.25 GBP", "-1,", "(1),")},
		"float IDs":           {content: respelt("17850", "17850.0", "1001", "1001.0", ",\n", ",NaN\n")},
		"headings":            {content: " ORDER NO.,Stock Code,Item,QTY,Unit Price (£),OrderDate,Customer #ID\n" + cleanRows},
		"Korean":              {content: inKorean},
		"EUC-KR":              {eucKR, options{Encoding: "euc-kr"}},
		"UTF-16 with tabs":    {content: utf16},
		"gzip":                {content: zipped.String()},
		"day first":           {content: retimed("01/07/2025 09:30", "13/07/2025 00:15")},
		"month first":         {content: retimed("7/1/25 9:30 AM", "7/13/25 12:15 AM")},
		"month names":         {content: retimed("1 Jul 2025 09:30", `"July 13, 2025 12:15 am"`)},
		"UTC":                 {content: retimed("2025-07-01 08:30:00 UTC", "2025-07-12T23:15:00Z")},
		"UTC by heading":      {content: strings.Replace(retimed("2025-07-01 08:30", "2025-07-12 23:15"), "order_date", "Order date (UTC)", 1)},
		"zone by flag":        {retimed("2025-07-01 17:30", "2025-07-13 08:15"), options{TimeZone: "Asia/Seoul"}},
		"offsets":             {content: retimed("2025-07-01 04:30:00 -0400", "2025-07-13T04:45:00+05:30")},
		"epoch":               {content: retimed("1751358600", "1752362100000")},
		"date and time apart": {content: respelt("order_date", "Date,Time", "-01 ", "-01,", "-13 ", "-13,")},
		"ship date":           {content: respelt("order_date", "Ship Date,order_date", ",2025", ",2025-08-01,2025")},
		"line totals":         {content: respelt("unit_price", "Sales", "2,4.50", "2,9", "1.25", "1500", "-1,4.50", "-1,-4.5")},
		"no header":           {cleanRows, options{Columns: byPosition}},
		"unknown header":      {"a,b,c,d,e,f,g\n" + cleanRows, options{Columns: byPosition}},
		"named columns":       {respelt("sku", "Indeks", "quantity", "Ilość"), options{Columns: []string{"product=indeks", "quantity=Ilość"}}},
		"JSON Lines": {content: `{"orderId":1001,"product":{"id":"0042"},"quantity":2,"price":4.5,"createdAt":"2025-07-01T08:30:00Z","memberId":17850}
			{"orderId":"1001","product":{"id":"TEA"},"quantity":1.2e3,"price":1.250,"createdAt":1751358600,"memberId":"17850"}
			{"orderId":1002,"product":{"id":"0042"},"quantity":-1,"price":"4.50","createdAt":"2025-07-13 00:15","memberId":null}`},
		"workbook": {content: workbook(t,
			[][]any{{"Notes"}, {"Prices include tax"}},
			[][]any{{"July"}, {}, heads, {1001, "0042", "Mug", 2, 4.5, first, 17850}, {"1001", "TEA", "Tea", 1200, 1.25, first, 17850}},
			[][]any{heads, {1002, "0042", "Mug", -1, "4,50", second}})},
	}
	want := read(t, uk, clean, options{})
	equal(t, want.String(), "ORDER 0042 07-01T08:30 2 900; ORDER TEA 07-01T08:30 1200 150000; CANCEL 0042 07-12T23:15 1 450")
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			got := read(t, uk, form.content, form.opts)
			equal(t, got.String(), want.String())
			if !slices.EqualFunc(got.events, want.events, func(a, b record.Event) bool { return a.Digest == b.Digest && a.Day == b.Day }) {
				t.Errorf("got %+v, want %+v", got.events, want.events)
			}
		})
	}
}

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
		contains(t, read(t, uk, workbook(t, append([][]any{heads}, rows...)), options{}).String(), want)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, shopifyOrders, shopifyProducts, wooProducts, behaviour, `{"sku":"a","type":"view","ts":1751358600}`} {
		f.Add(seed, "")
	}
	f.Add(cleanRows, "product=2")
	f.Fuzz(func(t *testing.T, content, override string) {
		r := read(t, uk, content, options{Columns: strings.Fields(override)})
		for _, e := range r.events {
			if e.Product == "" || e.Quantity < 0 || e.Amount < 0 || e.At.Year() < 1989 || e.Day != uk.Day(e.At) || strings.Contains(e.Product+e.Member+e.Order, "\x00") {
				t.Fatalf("invalid event %+v", e)
			}
		}
		if r.Bad > r.Rows {
			t.Fatalf("%d of %d rows are bad", r.Bad, r.Rows)
		}
	})
}
