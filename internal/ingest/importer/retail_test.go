package importer_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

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
