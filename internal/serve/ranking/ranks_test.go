package ranking_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAProductsRankFollowsTheFilterAndTheMember(t *testing.T) {
	t.Parallel()
	env := New(t)
	env.Clock.Set("2026-04-16T13:00:00Z")
	s := env.Shop("shop")
	mugs := []Vars{{"id": "mugs", "parentId": "kitchen"}}
	s.Upsert(Vars{"id": "A", "brand": Vars{"id": "kiln"}}, Vars{"id": "B", "categories": mugs}, Vars{"id": "B1", "parentId": "B", "available": false},
		Vars{"id": "C", "categories": mugs, "brand": Vars{"id": "kiln"}})
	s.Record(Order("A", "2026-04-16", 1, "90"), Order("B", "2026-04-16", 2, "50"), Order("C", "2026-04-16", 3, "10"))
	s.Admin.Query(`mutation { experimentSet(arms: [{formula: "units", percent: 100}]) { userErrors { message } } }`, nil)
	s.Refresh()
	for _, period := range []string{"DAILY", "WEEKLY"} {
		for arguments, want := range map[string]string{
			`categoryId: "kitchen"`: "[<nil> 1 2]", `brandId: "kiln"`: "[1 <nil> 2]", `availableOnly: true`: "[1 <nil> 2]", `memberId: "ann"`: "[3 2 1]",
			`categoryId: "kitchen", availableOnly: true`: "[<nil> <nil> 1]",
		} {
			r := s.Storefront.Query(`{ productsById(ids: ["A", "B", "C"]) { whole: rank(period: `+period+`) rank(period: `+period+`, `+arguments+`) } }`, nil)
			Equal(t, arguments+r.Text("productsById.*.whole")+r.Text("productsById.*.rank"), arguments+"[1 2 3]"+want)
		}
	}
}
