package ledger

import (
	"cmp"
	"slices"

	"github.com/shelfrank/shelfrank/internal/shop"
)

// Origin is the way by which a report came.
type Origin string

// The origins.
const (
	FromState Origin = "STATE"
	FromFile  Origin = "FILE"
	FromEvent Origin = "EVENT"
)

// Report is what one state, one file or one live event says about an order.
type Report struct {
	Origin Origin
	Lines  []Line
	// State is set for a state.
	State *State

	// The rest is set for a file. Source is its --source.
	Source string
	// Whole says that it has all of the order's sales.
	Whole bool
	// Filings has one for each time that a file which says just this was imported. Daily exports
	// repeat most of their orders, and so share their reports.
	Filings []Filing
}

// Status is whether an order counts.
type Status string

// The statuses of an order's state.
const (
	Placed    Status = "PLACED"
	Cancelled Status = "CANCELLED"
	Void      Status = "VOID"
)

// State is what a platform said that an order was, besides its lines.
type State struct {
	// Sender is the API or one store. It is empty for a state from before senders were kept.
	Sender string
	// Number is the store's own for the order, where its ID need not be unique.
	Number int64

	Status                           Status
	UpdatedAt, PlacedAt, CancelledAt Instant
	Member, Market                   string
	// Guest is set only if there is no member.
	Guest shop.Guest
}

// Filing is a file as one import brought it.
type Filing struct {
	// File is a digest of the file's source and rows.
	File   uint64
	Import int64
	// Index is the file's place in its import.
	Index int32
	// Age is the latest time in the file, or with Replaces the time of the import.
	Age Instant
	// Replaces is set for --overlap replace.
	Replaces bool
}

func compareArrivals(a, b Filing) int {
	return cmp.Or(cmp.Compare(a.Import, b.Import), cmp.Compare(a.Index, b.Index))
}

// compareAges puts the older file first. On a tie the later arrival is newer.
func compareAges(a, b Filing) int { return cmp.Or(cmp.Compare(a.Age, b.Age), compareArrivals(a, b)) }

// files returns a filing for each different file, oldest first. A file that came three times is no newer for
// that: it goes by its first import, or by the last that was told to replace.
func (r *Report) files() []Filing {
	if len(r.Filings) <= 1 {
		return r.Filings
	}
	at := make(map[uint64]int, len(r.Filings))
	var files []Filing
	for _, f := range slices.SortedFunc(slices.Values(r.Filings), compareArrivals) {
		if i, again := at[f.File]; !again {
			at[f.File] = len(files)
			files = append(files, f)
		} else if f.Replaces {
			files[i] = f
		}
	}
	slices.SortFunc(files, compareAges)
	return files
}

// Age returns the time that the report speaks for: a state's updatedAt, its newest file's age, or an event's time.
func (r *Report) Age() Instant {
	switch r.Origin {
	case FromState:
		return r.State.UpdatedAt
	case FromFile:
		files := r.files()
		return files[len(files)-1].Age
	}
	return r.Lines[0].At
}

// From names the report's sender, or its file's source. It is empty for an event, and where there is no name.
func (r *Report) From() string {
	if r.State != nil {
		return r.State.Sender
	}
	return r.Source
}

// Told returns the units that the report says were sold, and those that it says were refunded or cancelled.
func (r *Report) Told() (sold, givenBack int64) {
	for i := range r.Lines {
		if l := &r.Lines[i]; l.isSale() {
			sold += l.Quantity
		} else if l.Type == Cancel {
			givenBack += l.Quantity
		}
	}
	if r.State != nil && r.State.Status == Cancelled {
		return sold, sold
	}
	return sold, givenBack
}

// Imports returns the imports that have brought the report, earliest first.
func (r *Report) Imports() []int64 {
	imports := make([]int64, len(r.Filings))
	for i, f := range r.Filings {
		imports[i] = f.Import
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}

// Part says how a line comes of a file's row.
type Part uint8

// The parts. Their numbers are stored.
const (
	// Main is a sale, a refund or another event, as it stands.
	Main Part = iota
	// Opposite is of a row with a negative price, whose units and money count each by its own sign.
	Opposite
	// Reversal cancels a sale because of the row's status, or a part of it by the row's refunded quantity.
	Reversal
	// Failed is a sale that came to nothing, and Unsold a row with no units and no money. Neither
	// counts, but both replace what an older file said.
	Failed
	Unsold
)

// Line is one thing that a report says. Quantity and Amount are never negative.
type Line struct {
	Type Type
	Part Part
	// Identified is set if Digest is of an event ID, or of a further part of a row that has one.
	Identified bool
	// Digest is zero unless the line is Identified or Inherited.
	Digest Digest

	Product, Member, Market string
	Guest                   shop.Guest
	// Shelf is the handle of the shelf that a sale's product was clicked on.
	Shelf string
	// OrderedAt is the time of a cancellation's order, if it names that.
	At, OrderedAt Instant
	// BareDate is set if the row had no time of day.
	BareDate         bool
	Quantity, Amount int64

	// Inherited is set if the line is from before reports were kept: see upgrade.go.
	Inherited Inheritance
}

// isSale reports whether the line sells something.
func (l *Line) isSale() bool { return l.Type == Order && l.Part < Failed }

// isRefund reports whether the line gives something back by itself, and not as a part of a sale's row.
func (l *Line) isRefund() bool { return l.Type == Cancel && l.Part == Main }

// rowTime returns the time in the line's row, which for a reversal is that of its sale.
func (l *Line) rowTime() Instant {
	if l.Part == Reversal {
		return l.OrderedAt
	}
	return l.At
}

// goods are units and their money.
type goods struct{ quantity, amount int64 }

func (l *Line) goods() goods { return goods{l.Quantity, l.Amount} }

func (g goods) plus(o goods) goods { return goods{g.quantity + o.quantity, g.amount + o.amount} }

func (g goods) minus(o goods) goods { return goods{g.quantity - o.quantity, g.amount - o.amount} }

// within returns no more than the limit, and no less than nothing.
func (g goods) within(limit goods) goods {
	return goods{max(0, min(g.quantity, limit.quantity)), max(0, min(g.amount, limit.amount))}
}
