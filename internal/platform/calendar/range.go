package calendar

import (
	"iter"
	"time"
)

// Range is the days from First to Last, both included. It is empty if Last is before First.
type Range struct {
	First Date `json:"from"`
	Last  Date `json:"to"`
}

// NoDays is an empty range.
var NoDays = Range{First: 1, Last: 0}

// Week returns the week that holds d, for weeks that begin on start.
func Week(d Date, start time.Weekday) Range {
	first := d - Date((d.UTC().Weekday()-start+7)%7)
	return Range{first, first + 6}
}

// Month returns the month that holds d.
func Month(d Date) Range {
	year, month, _ := d.UTC().Date()
	return Range{New(year, month, 1), New(year, month+1, 0)}
}

// Days returns the number of days in r.
func (r Range) Days() int { return max(0, int(r.Last-r.First)+1) }

// Contains reports whether d is in r.
func (r Range) Contains(d Date) bool { return r.First <= d && d <= r.Last }

// Cover returns the smallest range that holds both.
func (r Range) Cover(o Range) Range { return Range{min(r.First, o.First), max(r.Last, o.Last)} }

// Intersect returns the days that are in both.
func (r Range) Intersect(o Range) Range { return Range{max(r.First, o.First), min(r.Last, o.Last)} }

// All returns the days of r, in order.
func (r Range) All() iter.Seq[Date] {
	return func(yield func(Date) bool) {
		for d := r.First; d <= r.Last && yield(d); d++ {
		}
	}
}
