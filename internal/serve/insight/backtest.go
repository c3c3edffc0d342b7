// Package insight tells a merchandiser how good a shop's lists are.
package insight

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// MaxSteps is the most lists of one backtest.
const MaxSteps = 400

// Service runs backtests.
type Service struct{ rankings *ranking.Service }

// NewService returns the service.
func NewService(rankings *ranking.Service) *Service { return &Service{rankings} }

// Plan says which lists a backtest takes: that of the first date, and one each period after it, for
// as long as the following period ends by the last date.
type Plan struct {
	Period span.Period
	Dates  calendar.Range
	Size   int
}

// Held is how much a list had in the following period, as a share of what the best list in
// hindsight had. Each is nil where nothing was sold.
type Held struct{ BuyersHeld, RevenueHeld *float64 }

// Backtest is how well a formula's lists foresaw the periods that followed them.
type Backtest struct {
	Steps int
	Held
	// Turnover is the mean share of a list's entries that the list before did not have.
	Turnover *float64
	Points   []*Point
}

// Point is one step of a backtest.
type Point struct {
	// Date is the list's.
	Date calendar.Date
	Held
}

// The best lists in hindsight.
var (
	mostBuyers  = score.New(score.Term{Signal: score.Buyers, Weight: 1, Curve: score.Linear})
	mostRevenue = score.New(score.Term{Signal: score.Revenue, Weight: 1, Curve: score.Linear})
)

// Backtest returns a backtest for each of the formulas, which must be clean. It reads the metrics once.
func (s *Service) Backtest(ctx context.Context, sh *shop.Shop, plan Plan, formulas ...*score.Formula) ([]*Backtest, error) {
	windows, err := plan.windows(sh)
	if err != nil {
		return nil, err
	}
	// Each step has a list for each formula, and then the two in hindsight.
	var targets []engine.Target
	for _, w := range windows {
		next := calendar.Range{First: w.Last + 1, Last: w.Last + calendar.Date(w.Days())}
		for _, f := range formulas {
			targets = append(targets, engine.Target{Formula: f, Window: w, Reported: &next})
		}
		hindsight := span.Window{Span: span.Custom, Range: next}
		targets = append(targets, engine.Target{Formula: &mostBuyers, Window: hindsight}, engine.Target{Formula: &mostRevenue, Window: hindsight})
	}
	var heads []*engine.Head
	if len(targets) > 0 {
		heads, err = s.rankings.Best(ctx, sh, targets, func(i int) int { return min(plan.Size, targets[i].Formula.Depth) })
		if err != nil {
			return nil, err
		}
	}
	results := make([]*Backtest, len(formulas))
	for i := range results {
		steps := make([]step, len(windows))
		for n, w := range windows {
			lists := heads[n*(len(formulas)+2):]
			steps[n] = step{w.Last, lists[i], lists[len(formulas)], lists[len(formulas)+1]}
		}
		results[i] = judge(steps)
	}
	return results, nil
}

func (p Plan) windows(sh *shop.Shop) (windows []span.Window, err error) {
	kind, err := span.Of(p.Period, span.Rolling)
	if err != nil {
		return nil, err
	}
	if err := field.PageSize("size", p.Size); err != nil {
		return nil, err
	}
	if err := field.Dates(p.Dates); err != nil {
		return nil, err
	}
	length := kind.At(p.Dates.First, sh.WeekStart).Days()
	steps := (p.Dates.Days() - 1) / length
	if steps > MaxSteps {
		return nil, fault.New(fault.LimitExceeded, "to", "from and to make %d steps; the limit is %d", steps, MaxSteps)
	}
	for n := range steps {
		windows = append(windows, kind.At(p.Dates.First+calendar.Date(n*length), sh.WeekStart))
	}
	return windows, nil
}

// step is a date's list and the best ones in hindsight, all with the figures of the following period.
type step struct {
	date                          calendar.Date
	list, mostBuyers, mostRevenue *engine.Head
}

func judge(steps []step) *Backtest {
	b := &Backtest{Steps: len(steps)}
	var buyers, revenue, turnover share
	for i, s := range steps {
		stepBuyers := share{total(s.list, score.Buyers), total(s.mostBuyers, score.Buyers)}
		stepRevenue := share{total(s.list, score.Revenue), total(s.mostRevenue, score.Revenue)}
		b.Points = append(b.Points, &Point{s.date, Held{stepBuyers.value(), stepRevenue.value()}})
		buyers.add(stepBuyers)
		revenue.add(stepRevenue)
		if i > 0 && len(s.list.Entries) > 0 {
			turnover.add(share{newcomers(s.list, steps[i-1].list), 1})
		}
	}
	b.Held, b.Turnover = Held{buyers.value(), revenue.value()}, turnover.value()
	return b
}

type share struct{ part, whole float64 }

func (s *share) add(o share) { s.part, s.whole = s.part+o.part, s.whole+o.whole }

func (s *share) value() *float64 {
	if s.whole == 0 {
		return nil
	}
	return new(s.part / s.whole)
}

func total(list *engine.Head, signal score.Signal) (sum float64) {
	for i := range list.Entries {
		sum += float64(max(list.Entries[i].Signals[signal.Index()], 0))
	}
	return sum
}

// newcomers returns the share of a list's entries that the one before did not have.
func newcomers(list, before *engine.Head) float64 {
	listed := make(map[int32]bool, len(before.Entries))
	for i := range before.Entries {
		listed[before.Entries[i].Key] = true
	}
	count := 0
	for i := range list.Entries {
		if !listed[list.Entries[i].Key] {
			count++
		}
	}
	return float64(count) / float64(len(list.Entries))
}
