package ledger

import (
	"cmp"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// The fold is this file and the three fold_*.go beside it. docs/reference/orders.md has the same rules for users.

// Folded is one order of a book: its reports, and what counts by them.
type Folded struct {
	Reports []*Report
	// State is the newest state, or nil if there is none.
	State *Report
	// Entries are what counts: the sales, and then the cancellations.
	Entries []Entry
}

// Counting returns the reports that something of the order goes by: its newest state, and those that its entries come of.
func (f *Folded) Counting() map[*Report]bool {
	counting := map[*Report]bool{f.State: true}
	for i := range f.Entries {
		counting[f.Entries[i].report] = true
	}
	return counting
}

// Fold returns the book's orders, oldest first. They depend on nothing but the reports and the shop's
// time zone: not on the catalog, the clock, or what counted before.
func (b *Book) Fold(zone *time.Location) []Folded {
	if isLoose(b.ID) {
		return []Folded{{Reports: b.Reports, Entries: foldLoose(b.Reports, zone)}}
	}
	var orders []Folded
	for nth, reports := range splitOrders(b.Reports) {
		o := newFolding(reports, zone)
		o.nth = int32(nth)
		o.countSales()
		o.shareGuest()
		o.countRefunds()
		o.attribute()
		orders = append(orders, o.Folded)
	}
	return orders
}

// entries returns what counts in all the book's orders.
func (b *Book) entries(zone *time.Location) []Entry {
	orders := b.Fold(zone)
	if len(orders) == 1 {
		return orders[0].Entries
	}
	var entries []Entry
	for _, o := range orders {
		entries = append(entries, o.Entries...)
	}
	return entries
}

// voice is a report, with what the rules need to know of its filings.
type voice struct {
	*Report
	oldest, newest Filing
	// importID is the earliest import that has brought it.
	importID int64
}

func voiceOf(r *Report) *voice {
	v := &voice{Report: r}
	if files := r.files(); len(files) > 0 {
		v.oldest = files[0]
		v.newest = files[len(files)-1]
		v.importID = slices.MinFunc(r.Filings, compareArrivals).Import
	}
	return v
}

// said is a line, and who said it.
type said struct {
	*Line
	by *voice
}

func (v *voice) lines() []said {
	lines := make([]said, len(v.Lines))
	for i := range v.Lines {
		lines[i] = said{&v.Lines[i], v}
	}
	return lines
}

// folding is the work on one order.
type folding struct {
	Folded
	zone *time.Location
	nth  int32
	// files are newest first.
	files []*voice
	// The lines of the newest state, those of files that no newer file has replaced, and the live events.
	stated, filed, live []said
	// filedMarket is the first market in the newest file that has one.
	filedMarket string
	// seller is the way that the sales come from.
	seller Origin
}

func newFolding(reports []*Report, zone *time.Location) *folding {
	o := &folding{Folded: Folded{Reports: reports}, zone: zone}
	for _, r := range reports {
		switch r.Origin {
		case FromState:
			if o.State == nil || r.State.UpdatedAt >= o.State.State.UpdatedAt {
				o.State = r
			}
		case FromFile:
			o.files = append(o.files, voiceOf(r))
		case FromEvent:
			o.live = append(o.live, voiceOf(r).lines()...)
		}
	}
	if o.State != nil {
		o.stated = voiceOf(o.State).lines()
	}
	slices.SortFunc(o.files, func(a, b *voice) int { return compareAges(b.newest, a.newest) })
	o.filed = standingLines(o.files, zone)
	for _, file := range o.files {
		for i := 0; i < len(file.Lines) && o.filedMarket == ""; i++ {
			o.filedMarket = file.Lines[i].Market
		}
	}
	return o
}

// countSales takes the sales from the newest state; with no state, from files; with neither, from live events.
//
// If a live event sold 3 mugs and an export has 2, the order has 2. Once that import is undone it has
// 3 again. An export that has only the order's refund, or has it as failed, leaves the 3.
func (o *folding) countSales() {
	lines := o.live
	o.seller = FromEvent
	if o.State != nil {
		lines = o.stated
		o.seller = FromState
	} else if slices.ContainsFunc(o.files, (*voice).sells) {
		lines = o.filed
		o.seller = FromFile
	}
	o.Entries = make([]Entry, 0, len(lines))
	for _, l := range lines {
		// A line of 1 at -5.00 is a sale of 1 unit and a cancellation of 5.00. It is no refund, so nothing caps it.
		if l.isSale() || l.Part == Opposite {
			o.count(l, l.goods())
		}
	}
}

func (v *voice) sells() bool {
	return slices.ContainsFunc(v.Lines, func(l Line) bool { return l.isSale() })
}

// shareGuest gives the order's guest to those of its sales that name nobody, since an export may have the
// e-mail address on an order's first row alone. A guest is of one day, so it goes only to that day's sales.
func (o *folding) shareGuest() {
	anonymous := func(e Entry) bool { return e.Type == Order && e.Member == "" && e.Guest == 0 }
	if !slices.ContainsFunc(o.Entries, func(e Entry) bool { return e.Guest != 0 }) || !slices.ContainsFunc(o.Entries, anonymous) {
		return
	}
	firstOf := map[calendar.Date]*Entry{}
	for i := range o.Entries {
		if e := &o.Entries[i]; e.Type == Order && e.Guest != 0 {
			firstOf[e.Day] = earlier(firstOf[e.Day], e)
		}
	}
	for i, e := range o.Entries {
		if first := firstOf[e.Day]; first != nil && anonymous(e) {
			o.Entries[i].Guest = first.Guest
		}
	}
}

// count adds an entry for so much of a line.
func (o *folding) count(l said, g goods) {
	e := entryOf(l, o.zone)
	e.Nth = o.nth
	e.Quantity = g.quantity
	e.Amount = g.amount
	// An export may have the country on an order's first row alone, and a later export may lack the column.
	if l.by.Origin == FromFile {
		e.Market = cmp.Or(e.Market, o.filedMarket)
	}
	o.Entries = append(o.Entries, e)
}

func entryOf(l said, zone *time.Location) Entry {
	e := Entry{
		Type: l.Type, Product: l.Product, Member: l.Member, Guest: l.Guest, Market: l.Market, Quantity: l.Quantity, Amount: l.Amount,
		At: l.At, Day: calendar.Of(l.At.Time(), zone),
		Origin: l.by.Origin, Import: cmp.Or(l.Inherited.Import, l.by.importID), report: l.by.Report,
	}
	if l.Type == Order {
		e.Shelf = l.Shelf
	}
	if l.OrderedAt != 0 {
		e.OrderedAt = l.OrderedAt
		e.OrderedDay = calendar.Of(l.OrderedAt.Time(), zone)
	}
	return e
}

// attribute says whose purchase each cancellation counts against: that of its product's first sale, or
// else of the order's first. If Ada ordered on Monday, a refund on Friday that names no member takes
// her off Monday's buyers.
func (o *folding) attribute() {
	if !slices.ContainsFunc(o.Entries, func(e Entry) bool { return e.Type == Cancel }) {
		return
	}
	var first *Entry
	firstOf := map[string]*Entry{}
	for i := range o.Entries {
		if e := &o.Entries[i]; e.Type == Order {
			first = earlier(first, e)
			firstOf[e.Product] = earlier(firstOf[e.Product], e)
		}
	}
	for i := range o.Entries {
		if e := &o.Entries[i]; e.Type == Cancel {
			e.attribute(cmp.Or(firstOf[e.Product], first))
		}
	}
}

// attribute sets the purchase of a cancellation. With no sale, it goes by what the cancellation says itself.
func (e *Entry) attribute(sale *Entry) {
	switch {
	case sale != nil:
		e.bought = purchase{sale.Member, sale.At, sale.Day, cmp.Or(e.Market, sale.Market)}
		e.Guest = sale.Guest
	case e.OrderedAt != 0:
		e.bought = purchase{e.Member, e.OrderedAt, e.OrderedDay, e.Market}
	default:
		e.bought = purchase{e.Member, e.At, e.Day, e.Market}
	}
}

// earlier returns the sale that comes first. The first of the two may be nil.
func earlier(a, b *Entry) *Entry {
	if a != nil && cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Market, b.Market), cmp.Compare(a.Guest, b.Guest)) <= 0 {
		return a
	}
	return b
}

// foldLoose counts a row with no order ID as often as the one file that has it most, and never replaces it.
//
// If Monday's file has a row twice and Tuesday's has it three times, it counts three times. A live
// event with the row's event ID counts only once no file has that ID.
func foldLoose(reports []*Report, zone *time.Location) (entries []Entry) {
	var files, live []*voice
	for _, r := range reports {
		if r.Origin == FromFile {
			files = append(files, voiceOf(r))
		} else {
			live = append(live, voiceOf(r))
		}
	}
	slices.SortFunc(files, func(a, b *voice) int { return compareAges(a.oldest, b.oldest) })
	for _, v := range append(files, live...) {
		for nth, l := range v.lines() {
			if nth == len(entries) {
				entries = append(entries, entryOf(l, zone))
				entries[nth].Nth = int32(nth)
			}
			entries[nth].Market = cmp.Or(entries[nth].Market, l.Market)
			entries[nth].Guest = cmp.Or(entries[nth].Guest, l.Guest)
			entries[nth].Shelf = cmp.Or(entries[nth].Shelf, l.Shelf)
		}
	}
	for i := range entries {
		if entries[i].Type == Cancel {
			entries[i].attribute(nil)
		}
	}
	return entries
}
