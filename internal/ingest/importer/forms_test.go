package importer_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table/tabletest"
	. "github.com/shelfrank/shelfrank/internal/testenv"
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

func TestEveryFormOfAFileGivesOneList(t *testing.T) {
	t.Parallel()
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
		opts    record.Options
	}{
		"clean":               {content: clean},
		"guarded cells":       {content: respelt("0042", `"=""0042"""`, "-1,", "'-1,")},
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
		"EUC-KR":              {eucKR, record.Options{Encoding: "euc-kr"}},
		"UTF-16 with tabs":    {content: utf16},
		"gzip":                {content: zipped.String()},
		"day first":           {content: retimed("01/07/2025 09:30", "13/07/2025 00:15")},
		"month first":         {content: retimed("7/1/25 9:30 AM", "7/13/25 12:15 AM")},
		"month names":         {content: retimed("1 Jul 2025 09:30", `"July 13, 2025 12:15 am"`)},
		"UTC":                 {content: retimed("2025-07-01 08:30:00 UTC", "2025-07-12T23:15:00Z")},
		"UTC by heading":      {content: strings.Replace(retimed("2025-07-01 08:30", "2025-07-12 23:15"), "order_date", "Order date (UTC)", 1)},
		"zone by flag":        {retimed("2025-07-01 17:30", "2025-07-13 08:15"), record.Options{TimeZone: "Asia/Seoul"}},
		"offsets":             {content: retimed("2025-07-01 04:30:00 -0400", "2025-07-13T04:45:00+05:30")},
		"epoch":               {content: retimed("1751358600", "1752362100000")},
		"date and time apart": {content: respelt("order_date", "Date,Time", "-01 ", "-01,", "-13 ", "-13,")},
		"ship date":           {content: respelt("order_date", "Ship Date,order_date", ",2025", ",2025-08-01,2025")},
		"line totals":         {content: respelt("unit_price", "Sales", "2,4.50", "2,9", "1.25", "1500", "-1,4.50", "-1,-4.5")},
		"no header":           {cleanRows, record.Options{Columns: byPosition}},
		"unknown header":      {"a,b,c,d,e,f,g\n" + cleanRows, record.Options{Columns: byPosition}},
		"named columns":       {respelt("sku", "Indeks", "quantity", "Ilość"), record.Options{Columns: []string{"product=indeks", "quantity=Ilość"}}},
		"JSON Lines": {content: `{"orderId":1001,"product":{"id":"0042"},"quantity":2,"price":4.5,"createdAt":"2025-07-01T08:30:00Z","memberId":17850}
			{"orderId":"1001","product":{"id":"TEA"},"quantity":1.2e3,"price":1.250,"createdAt":1751358600,"memberId":"17850"}
			{"orderId":1002,"product":{"id":"0042"},"quantity":-1,"price":"4.50","createdAt":"2025-07-13 00:15","memberId":null}`},
		"workbook": {content: tabletest.Workbook(t,
			[][]any{{"Notes"}, {"Prices include tax"}},
			[][]any{{"July"}, {}, heads, {1001, "0042", "Mug", 2, 4.5, first, 17850}, {"1001", "TEA", "Tea", 1200, 1.25, first, 17850}},
			[][]any{heads, {1002, "0042", "Mug", -1, "4,50", second}})},
	}
	env, shops := NewPart(t, app.API), 0
	for name, form := range forms {
		shops++
		t.Run(name, func(t *testing.T) {
			f := retailShop(t, env, fmt.Sprint("shop", shops))
			req := f.request()
			req.Paths, req.Stdin, req.Options = []string{importer.Stdin}, strings.NewReader(form.content), form.opts
			summary, err := env.Imports.Import(t.Context(), f.Shop.Shop, req)
			Must(t, err)
			Must(t, summary.Files[0].Err)
			f.Refresh()
			list := f.Backend.Query(`{ rankings(period: MONTHLY, date: "2025-07-13") { entries { product { id } signals { units revenue } } } }`, nil)
			Equal(t, list.Text("rankings.entries.*.product.id")+list.Text("rankings.entries.*.signals.units")+list.Text("rankings.entries.*.signals.revenue"),
				"[TEA 0042][1200 1][1500.00 4.50]")
			// Duplicates have the same order, member and instant too.
			Equal(t, counts(f.store(clean)), "0 new, 3 duplicates")
		})
	}
}
