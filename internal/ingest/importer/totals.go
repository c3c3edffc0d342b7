package importer

import (
	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Totals sum events as they were read, duplicates too.
type Totals struct {
	// Events counts them by type.
	Events map[activity.Type]int64
	// Units and Revenue are net of cancellations.
	Units, Revenue int64
	// Days is nil if there are no events.
	Days *calendar.Range
}

func (t *Totals) count(e *record.Event) {
	if e.Part >= ledger.Failed {
		return
	}
	if t.Days == nil {
		t.Events, t.Days = map[activity.Type]int64{}, &calendar.Range{First: e.Day, Last: e.Day}
	}
	t.Events[e.Type]++
	t.Days.First, t.Days.Last = min(t.Days.First, e.Day), max(t.Days.Last, e.Day)
	if e.Type != activity.Cancel {
		t.Units, t.Revenue = t.Units+e.Quantity, t.Revenue+e.Amount
		return
	}
	t.Units, t.Revenue = t.Units-e.Quantity, t.Revenue-e.Amount
}

func (t *Totals) add(o Totals) {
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
}
