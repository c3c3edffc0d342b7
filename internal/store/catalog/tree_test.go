package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/store/catalog"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// arrange returns the number of categories stored, and each error's index, field and code.
func arrange(s *Shop, categories ...Vars) string {
	r := s.Backend.Query(`mutation($c: [CategoryInput!]!) { r: categoriesUpsert(categories: $c) { upserted userErrors { index field code } } }`, Vars{"c": categories})
	return r.Text("r.upserted") + " " + r.Text("r.userErrors")
}

func TestACategoryKeepsItsParentUntilItIsMoved(t *testing.T) {
	s := setUp(t)
	const fields = "categories { parent { id } path { name } }"
	s.Upsert(Vars{"id": "A", "categories": []Vars{{"id": "boots", "name": "Boots", "parentId": "shoes"}}})
	Equal(t, arrange(s, Vars{"id": "shoes", "name": "Shoes", "parentId": "men"}), "1 []")
	s.Upsert(Vars{"id": "B", "categories": []Vars{{"id": "boots"}}})
	Equal(t, product(s.Storefront, "B", fields), `{"categories":[{"parent":{"id":"shoes"},"path":[{"name":"men"},{"name":"Shoes"},{"name":"Boots"}]}]}`)

	Equal(t, arrange(s, Vars{"id": "men", "name": "Men"}, Vars{"id": "empty"}), "2 []")
	Equal(t, strings.Contains(product(s.Backend, "B", fields), `"Men"`), true)
	Equal(t, s.Storefront.Query(`{ categories { nodes { id } } }`, nil).Text("categories.nodes.*.id"), "[boots men shoes]")

	s.Upsert(Vars{"id": "A", "categories": []Vars{{"id": "boots", "parentId": nil}}})
	Equal(t, product(s.Backend, "B", fields), `{"categories":[{"parent":null,"path":[{"name":"Boots"}]}]}`)
}

func TestACycleOfCategoriesRefusesItsWholeProduct(t *testing.T) {
	s := setUp(t)
	Equal(t, arrange(s, Vars{"id": "b", "parentId": "a"}, Vars{"id": "c", "parentId": "b"}, Vars{"id": "a", "parentId": "c"}, Vars{"id": "x", "parentId": "x"}),
		"2 [map[code:INVALID field:parentId index:2] map[code:INVALID field:parentId index:3]]")
	Equal(t, upsert(s, Vars{"id": "A", "categories": []Vars{{"id": "c", "parentId": "new"}, {"id": "a", "parentId": "b"}}}, Vars{"id": "B"}),
		"1 [0] [categories.parentId]")
	Equal(t, s.Select(`SELECT array_agg(concat(parent_id, '>', id) ORDER BY id) FROM categories`), "{>a,a>b,b>c}")
	Equal(t, s.Select(`SELECT array_agg(id) FROM products`), "{B}")
}

func TestATreeIsNoDeeperThanItsLimit(t *testing.T) {
	s := setUp(t)
	var chain []Vars
	for level := 2; level <= catalog.MaxDepth; level++ {
		chain = append(chain, Vars{"id": fmt.Sprint(level), "parentId": fmt.Sprint(level - 1)})
	}
	Equal(t, arrange(s, chain...), "19 []")
	Equal(t, s.Select(`cardinality(category_subtree('{1}'))`), fmt.Sprint(catalog.MaxDepth))
	const tooDeep = "0 [map[code:LIMIT_EXCEEDED field:parentId index:0]]"
	Equal(t, arrange(s, Vars{"id": "21", "parentId": "20"}), tooDeep)
	Equal(t, arrange(s, Vars{"id": "1", "parentId": "0"}), tooDeep)
	Equal(t, arrange(s, Vars{"id": "20", "parentId": "1"}, Vars{"id": "1", "parentId": "0"}), "2 []")
}

func TestAProductIsSoldOutOnceAllItsVariantsAre(t *testing.T) {
	s := setUp(t)
	for _, step := range []struct {
		change    Vars
		available bool
	}{
		{Vars{"id": "S", "parentId": "shirt", "available": false}, false},
		{Vars{"id": "M", "parentId": "shirt"}, true},
		{Vars{"id": "M", "available": false}, false},
		{Vars{"id": "shirt", "available": true}, false},
		{Vars{"id": "M", "parentId": "other"}, false},
		{Vars{"id": "S", "parentId": nil}, true},
		{Vars{"id": "shirt", "available": false}, false},
		{Vars{"id": "L", "parentId": "shirt"}, false},
	} {
		s.Upsert(step.change)
		Equal(t, fmt.Sprint(step.change, product(s.Backend, "shirt", "available")), fmt.Sprintf(`%v{"available":%t}`, step.change, step.available))
	}
}

func TestTagsAndReleaseTimes(t *testing.T) {
	s := setUp(t)
	s.Upsert(Vars{"id": "A", "tags": []string{" Gift", "sale", "GIFT", ""}, "releasedAt": "2026-04-16T09:00:00+02:00"}, Vars{"id": "A", "name": "Mug"})
	Equal(t, product(s.Backend, "A", "tags releasedAt"), `{"tags":["Gift","sale"],"releasedAt":"2026-04-16T07:00:00Z"}`)
	Equal(t, s.Storefront.Do(`{ product(id: "A") { tags } }`, nil).Code(), "FORBIDDEN")
	Equal(t, upsert(s, Vars{"id": "B", "tags": make([]string, catalog.MaxTags+1)}, Vars{"id": "B", "tags": []string{strings.Repeat("x", 256)}},
		Vars{"id": "B", "releasedAt": "soon"}, Vars{"id": "A", "tags": nil, "releasedAt": nil}), "1 [0 1 2] [tags tags releasedAt]")
	Equal(t, product(s.Backend, "A", "tags releasedAt"), `{"tags":[],"releasedAt":null}`)
}

func TestProductsByIDComeInTheOrderAsked(t *testing.T) {
	s := setUp(t)
	s.Upsert(Vars{"id": "A"}, Vars{"id": "B"}, Vars{"id": "secret", "hidden": true})
	const query = `query($ids: [ID!]!) { productsById(ids: $ids) { id } }`
	Equal(t, s.Storefront.Query(query, Vars{"ids": []string{"B", "secret", " A", "none", "B"}}).Text("productsById.*.id"), "[B <nil> A <nil> B]")
	Equal(t, s.Storefront.Do(query, Vars{"ids": make([]string, 101)}).Code(), "BAD_USER_INPUT")
}
