package ranking

import (
	"cmp"
	"context"

	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Query asks for a list.
type Query struct {
	Period span.Period
	Window span.Kind
	// Date is nil for today.
	Date *calendar.Date
	// Range, if set, takes the place of Period, Window and Date.
	Range *calendar.Range

	// Formula and MemberID may be empty.
	Formula  string
	MemberID string
	// Draft, if set, is a formula that is not stored, to use in place of any that is.
	Draft *formula.Formula
	// Versions, if set, are those that the caller has read for this request.
	Versions *Versions

	Filter
}

var rollingPeriods = map[int]span.Period{1: span.Daily, 7: span.Weekly, 30: span.Monthly}

// Over returns the query for so many days that end on its date: a rolling list's, or else a range's.
func (q Query) Over(days int, today calendar.Date) Query {
	q.Window = span.Rolling
	q.Period = rollingPeriods[days]
	if q.Period == "" {
		last := *cmp.Or(q.Date, &today)
		q.Range = &calendar.Range{First: last - calendar.Date(days-1), Last: last}
	}
	return q
}

// reader reads the lists of one formula and filter.
type reader struct {
	*Service
	shop     *shop.Shop
	today    calendar.Date
	versions Versions
	formula  *formula.Formula
	isDraft  bool
	// isNamed is set if the caller chose the formula, and not the shop's default or experiment.
	isNamed bool
	filter  Filter
}

// resolve checks a query, and returns its reader, its window and its date.
func (s *Service) resolve(ctx context.Context, sh *shop.Shop, q Query) (r *reader, w span.Window, date calendar.Date, err error) {
	r = &reader{Service: s, shop: sh, today: sh.Day(s.now()), formula: q.Draft, isDraft: q.Draft != nil, isNamed: q.Formula != ""}
	r.filter, err = q.clean(ctx, s.db.Shop(sh.ID))
	if err != nil {
		return nil, w, 0, err
	}
	if r.isDraft {
		err = s.formulas.Check(ctx, sh, &q.Draft.Formula)
	} else if set, setErr := s.formulas.Set(ctx, sh); setErr != nil {
		err = setErr
	} else {
		r.formula, err = set.Choose(q.Formula, q.MemberID)
	}
	if err != nil {
		return nil, w, 0, err
	}
	if q.Versions != nil {
		r.versions = *q.Versions
	} else {
		r.versions, err = s.Versions(ctx, sh)
		if err != nil {
			return nil, w, 0, err
		}
	}
	if q.Range != nil {
		w = span.Window{Span: span.Custom, Range: *q.Range}
		if sh.PurgedBefore > shop.Epoch && w.Last >= sh.PurgedBefore {
			w.First = max(w.First, sh.PurgedBefore)
		}
		return r, w, w.First, field.Dates(*q.Range)
	}
	date = r.today
	if q.Date != nil {
		date = *q.Date
	}
	kind, err := span.Of(q.Period, q.Window)
	return r, kind.At(date, sh.WeekStart), date, err
}

func (r *reader) isLive(w span.Window) bool { return w.Span == span.Day && w.Last == r.today }
