package statistics_test

import (
	"fmt"
	"testing"

	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestStandings(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	tops := Vars{"id": "tops", "name": "Tops"}
	sale := Vars{"id": "sale", "name": "Sale"}
	f.Upsert(
		Vars{"id": "shirt", "brand": Vars{"id": "acme"}, "categories": []Vars{tops, sale}},
		Vars{"id": "shirt-s", "parentId": "shirt", "brand": Vars{"id": "stale"}, "categories": []Vars{{"id": "small"}}},
		Vars{"id": "hat", "brand": Vars{"id": "zenith"}, "categories": []Vars{sale}, "hidden": true},
		Vars{"id": "sock", "brand": Vars{"id": "unsold"}},
	)
	f.Record(
		by("ann", Order("shirt", "2020-01-01", 1, "10")), by("ann", Order("shirt-s", yesterday, 2, "20")),
		by("ann", Cancel("shirt", yesterday, 1, "10")), by("ann", Order("hat", yesterday, 1, "5")),
		by("bob", Order("hat", yesterday, 5, "25")), by("bob", Cancel("shirt", yesterday, 0, "0")),
		by("cy", Order("unlisted", yesterday, 1, "1")), by("cy", Cancel("unlisted", yesterday, 2, "3.01")),
		by("returner", Cancel("sock", yesterday, 1, "4")), by("viewer", Event("VIEW", "hat", yesterday)),
		Order("hat", yesterday, 20, "100"), by("late", Order("hat", today, 1, "999")),
	)
	f.run()

	spell := func(kind statistics.Kind, id string) string {
		found := f.ask(kind, id)
		if found == nil {
			return "null"
		}
		return fmt.Sprint(found.BaseDate, " ", found.Overall.Orders, found.Overall.Units, " ", found.Overall.Revenue, " ",
			found.Overall.AverageRevenue, " ", int(found.Overall.TopPercent), found.Categories)
	}
	// Ann and Bob tie, so each has two of the three at or above them.
	Equal(t, spell(statistics.Member, " ann "), "2026-04-19 3 3 25.00 16.00 66 [{{sale Sale} {3 3 25.00 25.00 100}} {{tops Tops} {2 2 20.00 20.00 100}}]")
	Equal(t, spell(statistics.Member, "bob"), "2026-04-19 1 5 25.00 16.00 66 [{{sale Sale} {1 5 25.00 25.00 100}}]")
	Equal(t, spell(statistics.Member, "cy"), "2026-04-19 1 -1 -2.01 16.00 100 []")
	Equal(t, spell(statistics.Brand, "zenith"), "2026-04-19 3 26 130.00 75.00 50 [{{sale Sale} {3 26 130.00 75.00 50}}]")
	Equal(t, spell(statistics.Brand, "acme"), "2026-04-19 2 2 20.00 75.00 100 [{{sale Sale} {2 2 20.00 75.00 100}} {{tops Tops} {2 2 20.00 20.00 100}}]")
	for _, id := range []string{"returner", "viewer", "late", "Ann", "acme"} {
		Equal(t, spell(statistics.Member, id), "null")
	}
	for _, id := range []string{"stale", "unsold", "ann"} {
		Equal(t, spell(statistics.Brand, id), "null")
	}
	Equal(t, f.runs("members")+f.runs("brands"), "[3][2]")
}

func TestShopsAndRolesAreKeptApart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	other := &fixture{f.env.Shop("other"), f.env, t}
	f.Record(bought("ann", "10"))
	other.Record(bought("ann", "70"))
	ours, theirs := f.run(), other.run()
	Equal(t, f.member("ann"), ours+" 10.00 10.00")
	Equal(t, other.member("ann"), theirs+" 70.00 70.00")
	f.erase("ann")
	Equal(t, other.member("ann"), theirs+" 70.00 70.00")
	Equal(t, other.runs("version"), "["+theirs+"]")

	for query, client := range map[string]*Client{
		`{ memberStatistics(memberId: "ann") { version } }`:    f.Storefront,
		`{ brandStatistics(brandId: "acme") { version } }`:     f.Storefront,
		`{ statisticsRuns { nodes { id } } }`:                  f.Backend,
		`mutation { statisticsRunStart { run { id } } }`:       f.Backend,
		`mutation { memberErase(memberId: "ann") { events } }`: f.Backend,
	} {
		Equal(t, client.Do(query, nil).Code(), "FORBIDDEN")
	}
	Equal(t, f.Backend.Do(`{ memberStatistics(memberId: " ") { version } }`, nil).Code(), "BAD_USER_INPUT")
	Equal(t, f.Admin.Query(`mutation { memberErase(memberId: "") { userErrors { field } } }`, nil).Text("memberErase.userErrors.*.field"), "[memberId]")
}
