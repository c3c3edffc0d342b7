package ranking_test

import (
	"fmt"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestReadersKeepAFormulasOldListsUntilTheNewArePublished(t *testing.T) {
	_, s := setUp(t)
	const day = "2026-04-16"
	record(s, ladder(day, 2), views("P002", day, 5))
	s.Refresh()
	read := func() string {
		list := s.Admin.Query(`{ rankings(formula: "units", date: "`+day+`") { entries { product { id } explanation { signal value } } } }`, nil)
		return list.Text("rankings.entries.*.product.id") + list.Text("rankings.entries.0.explanation")
	}
	before := writes(s)
	draft := Vars{"name": "units", "terms": []Vars{{"signal": "VIEWS", "weight": 2}, {"signal": "UNITS", "weight": -1}}}
	preview := s.Admin.Query(`query($input: FormulaInput!) { formulaPreview(input: $input, date: "`+day+`") { entries { score product { id } } } }`, Vars{"input": draft})
	Equal(t, preview.Text("formulaPreview.entries"), "[map[product:map[id:P002] score:9]]")
	Equal(t, s.Select("SELECT count(*) FROM changes WHERE planned_at IS NULL"), "0")

	saveFormula(t, s, draft)
	Equal(t, read(), "[P001 P002][map[signal:UNITS value:2]]")
	s.Refresh()
	Equal(t, read(), "[P002][map[signal:VIEWS value:10] map[signal:UNITS value:-1]]")
	Equal(t, rewritten(t, s, before, writes(s)), nil)
}

func weighing(weights ...float64) Vars {
	var terms []Vars
	for _, weight := range weights {
		terms = append(terms, Vars{"signal": "UNITS", "weight": weight})
	}
	return Vars{"terms": terms}
}

func TestAStoredFormulaThatListsNothingOpensButGetsNoReaders(t *testing.T) {
	_, s := setUp(t)
	s.Exec(`UPDATE formulas SET spec = jsonb_set(spec, '{terms,0,weight}', '0') WHERE name = 'units'`)
	s.Record(Order("A", today, 1, "5"))
	s.Refresh()
	Equal(t, s.Admin.Query(`{ formulas { terms { weight } } }`, nil).Text("formulas.2.terms.0.weight")+ids(s, `formula: "units", period: WEEKLY`), "0[]")
	refused := s.Admin.Query(`mutation { a: formulaDefaultSet(name: "units") { userErrors { code } }
		b: experimentSet(arms: [{formula: "units", percent: 5}]) { userErrors { code } } }`, nil)
	Equal(t, refused.Text("a.userErrors.*.code")+refused.Text("b.userErrors.*.code"), "[INVALID][INVALID]")
	saveFormula(t, s, unitsFormula("units", weighing(-1, 2)))
}

func TestAFormulaIsSavedOnlyOverTheVersionThatWasRead(t *testing.T) {
	_, s := setUp(t)
	save := func(name string, version any, depth int) string {
		r := s.Admin.Query(`mutation($input: FormulaInput!) { r: formulaUpsert(input: $input) { formula { version } userErrors { code field } } }`,
			Vars{"input": unitsFormula(name, Vars{"version": version, "depth": depth})})
		return r.Text("r.formula.version") + r.Text("r.userErrors.*.code")
	}
	const stale = "<nil>[STALE_VERSION]"
	Equal(t, []string{save("f", 1, 5), save("f", 0, 5), save("f", 0, 6), save("f", 1, 6), save("f", 1, 7), save("f", 2, 6), save("f", nil, 8), save("f", -1, 8)},
		[]string{stale, "1[]", stale, "2[]", stale, "2[]", "3[]", "<nil>[INVALID]"})
}

func TestShoppersKeepAListWhileTheirNewFormulaIsUnpublished(t *testing.T) {
	_, s := setUp(t)
	s.Record(Order("cheap", today, 5, "5"), Order("dear", today, 1, "50"))
	s.Refresh()
	saveFormula(t, s, unitsFormula("default", nil))
	saveFormula(t, s, unitsFormula("arm", nil))
	s.Admin.Query(`mutation { formulaDefaultSet(name: "default") { formula { name } } experimentSet(arms: [{formula: "arm", percent: 100}]) { arms { percent } } }`, nil)
	for args, want := range map[string]string{
		"period: WEEKLY": "default PUBLISHED [cheap dear]", `period: MONTHLY, window: CALENDAR, memberId: "m"`: "arm PUBLISHED [cheap dear]",
		`period: WEEKLY, formula: "arm"`: "arm PENDING []",
	} {
		list := page(s.Storefront, args)
		Equal(t, list.Text("page.formula")+" "+list.Text("page.source")+" "+list.Text("page.entries.*.product.id"), want)
	}
}

func TestEverySignalIsInTheSchema(t *testing.T) {
	_, s := setUp(t)
	r := s.Admin.Query(`{ signals { signal field } enum: __type(name: "Signal") { enumValues { name } } type: __type(name: "Signals") { fields { name } } }`, nil)
	Equal(t, r.Text("signals.*.signal")+r.Text("signals.*.field"), r.Text("enum.enumValues.*.name")+r.Text("type.fields.*.name"))
}

func TestBadFormulasAreRefused(t *testing.T) {
	_, s := setUp(t)
	huge := []Vars{{"signal": "REVENUE", "weight": 1e300}}
	for want, changes := range map[string][]Vars{
		"INVALID terms":        {{"terms": []Vars{}}, {"terms": huge}, {"divisor": 1e-300}, weighing(0, 0), weighing(-1, 0), weighing(2, -2)},
		"INVALID divisor":      {{"divisor": 0}, {"divisor": -1}},
		"INVALID dailyDecay":   {{"dailyDecay": 1.5}, {"dailyDecay": -0.5}},
		"INVALID carryOver":    {{"carryOver": 2}},
		"INVALID depth":        {{"depth": 0}},
		"LIMIT_EXCEEDED depth": {{"depth": 1001}},
		"INVALID name":         {{"name": " "}},
		"INVALID boosts":       {{"boosts": []Vars{{"categoryId": "c", "boost": 1}, {"categoryId": "c ", "boost": 2}}}},
	} {
		for _, change := range changes {
			refused := tryFormula(s, unitsFormula("bad", change))
			Equal(t, refused.Text("formulaUpsert.userErrors.0.code")+" "+refused.Text("formulaUpsert.userErrors.0.field"), want)
		}
	}
	for i := range 16 {
		saveFormula(t, s, unitsFormula(fmt.Sprint("f", i), nil))
	}
	Equal(t, tryFormula(s, unitsFormula("one too many", nil)).Text("formulaUpsert.userErrors.*.code"), "[LIMIT_EXCEEDED]")
	saveFormula(t, s, unitsFormula("f0", Vars{"depth": 5}))
}

func TestTheDefaultAndDeleting(t *testing.T) {
	_, s := setUp(t)
	s.Record(Order("A", today, 1, "5"))
	s.Refresh()
	mutate := func(mutation, name string) string {
		return s.Admin.Query(fmt.Sprintf(`mutation { m: %s(name: %q) { userErrors { code } } }`, mutation, name), nil).Text("m.userErrors.*.code")
	}
	Equal(t, mutate("formulaDelete", "revenue")+mutate("formulaDelete", "nothing"), "[WRONG_STATE][NOT_FOUND]")
	Equal(t, mutate("formulaDefaultSet", "units")+mutate("formulaDelete", "revenue"), "[][]")
	Equal(t, page(s.Storefront, "period: WEEKLY").Text("page.formula"), "units")
	Equal(t, s.Admin.Query(`{ formulas { name isDefault } }`, nil).Text("formulas"), "[map[isDefault:false name:popularity] map[isDefault:true name:units] map[isDefault:false name:bestsellers]]")
	Equal(t, s.Select("SELECT count(DISTINCT formula_id) FROM mv_product_rank"), "3")
	Equal(t, s.Storefront.Do(`{ rankings(formula: "revenue") { page } }`, nil).Code(), "BAD_USER_INPUT")
	Equal(t, s.Select("SELECT string_agg(action, ' ' ORDER BY id) FROM audit_log WHERE action LIKE 'formula%'"), "formulaDefaultSet formulaDelete")
}

func TestAFormulaDeletedDuringItsRun(t *testing.T) {
	_, s := setUp(t)
	s.Record(Order("A", today, 1, "5"))
	saveFormula(t, s, unitsFormula("brief", nil))
	s.Admin.Query(`mutation { formulaDelete(name: "brief") { formula { name } } }`, nil)
	s.Refresh()
	Equal(t, lastRun(s).Text("rankingRuns.nodes.0.state")+ids(s, "period: WEEKLY"), "COMPLETED[A]")
}

func TestExperiments(t *testing.T) {
	_, s := setUp(t)
	split := func(arms string) string {
		return s.Admin.Query(`mutation { experimentSet(arms: [`+arms+`]) { userErrors { code } } }`, nil).Text("experimentSet.userErrors.*.code")
	}
	served := func(args string) string {
		return s.Backend.Query(`{ rankings(`+args+`) { formula } }`, nil).Text("rankings.formula")
	}
	Equal(t, split(`{formula: "units", percent: 70}, {formula: "popularity", percent: 40}`), "[INVALID]")
	Equal(t, split(`{formula: "nothing", percent: 10}`), "[NOT_FOUND]")
	Equal(t, split(`{formula: "units", percent: 30}, {formula: "popularity", percent: 20}`), "[]")

	counts := map[string]int{}
	for i := range 200 {
		member := fmt.Sprintf(`memberId: "m%d"`, i)
		name := served(member)
		counts[name]++
		if i < 10 {
			Equal(t, served(member+", period: MONTHLY"), name)
			Equal(t, served(member+`, formula: "revenue"`), "revenue")
		}
	}
	// These follow from the hash, which may never change: members would move between arms.
	Equal(t, counts, map[string]int{"units": 63, "popularity": 44, "revenue": 93})
	Equal(t, served("period: DAILY"), "revenue")
	Equal(t, s.Admin.Query(`mutation { formulaDelete(name: "units") { userErrors { code } } }`, nil).Text("formulaDelete.userErrors.*.code"), "[WRONG_STATE]")
	Equal(t, split(""), "[]")
	Equal(t, s.Admin.Query(`{ experiment { percent } }`, nil).Text("experiment"), "[]")
}
