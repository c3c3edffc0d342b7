package importer

import (
	"errors"

	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/importer/record"
)

// ErrBadRows is the Err of a file that was refused for its bad rows.
var ErrBadRows = errors.New("the file has bad rows")

// File reports on one file.
type File struct {
	Path   string
	Format string
	Sheets []record.Sheet
	record.Contents
	Totals Totals
	// Err is why nothing of the file is stored.
	Err error
	// FirstEvents and FirstProducts are set in a preview.
	FirstEvents   []record.Event
	FirstProducts []*record.Product
}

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

// Summary reports on an import. Its figures are of the files that were not refused.
type Summary struct {
	// ID is the import's number, for Undo. It is 0 if the import changed nothing.
	ID int64
	// Files holds the refused ones too.
	Files   []*File
	Refused int
	// Rows counts all data rows, of which Skipped were bad and Duplicates were known before.
	Rows, Skipped, Duplicates int64
	// Added counts the new events. A cancelled line is two.
	Added  int64
	Totals Totals
	// Changed counts the products whose details changed.
	Changed int
	// Unmatched counts, by product ID, the order lines that match no product of the shop's catalog.
	// After a catalog file they are all the shop's lines, and otherwise those of the files.
	Unmatched                       map[string]int64
	Statuses, UnknownTypes, Notices []*record.Tally

	// orderLines has an entry for each product in the files.
	orderLines map[string]int64
	hasCatalog bool
}

func newSummary() *Summary { return &Summary{orderLines: map[string]int64{}} }

// Products returns the number of different products in the files.
func (s *Summary) Products() int { return len(s.orderLines) }

// add counts a file, and lets go of its products.
func (s *Summary) add(f *File) {
	s.Files = append(s.Files, f)
	mentions, products := f.Mentions, f.Products
	f.Mentions, f.Products = nil, nil
	if f.Err != nil {
		s.Refused++
		return
	}
	s.Rows, s.Skipped = s.Rows+int64(f.Rows), s.Skipped+int64(f.Bad)
	s.Totals.add(f.Totals)
	record.Merge(&s.Statuses, f.Statuses)
	record.Merge(&s.UnknownTypes, f.UnknownTypes)
	record.Merge(&s.Notices, f.Notices)
	for _, m := range mentions {
		s.orderLines[m.ID] += int64(m.OrderLines)
	}
	for _, p := range products {
		if _, known := s.orderLines[p.ID]; !known && !p.Alias {
			s.orderLines[p.ID] = 0
		}
		s.hasCatalog = true
	}
}
