package importer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// retailShop returns a shop like the one of the Online Retail data set.
func retailShop(t testing.TB, env *Env, slug string) *fixture {
	return &fixture{Shop: env.ShopWith(shop.Spec{Slug: slug, TimeZone: "Europe/London", Currency: "GBP", WeekStart: time.Monday}), env: env, t: t}
}

// importPublic imports the files of a public data set that match a pattern.
func (f *fixture) importPublic(set, pattern string) *importer.Summary {
	f.t.Helper()
	req := f.request()
	var err error
	req.Paths, err = filepath.Glob(filepath.Join(PublicData(f.t, set), pattern))
	Must(f.t, err)
	summary, err := f.env.Imports.Import(f.t.Context(), f.Shop.Shop, req)
	Must(f.t, err)
	return summary
}

func TestOnlineRetailGivesTheExpectedLists(t *testing.T) {
	t.Parallel()
	expected, err := os.ReadFile(PublicData(t, "online-retail-expected.jsonl"))
	Must(t, err)
	f := retailShop(t, NewPart(t, app.API), "uk")
	s := f.importPublic("online-retail", "*.csv")
	Equal(t, fmt.Sprint(s.Refused, s.Rows, s.Duplicates, s.Products(), *s.Totals.Days), "0 541909 0 4070 {2010-12-01 2011-12-09}")
	f.Refresh()

	type entry struct {
		Rank, Units        int
		ProductID, Revenue string
		Score              float64
	}
	lists := 0
	for line := range strings.Lines(string(expected)) {
		var want struct {
			Formula, Period, Window, Date string
			Entries                       []entry
		}
		Must(t, json.Unmarshal([]byte(line), &want))
		var served []struct {
			entry
			Product struct{ ID string }
			Signals entry
		}
		f.Backend.Query(`query($formula: String, $period: Period!, $window: Window!, $date: Date) {
			rankings(formula: $formula, period: $period, window: $window, date: $date, size: 100) {
				entries { rank score product { id } signals { units revenue } } } }`,
			Vars{"formula": want.Formula, "period": strings.ToUpper(want.Period), "window": strings.ToUpper(want.Window), "date": want.Date},
		).Into("rankings.entries", &served)
		var got []entry
		for _, e := range served {
			got = append(got, entry{e.Rank, e.Signals.Units, e.Product.ID, e.Signals.Revenue, e.Score})
		}
		Equal(t, got, want.Entries, cmpopts.EquateApprox(0, 1e-9))
		lists++
	}
	Equal(t, lists, 8)
	checkBuyersOfOnlineRetail(t, f)
	checkChecksOfOnlineRetail(t, f)

	const state = `SELECT ((SELECT count(*) FROM ledger), (SELECT sum(revenue) FROM product_metrics), (SELECT version FROM catalog_state),
		(SELECT count(*) FROM changes WHERE planned_at IS NULL), (SELECT count(*) FROM imports))`
	before := f.Select(state)
	Equal(t, counts(f.importPublic("online-retail", "*.csv")), "0 new, 541909 duplicates")
	Equal(t, f.Select(state), before)
}

func TestOnlineRetailAsOthersSavedIt(t *testing.T) {
	t.Parallel()
	const set = "saved-otherwise"
	env := NewPart(t, app.API)
	for order, name := range map[string]string{"mdy": "us-dates-bom.csv", "dmy": "semicolon-decimal-comma-dayfirst.csv"} {
		f := retailShop(t, env, order)
		Equal(t, strings.Contains(f.importPublic(set, name).Files[0].Err.Error(), "--date-order"), true)
		f.req.DateOrder = order
		f.importPublic(set, name)
		Equal(t, f.Select(`SELECT count(*) FROM ledger WHERE day <= '2010-12-03'`), "7419")
		Equal(t, counts(f.importPublic("online-retail", "2010-12-0[123].csv")), "0 new, 7419 duplicates")
	}

	f := retailShop(t, env, "uk")
	f.req.DateOrder = "mdy"
	var lines []record.Place
	for _, bad := range f.importPublic(set, "us-dates-2digit-year.csv").Files[0].BadRows {
		lines = append(lines, bad.Place)
	}
	Equal(t, fmt.Sprint(lines, f.sales()), "[line 121 line 172 line 175 line 179]")
	f.req.SkipBadRows = true
	Equal(t, counts(f.importPublic(set, "us-dates-2digit-year.csv")), "179 new, 0 duplicates")

	f = retailShop(t, env, "second-edition")
	f.req.DateOrder = "mdy"
	Equal(t, counts(f.importPublic(set, "retail-II-header.csv")), "99 new, 0 duplicates")
	book := f.importPublic(set, "retail-II.xlsx")
	Equal(t, fmt.Sprint(len(book.Files[0].Sheets), book.Rows, book.Duplicates), "2 998 99")
	Equal(t, f.product("85048", "name"), `{"name":"15CM CHRISTMAS GLASS BALL 20 LIGHTS"}`)
}

func TestListsRepairThemselvesAfterAnUndo(t *testing.T) {
	f := newFixture(t)
	listed := func(date string) string {
		f.Refresh()
		return f.Backend.Query(`query($date: Date) { rankings(period: WEEKLY, date: $date) { entries { product { id } } } }`,
			Vars{"date": date}).Text("rankings.entries.*.product.id")
	}
	f.store(header + lineA)
	mistake := f.store(header + lineB + "3,C,1,9,2025-04-01\n")
	Equal(t, listed("2025-03-02")+listed("2025-04-01"), "[B A][C]")
	f.undo(mistake.ID)
	Equal(t, listed("2025-03-02")+listed("2025-04-01"), "[A][]")
	Equal(t, f.Backend.Query(`{ shop { lastDay } }`, nil).Text("shop.lastDay"), "2025-03-01")
}
