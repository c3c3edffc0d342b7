package catalog_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func setUp(t *testing.T) *Shop {
	t.Parallel()
	return NewPart(t, app.API).Shop("shop")
}

func product(c *Client, id, fields string) string {
	data := c.Query(`query($id: ID!) { product(id: $id) { `+fields+` } }`, Vars{"id": id}).Data
	return strings.TrimSuffix(strings.TrimPrefix(string(data), `{"product":`), "}")
}

// upsert returns the number stored, and each error's index and field.
func upsert(s *Shop, products ...Vars) string {
	r := s.Backend.Query(ProductsUpsert, Vars{"products": products})
	return r.Text("productsUpsert.upserted") + " " + r.Text("productsUpsert.userErrors.*.index") + " " + r.Text("productsUpsert.userErrors.*.field")
}

func TestAnOmittedFieldKeepsItsValueAndNullClearsIt(t *testing.T) {
	s := setUp(t)
	const fields = "name brand { name } categories { id } price url imageUrl available hidden parent { id }"
	whole := Vars{
		"name": " Mug ", "brand": Vars{"id": "b", "name": "Acme"}, "categories": []Vars{{"id": "z"}, {"id": "a"}}, "price": "4.5",
		"url": "/mug", "imageUrl": "https://shop.example/mug.png", "available": false, "hidden": true, "parentId": "P",
	}
	const stored = `{"name":"Mug","brand":{"name":"Acme"},"categories":[{"id":"z"},{"id":"a"}],"price":"4.50","url":"/mug",` +
		`"imageUrl":"https://shop.example/mug.png","available":false,"hidden":true,"parent":{"id":"P"}}`
	s.Upsert(With(Vars{"id": "A"}, whole))
	Equal(t, product(s.Admin, "A", fields), stored)
	s.Upsert(Vars{"id": "A"}, Vars{"id": "B", "brand": Vars{"id": "b"}})
	Equal(t, product(s.Admin, "A", fields), stored)

	cleared := Vars{"id": "A"}
	for name := range whole {
		cleared[name] = nil
	}
	s.Upsert(cleared)
	Equal(t, product(s.Admin, "A", fields),
		`{"name":"A","brand":null,"categories":[],"price":null,"url":null,"imageUrl":null,"available":true,"hidden":false,"parent":null}`)
}

func TestChangesInOneBatchApplyInOrder(t *testing.T) {
	s := setUp(t)
	s.Upsert(Vars{"id": "A", "name": "First", "price": "1"}, Vars{"id": "A", "name": "Second"})
	Equal(t, product(s.Backend, "A", "name price"), `{"name":"Second","price":"1.00"}`)
}

func TestABadProductIsReportedByIndex(t *testing.T) {
	s := setUp(t)
	Equal(t, upsert(s, Vars{"id": " "}, Vars{"id": "A"}, Vars{"id": "B", "name": strings.Repeat("x", 1001)}, Vars{"id": "C", "price": "-1"},
		Vars{"id": "D", "url": "javascript:alert(1)"}), "1 [0 2 3 4] [id name price url]")
	Equal(t, s.Select(`SELECT array_agg(id) FROM products`), "{A}")
}

func TestCyclesAndChainsAreRefused(t *testing.T) {
	s := setUp(t)
	s.Upsert(Vars{"id": "S", "parentId": "shirt"}, Vars{"id": "hat"})
	for _, link := range [][2]string{{"hat", "hat"}, {"hat", "S"}, {"shirt", "S"}, {"shirt", "hat"}} {
		Equal(t, upsert(s, Vars{"id": link[0], "parentId": link[1]}), "0 [0] [parentId]")
	}
	Equal(t, upsert(s, Vars{"id": "x", "parentId": "y"}, Vars{"id": "y", "parentId": "x"}), "1 [1] [parentId]")
	Equal(t, upsert(s, Vars{"id": "S", "parentId": nil}, Vars{"id": "shirt", "parentId": "S"}), "2 [] []")
}

func TestRacingLinksMakeNoCycle(t *testing.T) {
	s := setUp(t)
	var clients sync.WaitGroup
	for i := range 10 {
		for _, link := range [][2]string{{"x", "y"}, {"y", "x"}} {
			clients.Go(func() {
				input := Vars{"id": fmt.Sprint(link[0], i), "parentId": fmt.Sprint(link[1], i)}
				if r, err := s.Backend.Try(ProductsUpsert, Vars{"products": []Vars{input}}); err != nil || r.Code() != "" {
					t.Errorf("%v %+v", err, r)
				}
			})
		}
	}
	clients.Wait()
	Equal(t, s.Select(`SELECT (count(*), count(parent_key)) FROM products`), "(20,10)")
}

func TestOnlyAnAdminSeesAHiddenProduct(t *testing.T) {
	s := setUp(t)
	s.Upsert(Vars{"id": "A", "hidden": true, "brand": Vars{"id": "secret"}, "categories": []Vars{{"id": "secret"}}},
		Vars{"id": "B", "parentId": "A", "brand": Vars{"id": "secret"}, "categories": []Vars{{"id": "secret"}}},
		Vars{"id": "C", "brand": Vars{"id": "known"}, "categories": []Vars{{"id": "known"}}})
	seen := func(c *Client) string {
		r := c.Query(`{ a: product(id: "A") { id } b: product(id: "B") { parent { id } } brands { nodes { id } } categories { nodes { id } } }`, nil)
		return strings.Join([]string{r.Text("a.id"), r.Text("b.parent.id"), r.Text("brands.nodes.*.id"), r.Text("categories.nodes.*.id")}, " ")
	}
	Equal(t, seen(s.Admin), "A A [known secret] [known secret]")
	Equal(t, seen(s.Backend), "<nil> <nil> [known] [known]")
	Equal(t, seen(s.Storefront), "<nil> <nil> [known] [known]")
}

func TestConnectionsPageThroughEverything(t *testing.T) {
	s := setUp(t)
	for _, id := range []string{"a", "b", "c", "d", "e"} {
		s.Upsert(Vars{"id": id, "name": id + " 100%", "brand": Vars{"id": id}, "categories": []Vars{{"id": id}}})
	}
	for _, field := range []string{"products", "brands", "categories"} {
		var pages []string
		for after, more := any(nil), true; more; {
			r := s.Admin.Query(`query($after: String) { page: `+field+`(first: 2, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } } }`, Vars{"after": after})
			pages, after, more = append(pages, r.Text("page.nodes.*.id")), r.Get("page.pageInfo.endCursor"), r.Get("page.pageInfo.hasNextPage") == true
		}
		Equal(t, fmt.Sprint(pages), "[[a b] [c d] [e]]")
	}
	found := s.Admin.Query(`{ name: products(search: "B 100%") { nodes { id } } pattern: products(search: "_") { nodes { id } } }`, nil)
	Equal(t, found.Text("name.nodes.*.id")+found.Text("pattern.nodes"), "[b][]")
}
