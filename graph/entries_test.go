package graph_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/graph"
	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// choose returns a selection of some of the fields, spelt in the many ways that GraphQL allows.
func choose(random *rand.Rand, typeName string, fields ...string) string {
	chosen := []string{"__typename"}
	for i, field := range append(fields, fields...) {
		switch random.IntN(7) {
		case 0:
			chosen = append(chosen, field)
		case 1:
			chosen = append(chosen, fmt.Sprintf("as%d: %s", i, field))
		case 2:
			chosen = append(chosen, fmt.Sprintf("... on %s { %s }", typeName, field))
		case 3:
			chosen = append(chosen, fmt.Sprintf("... @skip(if: %t) { %s }", random.IntN(2) == 0, field))
		}
	}
	random.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	return "{ " + strings.Join(chosen, " ") + " }"
}

func TestEntriesThatAreWrittenDirectlyEqualGqlgens(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-17T12:00:00Z")
	s := env.Shop("a")
	s.Upsert(Vars{"id": `"A"\`, "name": "<b> \u2028 한글 😀", "brand": Vars{"id": "b", "name": `B\`}, "price": "1.5", "url": "/a?x=\"",
		"imageUrl": "/a.png", "categories": []Vars{{"id": "c"}, {"id": "d", "name": "D"}}}, Vars{"id": "B", "available": false})
	s.Record(Order(`"A"\`, "2026-04-15", 1, "5"), Order("B", "2026-04-16", 1, "9"))
	s.Exec(`INSERT INTO product_images (product_key, position, original, preview, width, height)
		VALUES (0, 1, 'o1', 'p1', 3, 2), (0, 2, 'o2', NULL, NULL, NULL)`)
	s.Refresh()

	s.Admin.Query(`mutation { shelfUpsert(input: {handle: "home", title: "Home", pins: [{productId: "B", position: 1}]}) { shelf { version } } }`, nil)

	random := rand.New(rand.NewPCG(1, 0))
	// Each list has a field that only gqlgen writes, and that so takes all its other fields there.
	for _, list := range []struct {
		query, field, typeName, onlyGqlgens string
		fields                              []string
		length                              int
	}{
		{`rankings(date: "2026-04-16")`, "entries", "RankingEntry", "signals { units }", []string{"rank", "previousRank", "carriedOver", "score"}, 2},
		{`shelf(handle: "home")`, "items", "ShelfItem", "days", []string{"position", "reason"}, 1},
	} {
		for i := range 40 {
			product := "product " + choose(random, "Product",
				"id", "name", "price", "url", "imageUrl", "available", "brand "+choose(random, "Brand", "id", "name"),
				"categories "+choose(random, "Category", "id", "name"),
				"images "+choose(random, "ProductImage", "previewUrl", "thumbnailUrl", "width", "height"))
			direct := choose(random, list.typeName, append(list.fields, product)...)
			usual := "{ extra: " + list.onlyGqlgens + " ... " + direct + " }"
			Equal(t, graph.WritesDirectly(list.typeName, direct), true)
			Equal(t, graph.WritesDirectly(list.typeName, usual), false)

			query := fmt.Sprintf("{ list: %s { direct: %s %s usual: %[2]s %[4]s } }", list.query, list.field, direct, usual)
			var written map[string][]Vars
			[]*Client{s.Storefront, s.Admin}[i%2].Query(query, nil).Into("list", &written)
			for _, e := range written["usual"] {
				delete(e, "extra")
			}
			Equal(t, len(written["usual"]), list.length)
			Equal(t, written["direct"], written["usual"])
		}
	}

	s.Exec("ALTER TABLE product_images RENAME TO gone")
	Equal(t, s.Admin.Do(`{ rankings(date: "2026-04-16") { entries { product { images { width } } } } }`, nil).Code(), "INTERNAL")
}
