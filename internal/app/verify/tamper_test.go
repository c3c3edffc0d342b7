package verify_test

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const theList = ` WHERE span = 'day' AND start_date = '2026-03-02' AND formula_id = (SELECT id FROM formulas WHERE name = 'f')`

// edit returns a change to the list's entries that leaves its stored form sound.
func (f *fixture) edit(change func(*engine.Head)) func() {
	return func() {
		stored, err := hex.DecodeString(f.Select(`SELECT encode(entries, 'hex') FROM mv_product_rank` + theList))
		Must(f.t, err)
		head, _, err := engine.ReadHead(stored)
		Must(f.t, err)
		change(head)
		keys := []int32{}
		for _, e := range head.Entries {
			keys = append(keys, e.Key)
		}
		f.Exec(`UPDATE mv_product_rank SET entries = $1, product_keys = $2, truncated = $3`+theList, head.AppendTo(nil), keys, head.Truncated)
	}
}

// unmarked returns a change of which no run hears.
func (f *fixture) unmarked(sql string) func() {
	return func() { f.Exec(sql + `; DELETE FROM changes WHERE planned_at IS NULL`) }
}

func TestTamperingIsCaught(t *testing.T) {
	f := setUp(t)
	// The list stores 27 entries: p00 to p09 with 20 to 11 units, then 17 of the 30 that tie.
	var orders []Vars
	for i := range 40 {
		orders = append(orders, Order(fmt.Sprintf("p%02d", i), "2026-03-02", max(20-i, 10), "1"))
	}
	f.Record(orders...)
	f.formula(Vars{"name": "f", "depth": 2, "terms": []Vars{term("UNITS", 1, "LINEAR")}})
	f.Refresh()
	f.Exec(`DELETE FROM formulas WHERE name <> 'f'`)
	copyTo := func(span, first, last string) func() {
		return f.unmarked(fmt.Sprintf(`INSERT INTO mv_product_rank SELECT shop_id, formula_id, '%s', '%s', '%s', depth, truncated,
			published_at, product_keys, entries FROM mv_product_rank`, span, first, last) + theList)
	}

	for _, c := range []struct {
		tamper func()
		want   string
	}{
		{f.edit(func(h *engine.Head) { slices.Reverse(h.Entries[:2]) }), `entry 2, "p00", should come before "p01"`},
		{f.edit(func(h *engine.Head) { slices.Reverse(h.Entries[10:12]) }), `entry 12, "p10", should come before "p11"`},
		{f.edit(func(h *engine.Head) { h.Entries[0].Score += 1e-6 }), `"p00", has a score of 20.000001, not 20`},
		{f.edit(func(h *engine.Head) { h.Entries[0].Score = math.NaN() }), `has a score of NaN`},
		{f.edit(func(h *engine.Head) { h.Entries[1].Signals[0]++ }), `[1 0 0 1 19 100 1], not [0 0 0 1 19 100 1]`},
		{f.edit(func(h *engine.Head) { h.Entries[1].Boost = 1 }), `has a boost of 1, not 0`},
		{f.edit(func(h *engine.Head) { h.Entries[1].Carried = true }), `has carriedOver true`},
		{f.edit(func(h *engine.Head) { h.Entries = h.Entries[1:] }), `"p00" is left out`},
		{f.edit(func(h *engine.Head) { h.Entries = slices.Delete(h.Entries, 12, 13) }), `"p12" is left out`},
		{f.edit(func(h *engine.Head) { h.Truncated = false }), `"p27" is left out`},
		{f.edit(func(h *engine.Head) { h.Entries[1] = h.Entries[0] }), `entry 2 is a repeat`},
		{f.edit(func(h *engine.Head) { h.Entries = h.Entries[:1] }), `it shows 1 of 2 entries`},
		{f.unmarked(`UPDATE mv_product_rank SET entries = substr(entries, 1, 30)` + theList), `damaged`},
		{f.unmarked(`UPDATE mv_product_rank SET product_keys = product_keys[2:]` + theList), `damaged`},
		{f.unmarked(`UPDATE mv_product_rank SET depth = 1` + theList), `it has depth 1`},
		{f.unmarked(`DELETE FROM mv_product_rank` + theList), `f day 2026-03-02 missing`},
		{copyTo("day", "2025-01-01", "2025-01-01"), `f day 2025-01-01 surplus`},
		{f.unmarked(`UPDATE product_metrics SET units = 50 WHERE product_key = (SELECT key FROM products WHERE id = 'p39')`), `"p39" is left out, with a score of 50`},
		{f.unmarked(`UPDATE products SET hidden = true WHERE id < 'p30'`), `it shows 1 of 2 entries`},
		{f.unmarked(`UPDATE products SET parent_key = (SELECT key FROM products WHERE id = 'p01') WHERE id = 'p00'`), `a variant`},
		{f.unmarked(`UPDATE formulas SET spec = jsonb_set(spec, '{terms,0,signal}', '"VIEWS"') WHERE name = 'f'`), `should not be listed`},
	} {
		Equal(t, f.passes("f"), 0)
		c.tamper()
		if sum, differences := f.check("f"); sum.Different == 0 || !strings.Contains(differences, c.want) {
			t.Errorf("want %q in:\n%s", c.want, differences)
		}
		// The remedy that the command names.
		_, err := f.env.Rebuild(t.Context(), f.Shop.Shop, "test", calendar.Range{First: calendar.New(2025, 1, 1), Last: f.Day(f.env.Now())})
		Must(t, err)
	}

	copyTo("rolling_week", "2026-02-28", "2026-03-06")()
	f.Exec(`UPDATE mv_product_rank SET end_date = end_date + 1` + theList)
	_, differences := f.check("f")
	Equal(t, differences, "f rolling_week 2026-02-28 surplus: it is published, but no date up to today has this window\n"+
		"f day 2026-03-02 it is published as ending on 2026-03-03\n")
}
