package graph_test

import (
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/shelfrank/shelfrank/graph/generated"
	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestABadArgumentIsACodedErrorThatNamesIt(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("shop")
	s.Upsert(Vars{"id": "A"})
	check := func(name, query string, vars Vars) {
		t.Helper()
		if r := s.Admin.Do(query, vars); r.Code() != "BAD_USER_INPUT" || !strings.Contains(r.Errors[0].Message, name) {
			t.Errorf("%s %v\ngave %+v, not BAD_USER_INPUT about %s", query, vars, r.Errors, name)
		}
	}
	for _, argument := range []string{
		`period: YEARLY`, `period: "daily"`, `date: "2026-02-30"`, `date: "20 April"`, `date: 20260420`, `page: -1`, `page: 3000000000`,
		`size: 0`, `size: 101`, `size: 1.5`, `window: FIXED`, `formula: "none"`, `brandId: "` + strings.Repeat("x", 201) + `"`,
	} {
		name, _, _ := strings.Cut(argument, ":")
		check(name, `{ rankings(`+argument+`) { totalCount } }`, nil)
	}
	for name, value := range map[string]any{"period": "YEARLY", "date": "2026-13-01", "page": -1, "size": 1 << 32} {
		check(name, `query($period: Period! = DAILY, $date: Date, $page: Int! = 0, $size: Int! = 20) {
			rankings(period: $period, date: $date, page: $page, size: $size) { totalCount } }`, Vars{name: value})
	}
	check("to", `{ rankingsRange(from: "2026-04-02", to: "2026-04-01") { totalCount } }`, nil)
	check("400", `{ product(id: "A") { rankHistory(from: "2025-01-01", to: "2026-02-05") { rank } } }`, nil)
	check("first", `{ rankingRuns(first: 101) { nodes { id } } }`, nil)
	check("after", `{ rankingRuns(after: "x") { nodes { id } } }`, nil)
}

func TestALesserKeyIsForbidden(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("shop")
	for query, want := range map[string]string{
		`{ rankings(includeHidden: true) { totalCount } }`:                                  "FORBIDDEN FORBIDDEN ",
		`{ rankingRuns { nodes { id } } }`:                                                  "FORBIDDEN FORBIDDEN ",
		`mutation { rankingsRebuild(from: "2026-04-01", to: "2026-04-01") { run { id } } }`: "FORBIDDEN FORBIDDEN ",
		`{ rankingsRange(from: "2026-04-01", to: "2026-04-01") { totalCount } }`:            "FORBIDDEN  ",
		`mutation { eventsRecord(events: []) { accepted } }`:                                "FORBIDDEN  ",
	} {
		Equal(t, query+s.Storefront.Do(query, nil).Code()+" "+s.Backend.Do(query, nil).Code()+" "+s.Admin.Do(query, nil).Code(), query+want)
	}
}

// A storefront key is public, so a field that forgets its directive would be open to anyone.
func TestOnlyTheStorefrontsFieldsRequireNoRole(t *testing.T) {
	schema := generated.NewExecutableSchema(generated.Config{}).Schema()
	open := map[string]bool{}
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation} {
		for _, field := range root.Fields {
			if field.Directives.ForName("requires") == nil && !strings.HasPrefix(field.Name, "__") {
				open[field.Name] = true
			}
		}
	}
	Equal(t, open, map[string]bool{
		"shop": true, "role": true, "rankings": true, "movers": true, "trending": true, "groups": true, "shelf": true,
		"shelfSummaries": true, "badgeHolders": true,
		"product": true, "productsById": true, "brands": true, "category": true, "categories": true, "eventsTrack": true,
		"together": true, "sortOrder": true, "shelfTrack": true,
	})
}
