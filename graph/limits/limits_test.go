package limits_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/shelfrank/shelfrank/graph/generated"
	"github.com/shelfrank/shelfrank/graph/limits"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

var schema = generated.NewExecutableSchema(generated.Config{}).Schema()

// numbered repeats the text, with each # replaced by a count and each ^ by the next.
func numbered(text string, times int) string {
	var all strings.Builder
	for i := range times {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

func nested(open, middle, closing string, times int) string {
	return strings.Repeat(open, times) + middle + strings.Repeat(closing, times)
}

// judge returns the cost of a query's first operation, and its refusal or "".
func judge(t *testing.T, text string, vars Vars, tokens int) (cost float64, refusal string) {
	t.Helper()
	query, errs := limits.Prepare(schema, text, tokens)
	if errs != nil {
		return 0, errs[0].Message
	}
	operation := query.Document.Operations[0]
	coerced, err := validator.VariableValues(schema, operation, vars)
	Must(t, err)
	if err := query.CheckCost(operation, coerced); err != nil {
		refusal = err.Error()
	}
	return query.Cost(operation, coerced), refusal
}

func TestCost(t *testing.T) {
	const history = `query($from: Date!) { product(id: "A") { rankHistory(from: $from, to: "2026-04-30") { rank } } }`
	for _, c := range []struct {
		query string
		vars  Vars
		want  float64
	}{
		{`{ role }`, nil, 1},
		{`{ shop { slug } }`, nil, 100 + 2},
		{`{ rankings { entries { rank } } }`, nil, 500 + 1 + 20*2},
		{`{ rankings(size: 100) { totalCount entries { rank } } }`, nil, 500 + 2 + 100*2},
		{`{ rankings(size: 2000000000) { entries { rank } } }`, nil, 500 + 1 + 100*2},
		{`{ rankings(size: -2000000000) { entries { rank } } }`, nil, 500 + 1 + 1*2},
		{`query($n: Int!) { rankings(size: $n) { entries { rank } } }`, Vars{"n": 70}, 500 + 1 + 70*2},
		{`query($n: Int!) { rankings(size: $n) { entries { rank } } }`, Vars{"n": "70"}, 500 + 1 + 70*2},
		{`query($n: Int = 50) { rankings(size: $n) { entries { rank } } }`, nil, 500 + 1 + 50*2},
		{`query($n: Int) { rankings(size: $n) { entries { rank } } }`, nil, 500 + 1 + 20*2},
		{`{ a: rankings { ...P } b: rankings(size: 5) { ... { ...P } } } fragment P on RankingPage { entries { rank } }`, nil, 2*501 + 25*2},
		{`{ rankings { a: entries { rank } b: entries { rank } } }`, nil, 501 + 2*20*2},
		{`{ brands(first: 7) { nodes { id } } }`, nil, 100 + 1 + 7*2},
		{`{ rankings(brandId: "B") { page } }`, nil, 1500 + 2},
		{`query($c: ID) { rankings(categoryId: $c) { page } }`, Vars{"c": "C"}, 1500 + 2},
		{`query($c: ID) { rankings(categoryId: $c) { page } }`, nil, 500 + 2},
		{`{ movers { page } }`, nil, 1000 + 2},
		{`{ rankingsRange(from: "2026-01-01", to: "2026-04-01") { entries { rank } } }`, nil, 5000 + 1 + 20*2},
		{history, Vars{"from": "2026-04-01"}, 20 + 200 + 1 + 30*2},
		{history, Vars{"from": "1990-01-01"}, 20 + 200 + 1 + 400*2},
		{`{ rankings(size: 3) { entries { product { images { id } } } } }`, nil, 501 + 3*(2+10*2)},
		{`mutation($e: [EventInput!]!) { eventsRecord(events: $e) { accepted } }`, Vars{"e": []any{Event("VIEW", "A", "2026-04-16")}}, 500 + 4 + 2},
		{`mutation { productsUpsert(products: [{id: 1}, {id: 2}]) { upserted } }`, nil, 500 + 2*4 + 2},
	} {
		if cost, refusal := judge(t, c.query, c.vars, limits.ReaderTokens); cost != c.want || refusal != "" {
			t.Errorf("%s with %v costs %v, want %v %s", c.query, c.vars, cost, c.want, refusal)
		}
	}
}

// A weight whose field was renamed would silently stop counting.
func TestWeightsNameRealFields(t *testing.T) {
	for _, name := range limits.NamedFields() {
		object, field, _ := strings.Cut(name, ".")
		if definition := schema.Types[object]; definition == nil || definition.Fields.ForName(field) == nil && field != "__typename" {
			t.Errorf("the schema has no %s", name)
		}
	}
}

func TestHonestQueriesPass(t *testing.T) {
	for name, query := range map[string]string{
		"introspection": introspection.Query,
		"a full page": `{ rankings(size: 100) { __typename totalCount entries { __typename rank previousRank score product {
			__typename id name price url available brand { __typename id name } categories { __typename id name }
			images { __typename id state previewUrl thumbnailUrl width height }
			rankHistory(from: "2026-04-01", to: "2026-04-30") { __typename date rank } } } } }`,
		"a page with 400 days": `{ rankings { entries { product { rankHistory(from: "2025-01-01", to: "2026-02-04") { date rank } } } } }`,
		"twelve carousels": `{` + numbered(`c#: rankings(categoryId: "#") { ...P }`, 12) + `}
			fragment P on RankingPage { entries { rank product { id name price images { thumbnailUrl } } } }`,
		"a grid of products": `{` + numbered(`p#: product(id: "#") { id name rank brand { name } }`, 200) + `}`,
	} {
		if _, refusal := judge(t, query, nil, limits.ReaderTokens); refusal != "" {
			t.Errorf("%s: %s", name, refusal)
		}
	}
}

func TestExcessIsRefusedCheaply(t *testing.T) {
	for name, c := range map[string]struct{ query, want string }{
		"tokens":           {`{` + strings.Repeat("role ", 1_000_000) + `}`, "token limit of 10000"},
		"comments":         {strings.Repeat("#\n", 1_000_000) + `{ role }`, "token limit of 10000"},
		"depth":            {`{ product(id: 1) {` + nested("parent {", "id", "}", 15) + `} }`, "depth limit of 16"},
		"parser's depth":   {nested("{ a ", "", "}", 2000), "depth limit of 16"},
		"fragments' depth": {`{ product(id: 1) { ...F0 } }` + numbered(`fragment F# on Product { parent { parent { ...F^ } } }`, 9) + `fragment F9 on Product { id }`, "depth limit of 16"},
		"inline fragments": {`{` + nested("... {", "role", "}", 100) + `}`, "depth limit of 16"},
		"values' depth":    {`{ product(id: ` + nested("[", "1", "]", 900) + `) { id } }`, "depth limit of 16"},
		"fragment bomb":    {`{ ...F0 }` + numbered(`fragment F# on Query { ...F^ ...F^ ...F^ ...F^ }`, 14) + `fragment F14 on Query { role }`, "limit of 32"},
		"bomb of nothing":  {`{ ...F0 }` + numbered(`fragment F# on Query { ...F^ ...F^ ...F^ ...F^ }`, 14), "limit of 500 uses of fragments"},
		"unused bomb":      {`{ role }` + numbered(`fragment F# on Product { a: parent { ...F^ } b: parent { ...F^ } }`, 14), "limit of 500 uses of fragments"},
		"shared values":    {`{` + numbered(`a#: product(id: 1) { ...F }`, 9) + `} fragment F on Product { rank(formula: [` + strings.Repeat("1 ", 5000) + `]) }`, "token limit of 10000"},
		"repeated field":   {`{` + strings.Repeat("role ", 9000) + `}`, "selects role more often in one place than the limit of 32"},
		"merged repeats":   {`{` + strings.Repeat("shop {"+strings.Repeat("slug ", 30)+"}", 30) + `}`, "selects slug more often"},
		"many fields":      {`{` + numbered("a# ", 9000) + `}`, "limit of 5000 fields"},
		"many arguments":   {`{` + strings.Repeat("...F ", 3) + `} fragment F on Query { a(` + numbered("a#: 1 ", 3000) + `) }`, "limit of 5000 fields"},
		"many variables":   {`query(` + numbered("$a#: ID ", 501) + `) { role }`, "limit of 500 variables"},
		"long alias":       {`{ ` + strings.Repeat("a", 101) + `: role }`, "limit of 100 characters"},
		"long argument":    {`{ rankings(` + strings.Repeat("a", 200_000) + `: 1) { page } }`, "Unknown argument"},
		"conflicts":        {`{` + strings.Repeat(numbered("a#: role a#: __typename ", 90), 16) + `}`, "conflict"},
		"fragment cycle":   {`{ ...A } fragment A on Query { ...B } fragment B on Query { role ...A }`, "within itself"},
		"aliased pages":    {`{` + numbered(`a#: rankings(size: 100) { entries { rank } }`, 100) + `}`, "cost limit of 50000"},
		"aliased ranges":   {`{` + numbered(`a#: rankingsRange(from: "2020-01-01", to: "2026-01-01") { page }`, 10) + `}`, "cost limit of 50000"},
		"long histories":   {`{ rankings(size: 100) { entries { product { rankHistory(from: "2025-01-01", to: "2026-02-04") { date rank } } } } }`, "cost limit of 50000"},
		"round the images": {`{ product(id: 1) {` + nested("images { product {", "id", "} }", 3) + `} }`, "cost limit of 50000"},
		"aliased schemas":  {`{` + numbered(`a#: __schema { types { fields { name type { name } } } }`, 50) + `}`, "cost limit of 50000"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, refusal := judge(t, c.query, nil, limits.ReaderTokens)
		runtime.ReadMemStats(&after)
		if !strings.Contains(refusal, c.want) {
			t.Errorf("%s: got %.200q, want %q", name, refusal, c.want)
		}
		// Memory stands in for time, which no test can hold to on a busy machine.
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 16<<20 {
			t.Errorf("%s: refusing it allocated %d MiB", name, allocated>>20)
		}
	}
	_, refusal := judge(t, `{ product(id: 1) {`+nested("parent {", "id", "}", 14)+`} }`, nil, limits.ReaderTokens)
	Equal(t, refusal, "")
}

func TestAliasesCannotShareABatch(t *testing.T) {
	events := make([]any, 5000)
	for i := range events {
		events[i] = Event("VIEW", "A", "2026-04-16")
	}
	query := `mutation($e: [EventInput!]!) {` + numbered(`a#: eventsRecord(events: $e) { accepted }`, 3) + `}`
	_, refusal := judge(t, query, Vars{"e": events}, limits.WriterTokens)
	Equal(t, strings.Contains(refusal, "cost limit"), true)
}

func TestValidationStopsEarly(t *testing.T) {
	_, errs := limits.Prepare(schema, `{`+numbered("rol# ", 1000)+`}`, limits.ReaderTokens)
	Equal(t, len(errs), 20)
	Equal(t, errs[0].Message, `Cannot query field "rol0" on type "Query". Did you mean "role"?`)
}
