// Package span says which days a list covers, and which lists cover a day. It is pure.
package span

import (
	"iter"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Period is how long a list's window is.
type Period string

// The periods.
const (
	Daily   Period = "DAILY"
	Weekly  Period = "WEEKLY"
	Monthly Period = "MONTHLY"
)

// Kind is how a window is placed around its date.
type Kind string

// A window ends on its date, or is the week or month that holds it.
const (
	Rolling  Kind = "ROLLING"
	Calendar Kind = "CALENDAR"
)

// Span is a period with its kind of window. A day is the same in both kinds.
type Span string

// The spans. Their names are stored.
const (
	Day           Span = "day"
	RollingWeek   Span = "rolling_week"
	RollingMonth  Span = "rolling_month"
	CalendarWeek  Span = "calendar_week"
	CalendarMonth Span = "calendar_month"
	// Custom is any range of dates. Its lists are never stored.
	Custom Span = "custom"
)

// Published lists the spans whose lists are stored.
var Published = []Span{Day, RollingWeek, RollingMonth, CalendarWeek, CalendarMonth}

// Reach is the most days between a published list's date and a day that it reads, as from the 1st to the 31st of a
// month.
const Reach = 30

// Of returns the span, or a fault.
func Of(period Period, kind Kind) (Span, error) {
	if kind != Rolling && kind != Calendar {
		return "", fault.New(fault.Invalid, "window", "window must be ROLLING or CALENDAR, not %.40q", kind)
	}
	for _, s := range Published {
		if s.Period() == period && (s == Day || s.isCalendar() == (kind == Calendar)) {
			return s, nil
		}
	}
	return "", fault.New(fault.Invalid, "period", "period must be DAILY, WEEKLY or MONTHLY, not %.40q", period)
}

// Period returns the period of a published span.
func (s Span) Period() Period {
	switch s {
	case RollingWeek, CalendarWeek:
		return Weekly
	case RollingMonth, CalendarMonth:
		return Monthly
	default:
		return Daily
	}
}

// Decays reports whether a formula's daily decay applies.
func (s Span) Decays() bool { return s == RollingWeek || s == RollingMonth }

func (s Span) isCalendar() bool { return s == CalendarWeek || s == CalendarMonth }

// At returns the window of the list for a date.
func (s Span) At(date calendar.Date, weekStart time.Weekday) Window {
	w := Window{s, calendar.Range{First: date, Last: date}}
	switch s {
	case RollingWeek:
		w.First -= 6
	case RollingMonth:
		w.First -= 29
	case CalendarWeek:
		w.Range = calendar.Week(date, weekStart)
	case CalendarMonth:
		w.Range = calendar.Month(date)
	case Day, Custom:
	}
	return w
}

// Window is the days that a list sums.
type Window struct {
	Span Span `json:"span"`
	calendar.Range
}

// Covering returns every published window that reads the day.
func Covering(day calendar.Date, weekStart time.Weekday) iter.Seq[Window] {
	return func(yield func(Window) bool) {
		for _, s := range Published {
			for w := s.At(day, weekStart); w.Reads().Contains(day); w = s.At(w.Last+1, weekStart) {
				if !yield(w) {
					return
				}
			}
		}
	}
}

// Reads returns the days whose activity can change the list. A daily list also reads the day before, for its
// carry-over.
func (w Window) Reads() calendar.Range {
	if w.Span == Day {
		return calendar.Range{First: w.First - 1, Last: w.Last}
	}
	return w.Range
}

// Dates returns the dates for which this list is served: every day of a calendar week or month, but only the last day
// of a rolling window.
func (w Window) Dates() calendar.Range {
	if w.Span.isCalendar() || w.Span == Custom {
		return w.Range
	}
	return calendar.Range{First: w.Last, Last: w.Last}
}

// Previous returns the window that ends the day before this one starts.
func (w Window) Previous(weekStart time.Weekday) Window {
	if w.Span == Custom {
		return Window{Custom, calendar.Range{First: max(w.First-calendar.Date(w.Days()), shop.Epoch), Last: w.First - 1}}
	}
	return w.Span.At(w.First-1, weekStart)
}

// Exists reports whether the shop has a list for the window, given activity in it: its first date
// has come, and the shop's retention keeps both it and the metrics that it reads.
func (w Window) Exists(sh *shop.Shop, today calendar.Date) bool {
	unpurged := sh.PurgedBefore == shop.Epoch || w.Reads().First >= sh.PurgedBefore
	if w.Span == Custom {
		return unpurged && w.First <= today && w.Last >= shop.Epoch
	}
	return unpurged && w.Dates().First <= today && w.Last >= OldestEnd(sh, today)
}

// OldestEnd returns the day before which no kept list ends.
func OldestEnd(sh *shop.Shop, today calendar.Date) calendar.Date {
	if sh.RetentionDays == 0 {
		return shop.Epoch
	}
	return today - calendar.Date(sh.RetentionDays)
}
