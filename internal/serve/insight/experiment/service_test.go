package experiment_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const results = `{ experiments { startedAt endedAt groups {
	formula percent isRest isBaseline members orders revenue revenueLift { estimate low high verdict } membersLift { verdict } } } }`

type fixture struct {
	*Shop
	t   *testing.T
	env *Env
}

func setUp(t *testing.T) *fixture {
	t.Parallel()
	env := NewPart(t, app.API)
	return &fixture{env.Shop("shop"), t, env}
}

// split sets the arms at the start of a day.
func (f *fixture) split(day, arms string) {
	f.t.Helper()
	f.env.Clock.Set(day + "T00:00:00Z")
	Equal(f.t, f.Admin.Query(`mutation { experimentSet(arms: [`+arms+`]) { userErrors { message } } }`, nil).Text("experimentSet.userErrors"), "[]")
}

// served returns the formula that a member's lists have now.
func (f *fixture) served(member string) string {
	set, err := f.env.Formulas.Set(f.t.Context(), f.Shop.Shop)
	Must(f.t, err)
	chosen, err := set.Choose("", member)
	Must(f.t, err)
	return chosen.Name
}

func by(member, order string, event Vars) Vars {
	return With(event, Vars{"memberId": member, "orderId": order})
}

func TestChangingTheArmsEndsOneExperimentAndStartsAnother(t *testing.T) {
	f := setUp(t)
	Equal(t, f.Admin.Query(results, nil).Text("experiments"), "[]")
	f.split("2026-03-01", ``)
	f.split("2026-03-02", `{formula: "units", percent: 30}`)
	f.split("2026-03-03", `{formula: " units", percent: 30}`)
	f.split("2026-03-04", `{formula: "popularity", percent: 60} {formula: "units", percent: 40}`)
	f.split("2026-03-05", ``)
	f.Admin.Query(`mutation { formulaDelete(name: "popularity") { formula { name } } formulaDefaultSet(name: "units") { formula { name } } }`, nil)
	f.split("2026-03-06", `{formula: "revenue", percent: 5}`)

	r := f.Admin.Query(results, nil)
	Equal(t, r.Text("experiments.*.groups.*.formula"), "[[revenue units] [popularity units] [units revenue]]")
	Equal(t, r.Text("experiments.*.groups.*.percent"), "[[5 95] [60 40] [30 70]]")
	Equal(t, r.Text("experiments.*.groups.*.isRest"), "[[false true] [false false] [false true]]")
	Equal(t, r.Text("experiments.*.groups.*.isBaseline"), "[[false true] [true false] [false true]]")
	Equal(t, r.Text("experiments.2.groups.*.revenueLift"), "[<nil> <nil>]")
	Equal(t, []string{r.Text("experiments.2.startedAt")[:10], r.Text("experiments.2.endedAt")[:10], r.Text("experiments.0.endedAt")},
		[]string{"2026-03-02", "2026-03-04", "<nil>"})
	Equal(t, r.Text("experiments.1.startedAt"), r.Text("experiments.2.endedAt"))

	Equal(t, f.env.Shop("other").Admin.Query(results, nil).Text("experiments"), "[]")
	Equal(t, f.Backend.Do(results, nil).Code(), "FORBIDDEN")
}

func TestWhatCountsForAnExperiment(t *testing.T) {
	f := setUp(t)
	f.split("2026-03-10", `{formula: "units", percent: 100}`)
	f.split("2026-03-20", ``)
	f.env.Clock.Set("2026-03-30T00:00:00Z")
	const before, during, after = "2026-03-09", "2026-03-15", "2026-03-21"
	totals := func() string {
		r := f.Admin.Query(results, nil)
		return fmt.Sprint(r.Text("experiments.0.groups.0.members"), " ", r.Text("experiments.0.groups.0.orders"), " ", r.Text("experiments.0.groups.0.revenue"))
	}
	for _, step := range []struct {
		what, want string
		events     []Vars
	}{
		{"an order of two lines", "1 1 30.00", []Vars{by("ann", "A", Order("mug", during, 1, "10")), by("ann", "A", Order("pot", during, 1, "20"))}},
		{"lines with no order ID", "1 3 32.00", []Vars{by("ann", "", Order("mug", during, 1, "1")), by("ann", "", Order("mug", during, 1, "1"))}},
		{"a guest's order", "1 3 32.00", []Vars{by("", "G", Order("mug", during, 1, "500"))}},
		{"orders outside it", "1 3 32.00", []Vars{by("ann", "B", Order("mug", before, 1, "7")), by("bo", "C", Order("mug", after, 1, "7"))}},
		{"a refund that names only its order", "1 3 27.00", []Vars{by("", "A", Cancel("mug", during, 0, "5"))}},
		{"a refund that names only its member", "1 3 25.00", []Vars{by("ann", "credit note", Cancel("mug", during, 0, "2"))}},
		{"refunds of earlier orders", "1 3 25.00", []Vars{
			by("ann", "B", Cancel("mug", during, 1, "7")), by("cy", "", Cancel("mug", during, 1, "7")),
			With(by("ann", "", Cancel("mug", during, 1, "7")), Vars{"orderedAt": Noon(before)}),
		}},
		{"a refund of a guest's order", "1 3 25.00", []Vars{by("ann", "G", Cancel("mug", during, 0, "9"))}},
		{"a refund after its end", "1 3 25.00", []Vars{by("ann", "A", Cancel("pot", after, 1, "20"))}},
	} {
		f.Record(step.events...)
		Equal(t, step.what+": "+totals(), step.what+": "+step.want)
	}
	f.Admin.Query(`mutation { memberErase(memberId: "ann") { events } }`, nil)
	Equal(t, totals(), "0 0 0.00")
}

// The results place members by SQL, so this also checks that against the hash that serves them.
func TestResultsEqualANaiveCount(t *testing.T) {
	f := setUp(t)
	r := rand.New(rand.NewPCG(5, 6))
	type total struct{ members, orders, cents int }
	var want []map[string]total
	for n, arms := range []string{`{formula: "units", percent: 25}`, `{formula: "popularity", percent: 33} {formula: "units", percent: 34}`} {
		day := fmt.Sprint("2026-03-1", 2*n)
		f.split(day, arms)
		totals, events := map[string]total{}, []Vars{}
		for m := range 600 {
			member := fmt.Sprint("mémber ", m)
			arm := f.served(member)
			sum := totals[arm]
			orders := r.IntN(3)
			for o := range orders {
				cents := 100 + r.IntN(5000)
				if arm == "units" {
					cents *= 2
				}
				events = append(events, by(member, fmt.Sprint(day, member, o), Order("mug", day, 1, f.Currency.Format(int64(cents)))))
				sum.orders, sum.cents = sum.orders+1, sum.cents+cents
			}
			sum.members += min(orders, 1)
			totals[arm] = sum
		}
		f.Record(events...)
		want = append([]map[string]total{totals}, want...)
	}

	experiments, err := f.env.Experiments.List(t.Context(), f.Shop.Shop)
	Must(t, err)
	Equal(t, len(experiments), 2)
	for i, e := range experiments {
		for _, g := range e.Groups {
			Equal(t, fmt.Sprint(total{int(g.Members), int(g.Orders), int(g.Revenue)}), fmt.Sprint(want[i][g.Formula]))
		}
	}
	perPercent := float64(want[1]["units"].cents) / 25 / (float64(want[1]["revenue"].cents) / 75)
	Equal(t, fmt.Sprintf("%.9f", experiments[1].Groups[0].RevenueLift.Estimate), fmt.Sprintf("%.9f", perPercent-1))
	api := f.Admin.Query(results, nil)
	Equal(t, api.Text("experiments.0.groups.*.revenueLift.verdict"), "[TOO_EARLY BETTER <nil>]")
	Equal(t, api.Text("experiments.0.groups.*.membersLift.verdict"), "[TOO_EARLY TOO_EARLY <nil>]")
}
