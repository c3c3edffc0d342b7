package woocommerce_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestARecordedStoreEqualsItsRecount(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(PublicData(t, "woocommerce/"+name))
		Must(t, err)
		return string(text)
	}
	store, err := woo.Recorded(PublicData(t, "woocommerce/rest.jsonl"))
	Must(t, err)
	expected := gjson.Parse(read("expected.json"))
	f := setUp(t, store, KeepLog)
	f.Clock.Set(expected.Get("as_of").Str)

	// The store has forgotten which lines were a deleted product's, so those are left out.
	want := map[string][2]int64{}
	leftOut := int64(0)
	for id, product := range expected.Get("products").Map() {
		for date, figures := range product.Get("days").Map() {
			revenue, err := f.shop.Currency.Parse("revenue", figures.Get("revenue").Str)
			Must(t, err)
			if product.Get("state").Str == "deleted" {
				leftOut++
			} else {
				want[id+" "+date] = [2]int64{figures.Get("units").Int(), revenue}
			}
		}
	}
	check := func() {
		t.Helper()
		var got map[string][2]int64
		f.shop.SelectJSON(&got, `SELECT jsonb_object_agg(id || ' ' || day, ARRAY[units, revenue]) FROM (
			SELECT listed.id, m.day, sum(m.units + m.units_shift) AS units, sum(m.revenue + m.revenue_shift) AS revenue
			FROM product_metrics m JOIN products p ON p.key = m.product_key JOIN products listed ON listed.key = coalesce(p.parent_key, p.key)
			GROUP BY 1, 2) sums WHERE units <> 0 OR revenue <> 0`)
		Equal(t, got, want)
		Equal(t, []int64{f.src.SetAside, f.src.LinesLeftOut}, []int64{0, leftOut})
	}
	f.connect()
	check()

	// The deliveries tell of states that are long past, and change nothing.
	for line := range strings.Lines(read("webhooks.jsonl")) {
		headers := gjson.Get(line, "headers")
		Equal(t, f.post(headers.Get("X-WC-Webhook-Topic").Str, headers.Get("X-WC-Webhook-Signature").Str, gjson.Get(line, "body").Str), 200)
	}
	var details []string
	for _, name := range []string{"first_name", "last_name", "address_1", "email", "city"} {
		for id := range expected.Get("orders").Map() {
			if billing, ok := store.Get(woo.Orders, gjson.Parse(id).Int())["billing"].(woo.Object); ok && billing[name] != "" && billing[name] != "Berlin" {
				details = append(details, billing[name].(string))
			}
		}
	}
	Equal(t, f.shop.TablesHolding(details...), nil)
	f.work()
	check()
	Equal(t, f.shop.TablesHolding(details...), nil)
	Equal(t, f.shop.TablesHolding(woo.Secret), []string{"sources"})

	store.Delete(woo.Orders, 73)
	store.Delete(woo.Refunds, 64)
	delete(want, "22 2026-12-25")
	want["20 2026-12-16"] = [2]int64{6, 4992}
	f.sync()
	check()

	logged := f.Logged()
	Equal(t, strings.Contains(logged, "/sources/de/woocommerce"), true)
	for _, detail := range append(details, woo.Secret) {
		if regexp.MustCompile(`\b` + regexp.QuoteMeta(detail) + `\b`).MatchString(logged) {
			t.Errorf("the log holds %q", detail)
		}
	}
}
