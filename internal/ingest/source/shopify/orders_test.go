package shopify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestWhatCountsForAnOrder(t *testing.T) {
	f := setUp(t)
	discounted := Vars{"total_discount": "1.00", "discount_allocations": []Vars{{"amount": "1.00"}, {"amount": "2.00"}}, "tax_lines": []Vars{{"price": "4.50"}}}
	for i, c := range []struct {
		order, line Vars
		want        string
	}{
		{nil, nil, "PLACED 3 30.00 115310627314723954 ca [MUG]"},
		{Vars{"customer": nil, "shipping_address": Vars{"country_code": "US"}, "financial_status": "pending"}, Vars{"sku": nil}, "PLACED 3 30.00 <nil> us [Some MUG]"},
		{nil, discounted, "PLACED 3 27.00"},
		{Vars{"taxes_included": true}, discounted, "PLACED 3 22.50"},
		{nil, Vars{"price": "9.00", "price_set": Vars{"shop_money": Vars{"amount": "10.00"}, "presentment_money": Vars{"amount": "9.00"}}}, "PLACED 3 30.00"},
		{nil, Vars{"current_quantity": 2}, "PLACED 2 20.00"},
		{Vars{"refunds": []Vars{refund(1, 0, 1, 1, 10, 2)}}, Vars{"current_quantity": 2}, "PLACED 2 20.00"},
		{Vars{"refunds": []Vars{refund(1, 0, 1, 1, 9, 1.5)}, "taxes_included": true}, discounted, "PLACED 2 15.00"},
		{Vars{"refunds": []Vars{{"id": 1, "created_at": at(5)}}, "financial_status": "refunded"}, nil, "PLACED 3 30.00"},
		{Vars{"cancelled_at": at(5)}, Vars{"current_quantity": 0}, "CANCELLED 0 0.00 115310627314723954 ca [MUG MUG]"},
		{Vars{"currency": "CAD"}, nil, "PLACED 3 0.00 115310627314723954"},
		{Vars{"test": true}, nil, "VOID 0 0.00"},
		{Vars{"financial_status": "voided", "cancelled_at": at(5)}, nil, "VOID 0 0.00"},
		{Vars{"financial_status": "expired"}, nil, "VOID 0 0.00"},
		{nil, Vars{"sku": "", "name": "Tip", "requires_shipping": false}, "PLACED 0 0.00"},
	} {
		f.send("orders/updated", With(order(i, 9, With(line(1, "MUG", 3, "10.00"), c.line)), c.order))
		r := f.shop.Backend.Query(`query($id: ID!) { o: order(id: $id) { status units revenue memberId market entries { productId } } }`, Vars{"id": fmt.Sprint("#", i)})
		got := fmt.Sprintln(r.Get("o.status"), r.Get("o.units"), r.Get("o.revenue"), r.Get("o.memberId"), r.Get("o.market"), r.Get("o.entries.*.productId"))
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%v with the line %v is %s, not %s", c.order, c.line, got, c.want)
		}
	}
}

const (
	productsExport = "Handle,Title,Vendor,Variant SKU,Option1 Value,Variant Price\nmug,The mug,Acme,MUG,MUG size,4.00\ntea,The tea,Acme,TEA,TEA size,2.00\n"
	ordersExport   = "Name,Financial Status,Currency,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku\n" +
		"#1,paid,USD,2025-03-03 05:00:00 -0500,3,Mug,4.00,MUG\n#9,paid,USD,2025-03-01 05:00:00 -0500,10,Mug,4.00,MUG\n"
)

func TestTheFiguresAreTheSameInAnyOrderOfArrivalAndWithRepeats(t *testing.T) {
	first := setUp(t)
	edited := With(order(1, 10, line(1, "MUG", 3, "4.00"), line(2, "TEA", 2, "2.00")), Vars{"refunds": []Vars{refund(51, 1, 1, 1, 4, 0)}})
	story := []webhook{
		{"products/update", product(1, 1, "mug", "MUG")}, {"products/update", product(1, 20, "mug", "MUG-2")},
		{"products/create", product(2, 1, "tea", "TEA")}, {"products/delete", Vars{"id": 2}},
		{"orders/create", order(1, 0, line(1, "MUG", 3, "4.00"))}, {"orders/updated", edited},
		{"refunds/create", refund(51, 1, 1, 1, 4, 0)}, {"refunds/create", refund(52, 1, 2, 1, 2, 0)},
		{"orders/create", order(2, 0, line(1, "MUG-2", 5, "4.00"))},
		{"orders/create", order(3, 0, line(1, "MUG", 7, "4.00"))}, {"orders/delete", Vars{"id": order(3, 0)["id"]}},
		{"orders/create", order(4, 0, line(2, "TEA", 1, "2.00"))}, {"orders/cancelled", With(order(4, 5, line(2, "TEA", 1, "2.00")), Vars{"cancelled_at": at(5)})},
		{"orders/edited", Vars{"order_edit": Vars{"id": 1}}},
		{"products export", nil}, {"orders export", nil},
	}
	for seed := range uint64(8) {
		f := connect(t, first.Env, fmt.Sprint("shuffled", seed))
		random := rand.New(rand.NewPCG(seed, 0))
		shuffled := slices.Concat(story, story[seed:seed+6])
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		for _, w := range shuffled {
			if export, ok := map[string]string{"products export": productsExport, "orders export": ordersExport}[w.topic]; ok {
				f.importFile(export)
				continue
			}
			f.deliver(w)
			if random.IntN(3) == 0 {
				f.work()
			}
		}
		f.work()
		Equal(t, map[uint64]string{seed: f.figures()}, map[uint64]string{seed: "mug:17:6800 tea*:1:200"})
	}
}

func TestALateRepeatDoesNotUndoAChangeOfTheSameSecond(t *testing.T) {
	f := setUp(t)
	for _, quantity := range []int{1, 2, 1} {
		f.send("orders/updated", order(1, 0, line(1, "MUG", quantity, "4.00")))
	}
	Equal(t, f.figures(), "MUG:2:800")
}

func TestAnExportsCancellationHoldsUntilANewerState(t *testing.T) {
	f := setUp(t)
	f.send("orders/create", order(1, 0, line(1, "MUG", 3, "4.00")))
	f.importFile("Name,Financial Status,Created at,Cancelled at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku\n" +
		"#1,refunded,2025-03-03 05:00:00 -0500,2025-03-05 07:00:00 -0500,3,Mug,4.00,MUG\n")
	days := func() string { return f.shop.Select("SELECT array_agg(units ORDER BY day) FROM product_metrics") }
	Equal(t, days(), "{3,-3}")
	f.send("refunds/create", refund(51, 1, 1, 1, 4, 0))
	Equal(t, days(), "{2,-2}")
	f.send("orders/updated", order(1, 0, line(1, "MUG", 3, "4.00"), line(2, "TEA", 1, "2.00")))
	Equal(t, f.figures(), "null")
	// A webhook that is retried is newer than the last, and still older than the cancellation.
	f.send("orders/updated", order(1, 40, line(1, "MUG", 3, "4.00")))
	Equal(t, f.figures(), "null")
	f.send("orders/updated", With(order(1, 0, line(1, "MUG", 3, "4.00")), Vars{"updated_at": "2025-03-06T05:00:00-05:00"}))
	Equal(t, f.figures(), "MUG:2:800")
}

func TestLongNamesSKUsAndHandlesCount(t *testing.T) {
	f := setUp(t)
	long := strings.Repeat("é", 230)
	named := func(id int, name string) Vars {
		return With(line(id, "", id, "1.00"), Vars{"name": name, "product_id": nil})
	}
	f.send("orders/create", order(1, 0, named(1, long+"a"), named(2, long+"b"), named(3, long+"c"), line(4, long+"d", 4, "1.00")))
	f.send("products/create", With(product(3, 0, long+"handle"), Vars{"title": long + "c"}))
	f.send("products/create", product(4, 0, "mug", long+"d"))
	Equal(t, f.shop.Select("SELECT count(*) FROM source_set_aside"), "0")
	Equal(t, f.shop.Select(`SELECT string_agg(concat_ws(':', right(listed.name, 1), char_length(listed.id), p.parent_key IS NULL, m.units), ' ' ORDER BY m.units)
		FROM product_metrics m JOIN products p ON p.key = m.product_key JOIN products listed ON listed.key = coalesce(p.parent_key, p.key)`),
		"a:200:t:1 b:200:t:2 c:200:f:3 g:3:f:4")
}

func TestBadWebhooksAreRefusedOrSetAsideAndNoCustomerIsKept(t *testing.T) {
	f := setUp(t)
	huge := `{"note": "` + strings.Repeat("x", 8<<20) + `"}`
	Equal(t, []int{
		f.post("orders/create", "", "{}"), f.post("orders/create", sign("wrong", "{}"), "{}"),
		f.post("orders/create", sign(secret, "<order/>"), "<order/>"), f.post("orders/create", sign(secret, huge), huge),
		f.post("customers/create", sign(secret, `{"id": 1}`), `{"id": 1}`),
	}, []int{401, 401, 400, 413, 200})

	f.deliver(webhook{"orders/create", With(order(1, 0, line(1, "MUG", 1, "4.00")), Vars{"currency": nil})})
	f.deliver(webhook{"orders/create", order(2, 0, line(1, "MUG", 1, "four"))})
	f.deliver(webhook{"orders/create", With(order(3, 0), Vars{"line_items": nil})})
	f.deliver(webhook{"products/update", product(1, 0, "")})
	f.deliver(webhook{"orders/create", order(4, 0, line(1, "MUG\x00", 2, "4.00"))})
	f.deliver(webhook{"refunds/create", refund(51, 4, 1, 1, 4, 0)})
	details := []string{"Quirinella", "Zumwalde", "Larchmont", "buyer.example"}
	Equal(t, f.shop.TablesHolding(details...), nil)
	f.work()
	aside := func() string {
		return f.shop.Select("SELECT string_agg(name, ' ' ORDER BY number) FROM source_set_aside")
	}
	Equal(t, []string{f.figures(), aside()}, []string{"MUG:1:400", "1 #1 #2 #3"})

	f.send("orders/updated", order(2, 1, line(1, "MUG", 1, "4.00")))
	Equal(t, f.shop.Admin.Query(`mutation($id: ID!) { sourceRetry(id: $id) { retried } }`, Vars{"id": f.id}).Text("sourceRetry.retried"), "3")
	f.work()
	Equal(t, []string{f.figures(), aside()}, []string{"MUG:2:800", "1 #1 #3"})
	Equal(t, f.shop.TablesHolding(details...), nil)

	f.shop.Exec(`UPDATE source_records SET notes = notes || '{"currency": "CAD"}' WHERE notes ->> 'name' = '#1'`)
	f.shop.Admin.Query(`mutation($id: ID!) { sourceSync(id: $id) { userErrors { code } } }`, Vars{"id": f.id})
	f.work()
	Equal(t, []string{f.figures(), aside()}, []string{"MUG:3:800", "1 #3"})

	f.deliver(webhook{"orders/create", order(5, 0, line(1, "MUG", 1, "4.00"))})
	f.shop.Admin.Query(`mutation { memberErase(memberId: "115310627314723954") { userErrors { code } } }`, nil)
	f.work()
	Equal(t, f.shop.TablesHolding("115310627314723954"), nil)

	// Later news of a stored order does not bring its erased member back.
	f.send("orders/create", order(6, 0, line(1, "MUG", 1, "4.00")))
	f.shop.Admin.Query(`mutation { memberErase(memberId: "115310627314723954") { userErrors { code } } }`, nil)
	f.send("orders/updated", order(6, 1, line(1, "MUG", 2, "4.00")))
	Equal(t, f.shop.TablesHolding("115310627314723954"), nil)
}

func TestAGuestIsTheSameInWebhooksAndExports(t *testing.T) {
	f := setUp(t)
	for number := range 2 {
		f.deliver(webhook{"orders/create", With(order(1001+number, 0, line(1, "MUG", 1, "4.00")), Vars{"customer": nil})})
	}
	Equal(t, f.shop.TablesHolding("quirinella"), nil)
	f.work()
	f.importFile("Name,Email,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku\n" +
		"#1000,Quirinella@buyer.example,paid,2025-03-03 04:00:00 -0500,1,Mug,4.00,MUG\n")
	Equal(t, f.shop.Select("SELECT (count(guest), count(DISTINCT guest)) FROM ledger"), "(3,1)")
	Equal(t, f.shop.TablesHolding("quirinella", "Quirinella"), nil)
}

func TestALinesPropertyNamesItsShelf(t *testing.T) {
	f := setUp(t)
	f.shop.Admin.Query(`mutation { shelfUpsert(input: {handle: "home", title: "Home"}) { shelf { version } } }`, nil)
	for i, value := range []string{"home", "nowhere", "Call 555 0100"} {
		properties := []Vars{{"name": "Engraving", "value": "For Ma"}, {"name": "_shelfrank_shelf", "value": value}}
		f.send("orders/create", order(1001+i, 0, With(line(1, "MUG", 3, "4.00"), Vars{"properties": properties})))
	}
	f.send("refunds/create", refund(1, 1001, 1, 1, 4, 0))
	Equal(t, f.shop.Select("SELECT array_agg((handle, units, revenue)) FROM shelf_sales"), `{"(home,2,800)"}`)
	Equal(t, f.shop.Select("SELECT count(*) FROM ledger WHERE type = 'ORDER'"), "3")
	Equal(t, f.shop.TablesHolding("For Ma", "555 0100"), nil)
}
