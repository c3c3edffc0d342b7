package ranking_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAProcessKeepsAListUntilAnotherChangesIt(t *testing.T) {
	env, s := setUp(t)
	s.Upsert(Vars{"id": "A", "brand": Vars{"id": "b", "name": "Old"}})
	s.Record(Order("A", "2026-04-16", 1, "5"))
	s.Refresh()
	other := env.Another(app.API)
	read := func() string {
		return s.Backend.On(other).Query(`{ rankings(date: "2026-04-16") { entries { product { name brand { name } } } } }`, nil).Text("rankings.entries.*.product")
	}
	Equal(t, read(), "[map[brand:map[name:Old] name:A]]")
	Equal(t, other.SQL.During(func() { read() }), []string{"ListVersions"})

	s.Upsert(Vars{"id": "A", "brand": Vars{"id": "b", "name": "New"}})
	Equal(t, read(), "[map[brand:map[name:New] name:A]]")
	s.Upsert(Vars{"id": "A", "name": "Mug"})
	Equal(t, read(), "[map[brand:map[name:New] name:Mug]]")
	s.Record(Order("B", "2026-04-16", 1, "9"))
	s.Refresh()
	Equal(t, read(), "[map[brand:<nil> name:B] map[brand:map[name:New] name:Mug]]")
}

func TestBrandsShareAnOrderOnceLookingThemUpHasCostAsMuch(t *testing.T) {
	env, s := setUp(t)
	for n := range 8 {
		s.Upsert(Vars{"id": fmt.Sprint("p", n), "brand": Vars{"id": fmt.Sprint("b", n)}})
		s.Record(Order(fmt.Sprint("p", n), "2026-04-16", 1, "5"))
	}
	s.Refresh()
	s.Exec("UPDATE catalog_state SET next_key = 800")
	var ways []string
	for n := range 6 {
		ran := env.SQL.During(func() {
			Equal(t, ids(s, fmt.Sprintf(`%s, brandId: "b%d"`, on("2026-04-16"), n)), fmt.Sprintf("[p%d]", n))
		})
		ways = append(ways, fmt.Sprint(slices.Contains(ran, "MetricsOfKeys"), slices.Contains(ran, "BlocksRead")))
	}
	Equal(t, ways, []string{"true false", "true false", "true false", "false true", "false false", "false false"})
}
