package importer

import (
	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/importer/record"
)

// Totals sum events as they were read, duplicates too.
type Totals struct {
	// Events counts them by type.
	Events map[activity.Type]int64
	// Units and Revenue are net of cancellations.
	Units, Revenue int64
	// Days is nil if there are no events.
	Days *calendar.Range

	// parts counts by record.Part, and identified those with an event ID.
	parts      [record.Withdrawal + 1]int64
	identified int64
	// returns counts the rows that are cancellations.
	returns int64
}

func (t *Totals) count(e *record.Event) {
	t.parts[e.Part]++
	if e.Part == record.Withdrawal {
		return
	}
	if t.Days == nil {
		t.Events, t.Days = map[activity.Type]int64{}, &calendar.Range{First: e.Day, Last: e.Day}
	}
	t.Events[e.Type]++
	t.Days.First, t.Days.Last = min(t.Days.First, e.Day), max(t.Days.Last, e.Day)
	if e.Identified {
		t.identified++
	}
	if e.Type != activity.Cancel {
		t.Units, t.Revenue = t.Units+e.Quantity, t.Revenue+e.Amount
		return
	}
	t.Units, t.Revenue = t.Units-e.Quantity, t.Revenue-e.Amount
	if e.Part == record.Main {
		t.returns++
	}
}

func (t *Totals) add(o Totals) {
	for part, n := range o.parts {
		t.parts[part] += n
	}
	if o.Days == nil {
		return
	}
	if t.Days == nil {
		t.Events, t.Days = map[activity.Type]int64{}, o.Days
	}
	for typ, n := range o.Events {
		t.Events[typ] += n
	}
	t.Days = new(t.Days.Cover(*o.Days))
	t.Units, t.Revenue = t.Units+o.Units, t.Revenue+o.Revenue
	t.identified, t.returns = t.identified+o.identified, t.returns+o.returns
}
