package shelf_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const today = "2026-04-16"

// setUp returns a shop that has sold two mugs and a dearer pot.
func setUp(t *testing.T) (*Env, *Shop) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set(today + "T13:00:00Z")
	s := env.Shop("shop")
	s.Upsert(Vars{"id": "mug", "categories": []Vars{{"id": "kitchen"}}}, Vars{"id": "pot"}, Vars{"id": "new"})
	s.Record(Order("mug", today, 2, "9"), Order("pot", today, 1, "30"))
	return env, s
}

// upsert returns the errors, each as its code, field and index.
func upsert(s *Shop, input Vars) string {
	r := s.Admin.Query(`mutation($input: ShelfInput!) { shelfUpsert(input: $input) { userErrors { code field index } } }`, Vars{"input": input})
	return strings.NewReplacer("map[code:", "", "field:", "", " index:<nil>", "", "index:", "", "]]", "]").Replace(r.Text("shelfUpsert.userErrors"))
}

func home(more Vars) Vars { return With(Vars{"handle": "home", "title": "Home"}, more) }

func items(c *Client, arguments string) string {
	return c.Query(`{ shelf(handle: "home", `+arguments+`) { items { product { id } } } }`, nil).Text("shelf.items.*.product.id")
}

func TestABadDefinitionIsRefusedAtItsField(t *testing.T) {
	_, s := setUp(t)
	const noon, night = today + "T12:00:00Z", today + "T23:00:00Z"
	pin := func(id string, position int, from, until string) Vars {
		return Vars{"productId": id, "position": position, "from": orNull(from), "until": orNull(until)}
	}
	for _, c := range []struct {
		more Vars
		want string
	}{
		{Vars{"handle": "Home page"}, "INVALID handle"},
		{Vars{"title": " "}, "INVALID title"},
		{Vars{"days": 367}, "INVALID days"},
		{Vars{"list": "TRENDING", "days": 15}, "INVALID days"},
		{Vars{"hours": 3}, "INVALID hours"},
		{Vars{"list": "TRENDING", "hours": 49}, "INVALID hours"},
		{Vars{"size": 0}, "INVALID size"},
		{Vars{"maxPerBrand": 0}, "INVALID maxPerBrand"},
		{Vars{"formula": "none"}, "NOT_FOUND formula"},
		{Vars{"filter": Vars{"categoryIds": []string{"kitchen", "Kitchen"}}}, "NOT_FOUND filter.categoryIds 1"},
		{Vars{"filter": Vars{"excludeCategoryIds": []string{""}}}, "NOT_FOUND filter.excludeCategoryIds 0"},
		{Vars{"filter": Vars{"brandIds": []string{"none"}}}, "NOT_FOUND filter.brandIds 0"},
		{Vars{"filter": Vars{"tags": make([]string, 101)}}, "LIMIT_EXCEEDED filter.tags"},
		{Vars{"filter": Vars{"tags": []string{""}}}, "INVALID filter.tags 0"},
		{Vars{"filter": Vars{"excludeTags": []string{"sale", " "}}}, "INVALID filter.excludeTags 1"},
		{Vars{"filter": Vars{"minPrice": "10", "maxPrice": "9.99"}}, "INVALID filter.minPrice"},
		{Vars{"filter": Vars{"maxPrice": "0.001"}}, "INVALID filter.maxPrice"},
		{Vars{"filter": Vars{"releasedWithinDays": 0}}, "INVALID filter.releasedWithinDays"},
		{Vars{"pins": []Vars{pin("mug", 13, "", "")}}, "INVALID pins.position 0"},
		{Vars{"pins": []Vars{pin("none", 1, "", "")}}, "NOT_FOUND pins.productId 0"},
		{Vars{"pins": []Vars{pin("mug", 1, noon, noon)}}, "INVALID pins.until 0"},
		{Vars{"pins": []Vars{pin("mug", 1, "0000-01-01T00:00:00+02:00", "")}}, "INVALID pins.from 0"},
		{Vars{"pins": []Vars{pin("mug", 1, "", night), pin("pot", 1, noon, "")}}, "INVALID pins.position 1"},
		{Vars{"pins": []Vars{pin("mug", 1, "", ""), pin("mug", 2, noon, "")}}, "INVALID pins.productId 1"},
	} {
		Equal(t, upsert(s, home(c.more)), "["+c.want+"]")
	}
	Equal(t, s.Storefront.Query(`{ shelf(handle: "home") { id } odd: shelf(handle: "\u0000") { id } }`, nil).Text("shelf"), "<nil>")

	// One pin may start at the instant when another ends.
	input := home(Vars{"pins": []Vars{pin("mug", 1, "", night), pin("new", 1, night, "")}})
	Equal(t, upsert(s, input)+items(s.Storefront, ""), "[][mug pot]")
	r := s.Admin.Query(`query($input: ShelfInput!, $at: DateTime) { shelfPreview(input: $input, pinsAt: $at) { items { product { id } } } }`, Vars{"input": input, "at": night})
	Equal(t, r.Text("shelfPreview.items.*.product.id"), "[new pot mug]")
}

func TestEditsAreVersionedAuditedAndKeptToTheirShop(t *testing.T) {
	env, s := setUp(t)
	other := env.Shop("other")
	const stale = "[STALE_VERSION version]"
	Equal(t, []string{
		upsert(s, home(Vars{"version": 1})), upsert(s, home(Vars{"version": 0})), upsert(s, home(Vars{"version": 0})),
		upsert(s, home(Vars{"version": 1})), upsert(s, home(Vars{"version": 1, "size": 1})), upsert(s, home(Vars{"version": 1})),
	}, []string{stale, "[]", stale, "[]", "[]", stale})
	Equal(t, s.Admin.Query(`{ shelves { version filter { tags } } }`, nil).Text("shelves")+items(s.Storefront, ""), "[map[filter:map[tags:[]] version:2]][pot]")
	Equal(t, items(other.Storefront, ""), "<nil>")
	Equal(t, s.Backend.Do(`{ shelves { handle } }`, nil).Code(), "FORBIDDEN")

	second := s.Storefront.On(env.Another(app.API))
	Equal(t, items(second, ""), "[pot]")
	const remove = `mutation { shelfDelete(handle: "home") { userErrors { code } } }`
	Equal(t, s.Admin.Query(remove, nil).Text("shelfDelete.userErrors")+s.Admin.Query(remove, nil).Text("shelfDelete.userErrors"), "[][map[code:NOT_FOUND]]")
	Equal(t, items(s.Storefront, ""), "<nil>")
	Eventually(t, "the other instance has dropped the shelf", func() bool { return items(second, "") == "<nil>" })
	Equal(t, s.Select(`SELECT array_agg(action ORDER BY id) FROM audit_log WHERE target_id = 'home'`), "{shelfUpsert,shelfUpsert,shelfUpsert,shelfDelete}")

	for i := range shelf.MaxShelves {
		Must(t, env.Shelving.Upsert(t.Context(), s.Shop, "test", shelf.New(fmt.Sprint(i), "Shelf")))
	}
	Equal(t, upsert(s, home(nil))+upsert(s, home(Vars{"handle": "7"})), "[LIMIT_EXCEEDED handle][]")
}

func TestAShelfFollowsTheExperimentUnlessItNamesAFormulaThatExists(t *testing.T) {
	_, s := setUp(t)
	s.Admin.Query(`mutation { experimentSet(arms: [{formula: "units", percent: 100}]) { userErrors { code } } }`, nil)
	Equal(t, upsert(s, home(nil))+items(s.Storefront, "")+items(s.Storefront, `memberId: "ann"`), "[][pot mug][mug pot]")
	Equal(t, upsert(s, home(Vars{"formula": "popularity"}))+items(s.Storefront, ""), "[][mug pot]")
	s.Admin.Query(`mutation { formulaDelete(name: "popularity") { userErrors { code } } }`, nil)
	Equal(t, items(s.Storefront, ""), "[pot mug]")
}

func TestATrendingShelfMayGoByHours(t *testing.T) {
	_, s := setUp(t)
	var events []Vars
	for range 30 {
		events = append(events, Order("pot", "2026-04-10", 1, "30"))
	}
	for range 6 {
		events = append(events, Order("new", today+"T12:50:00Z", 1, "1"))
	}
	s.Record(events...)
	Equal(t, upsert(s, home(Vars{"list": "TRENDING", "hours": 1})), "[]")
	r := s.Storefront.Query(`{ shelf(handle: "home") { items { reason days product { id } } } }`, nil)
	Equal(t, r.Text("shelf.items.*.product.id")+r.Text("shelf.items.*.reason")+r.Text("shelf.items.*.days"), "[new pot mug][RANKED FILLED FILLED][<nil> 30 30]")
	Equal(t, s.Storefront.Do(`{ shelf(handle: "home", date: "2026-04-01") { id } }`, nil).Code(), "BAD_USER_INPUT")
}

// stockMany sells 700 products, each in a category of its own below one of seven. The higher its number, the less it sold.
func stockMany(s *Shop) (ids []string) {
	var products, events []Vars
	for i := range 700 {
		id := fmt.Sprint("p", i)
		products = append(products, Vars{"id": id, "price": fmt.Sprint(i), "categories": []Vars{{"id": id, "parentId": fmt.Sprint("c", i%7)}}})
		ids, events = append(ids, id), append(events, Order(id, today, 1, fmt.Sprint(1000-i)))
	}
	s.Upsert(products...)
	s.Record(events...)
	return ids
}

func TestAFilterReachesProductsHoweverFarDown(t *testing.T) {
	_, s := setUp(t)
	stockMany(s)
	Equal(t, upsert(s, home(Vars{"filter": Vars{"minPrice": "697"}}))+items(s.Storefront, `excludeIds: ["p698"]`), "[][p697 p699]")
}

func TestBadgesTakeTheSameStatementsForAnyNumberOfProducts(t *testing.T) {
	env, s := setUp(t)
	ids := stockMany(s)
	statements := func(ids []string) []string {
		// A change to the catalog leaves nothing cached.
		s.Upsert(Vars{"id": "new", "name": fmt.Sprint(len(ids))})
		return env.SQL.During(func() {
			r := s.Backend.Query(`query($ids: [ID!]!) { productsById(ids: $ids) { badges(minBuyers: 1) { rank category { id } } } }`, Vars{"ids": ids})
			Equal(t, r.Text("productsById.1.badges.*.rank")+r.Text("productsById.1.badges.*.category.id"), "[1 1 2][p1 c1 <nil>]")
		})
	}
	Equal(t, statements(ids[:48]), statements(ids[:2]))
	Equal(t, s.Storefront.Do(`{ product(id: "p1") { badges(top: 101) { rank } } }`, nil).Code(), "BAD_USER_INPUT")
}

func TestTheManualsExamplesRun(t *testing.T) {
	_, s := setUp(t)
	var examples [][]string
	for _, name := range []string{"shelves.md", "storefront.md", "shelf-results.md"} {
		page, err := os.ReadFile(filepath.Join(Root(), "docs", "reference", name))
		Must(t, err)
		examples = append(examples, regexp.MustCompile("(?s)```graphql\n(.*?)```").FindAllStringSubmatch(string(page), -1)...)
	}
	Equal(t, len(examples), 7)
	for _, example := range examples {
		if data := string(s.Admin.Query(example[1], nil).Data); strings.Contains(data, `"userErrors":[{`) || strings.Contains(data, `"shelf":null`) {
			t.Errorf("%s\nwas refused: %s", example[1], data)
		}
	}
}
