package importer_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func (f *fixture) markets() string {
	return f.Select(`SELECT string_agg(concat(product_id, left(type, 1), ':', market), ' ' ORDER BY product_id, type, nth) FROM ledger`)
}

func TestWhichColumnGivesTheMarket(t *testing.T) {
	f := newFixture(t)
	const line = "order,sku,qty,price,date,"
	for slug, c := range map[string]struct {
		files []string
		want  string
	}{
		"plain":          {[]string{line + "Country\n1,A,1,1,2025-03-01,United Kingdom\n2,B,1,1,2025-03-01,\n3,C,1,1,2025-03-01,NA\n"}, "AO:united kingdom BO: CO:na"},
		"shipping-first": {[]string{line + "Country,Billing Country,Shipping Country\n1,A,1,1,2025-03-01,US,FR,DE\n2,B,1,1,2025-03-01,US,FR,\n"}, "AO:de BO:fr"},
		"no-question":    {[]string{line + "Country,Country code\n1,A,1,1,2025-03-01,Italy,IT\n"}, "AO:italy"},
		"not-of-a-view":  {[]string{"type,sku,date,country\nview,A,2025-03-01,DE\npurchase,B,2025-03-01,DE\n"}, "AV: BO:de"},
		"sorted-shopify": {[]string{strings.TrimSpace(shopifyHeader) + ",Billing Country,Shipping Country\n" +
			"#1,,2025-03-03 12:00:00 +0000,,A,1,Mug,4,,\n#2,paid,2025-03-03 12:00:00 +0000,,B,1,Card,4,FR,\n" +
			"#1,paid,2025-03-03 12:00:00 +0000,2025-03-04 12:00:00 +0000,C,1,Cup,4,FR,DE\n"}, "AC:de AO:de BO:fr CC:de CO:de"},
		"ebay-summary": {[]string{"Order Number,Ship To Country,Item Number,Item Title,Quantity,Sold For,Sale Date\n" +
			"1,Canada,,,2,9,2025-03-01\n1,,11,Mug,1,4,2025-03-01\n1,,12,Cup,1,5,2025-03-01\n2,,13,Tin,1,5,2025-03-01\n"}, "11O:canada 12O:canada 13O:"},
		"two-tables": {[]string{"order_id,sku,qty,price\n1,A,1,1\n2,B,1,1\n",
			"id,created_at,status,billing_country,shipping_country\n1,2025-03-01,paid,FR,DE\n2,2025-03-01,paid,FR,\n"}, "AO:de BO:fr"},
	} {
		s := f.another(slug)
		s.store(c.files...)
		Equal(t, slug+": "+s.markets(), slug+": "+c.want)
	}
}

func TestAnOldFileThatComesAgainFillsItsMarketsIn(t *testing.T) {
	const (
		header = "order,sku,qty,price,date,status,country,channel\n"
		file   = header + "1,A,2,1,2025-03-01,paid,DE,web\n1,A,-1,1,2025-03-02,paid,DE,web\n2,B,1,1,2025-03-01,cancelled,FR,web\n" +
			",C,1,1,2025-03-01,paid,IT,web\n,C,1,1,2025-03-01,paid,ES,web\n3,D,3,1,2025-03-01,paid,PT,web\n"
	)
	whole := newFixture(t)
	for _, f := range []*fixture{whole, whole.another("steps").inSteps(2)} {
		f.req.Columns = []string{"market="}
		first, edit := f.store(file), f.store(header+"3,D,2,1,2025-03-01,paid,PT,web\n4,E,1,1,2025-03-09,unpaid,,\n")
		sales := f.sales()
		Equal(t, f.markets(), "AC: AO: BC: BO: CO: CO: DO:")

		f.req.Columns = nil
		f.req.Overlap = "keep"
		again := f.store(file)
		Equal(t, fmt.Sprint(counts(again), "; ", again.Markets, again.Edited), "0 new, 6 duplicates; 7 0")
		Equal(t, f.sales(), sales)
		// The line that an edit has replaced has its market too.
		f.undo(edit.ID)
		const filled = "AC:de AO:de BC:fr BO:fr CO:it CO:es DO:pt"
		Equal(t, f.markets(), filled)

		// A later reading corrects the markets of orders, and its undo takes that back.
		f.req.Columns = []string{"market=channel"}
		corrected := f.store(file)
		Equal(t, f.markets(), "AC:web AO:web BC:web BO:web CO:it CO:es DO:web")
		f.undo(corrected.ID)
		Equal(t, f.undo(first.ID).Events, 0)
		Equal(t, f.markets(), filled)
		Equal(t, f.undo(again.ID).Events, 7)
	}
}

func TestAWrongMarketColumnTakesNoRoomFromRealMarkets(t *testing.T) {
	f := newFixture(t)
	markets := func() (names []string) {
		f.Backend.Query(`{ markets }`, nil).Into("markets", &names)
		return names
	}
	listed := func(market string) string {
		f.Refresh()
		return f.Backend.Query(`query($m: String) { rankings(date: "2025-03-01", market: $m) { entries { product { id } } } }`, Vars{"m": market}).Text("rankings.entries.*.product.id")
	}
	mistake := f.store(numbered("order,sku,qty,price,date,market\n", "%d,A,1,1,2025-03-01,m%[1]d\n", 1001))
	f.Record(With(Order("B", "2025-03-01", 1, "1"), Vars{"market": "pt"}), With(Order("B", "2025-03-01", 1, "1"), Vars{"market": "pt"}))
	Equal(t, listed("pt")+listed("m7"), "[B][A]")
	Equal(t, fmt.Sprint(len(markets()), " ", markets()[999]), "1000 pt")

	f.undo(mistake.ID)
	Equal(t, markets(), []string{"pt"})
	Equal(t, listed("pt")+listed("m7"), "[B][]")
	Must(t, f.env.Activity.Tidy(t.Context(), f.Shop.Shop))
	Equal(t, f.Select(`SELECT ((SELECT count(*) FROM market_blocks), (SELECT count(*) FROM market_entries), (SELECT count(*) FROM postings))`), "(1,1,1)")
}
