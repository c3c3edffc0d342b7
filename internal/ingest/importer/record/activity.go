package record

import (
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// activityRows reads order lines and behaviour events.
type activityRows struct {
	sheet *sheet
	sink  Sink
	// omitted holds a test for each of the profile's omissions.
	omitted []func(cell func(int) string) bool
	state   orderState
	market  orderMarket
	totals  totalCheck
	// tellings is nil unless purchases may be repeated.
	tellings  firstTellings
	fractions fractionalSales
	discounts discountShares
	// partsDiscounts holds, by the number of a bundle's line, the discounts on the rows of its parts.
	partsDiscounts map[string]int64

	// The current row's event, with its subject as it is read now and as v0.1.0 read it.
	event           Event
	subject, former subject
	// spared is the unit that a fraction's return does not take back. Its digest has that unit, so that it is the same in any file.
	spared int64
}

func newActivityRows(s *sheet, sink Sink) *activityRows {
	a := &activityRows{sheet: s, sink: sink}
	for _, omission := range s.layout.Profile.Omit {
		a.omitted = append(a.omitted, s.layout.Matcher(omission.When))
	}
	if !s.layout.Profile.Closed {
		s.noticeUnread()
	}
	if l := s.layout; l.Orders != nil && l.Orders != l && l.Index[column.Time] < column.Joined {
		s.file.Notice(0, "joined to a table of orders by its column "+l.Orders.Label(l.Orders.Index[column.Order])+": if that is of something else, import the lines alone")
	}
	return a
}

func (a *activityRows) read(r *row) {
	f := a.sheet.file
	a.market.see(r)
	if omission := a.omission(r); omission != nil {
		if a.partsDiscounts != nil {
			// A part's discount comes off its bundle, so one that cannot be read makes a bad row.
			r.partDiscount()
		}
		f.Notice(1, "left out "+omission.Why)
		if omission.Unsold {
			a.begin(r, activity.Order)
			a.send(r, ledger.Unsold)
		}
		return
	}
	typ := a.eventType(r)
	if typ == "" {
		return
	}
	if a.tellings.repeats(r) {
		f.Notice(1, "left out as purchases that were sent again")
		return
	}
	a.begin(r, typ)
	if r.goesByName() {
		f.Notice(1, "with no product ID or the ID 0, as for a deleted product, known by name instead")
	}
	said := r.mention(a.event.Product)
	if typ == activity.Order || typ == activity.Cancel {
		a.readSale(r, said)
	} else if r.err == nil {
		// A cart's quantity is of goods, but a view's or a like's may stand for many of them.
		if typ != activity.Cart && !slices.Contains([]string{"", "0", "1"}, keyword(r.cell(r.index(column.Quantity)))) {
			f.Notice(1, "with a quantity on a view or a like, which is not read: each row is one event")
		}
		f.remember(said, true, 0)
		a.send(r, ledger.Main)
	}
}

// omission returns why a row is no line of a product, or nil if it is one.
func (a *activityRows) omission(r *row) *column.Omission {
	for i, matches := range a.omitted {
		if matches(r.cell) {
			return &a.sheet.layout.Profile.Omit[i]
		}
	}
	return nil
}

// eventType returns "" for a row that is of no use.
func (a *activityRows) eventType(r *row) activity.Type {
	if a.sheet.layout.Kind == column.Orders {
		return activity.Order
	}
	r.require(column.Type)
	if r.err != nil {
		return ""
	}
	cell := r.cell(r.index(column.Type))
	switch word := keyword(cell); a.sheet.types[word] {
	case "":
		t := tally(&a.sheet.file.UnknownTypes, word, strings.Clone(cell))
		t.Rows++
		if r.has(column.Amount) || r.has(column.Price) {
			t.mayBeSales, t.withOrders = true, t.withOrders || r.has(column.Order)
		}
	case skipType:
		a.sheet.file.Notice(1, "left out for their type of event")
	default:
		return activity.Type(strings.ToUpper(string(a.sheet.types[word])))
	}
	return ""
}

func (r *row) subject() subject {
	return subject{moment: r.moment(column.Time), product: r.product(), member: r.id(column.Member), order: r.id(column.Order), id: r.id(column.Event)}
}

// begin starts the row's event.
func (a *activityRows) begin(r *row, typ activity.Type) {
	s := r.subject()
	a.subject, a.former = s, s
	a.spared = 0
	a.event = Event{Line: r.Line, Row: ledger.Row{
		Event:      ledger.Event{Type: typ, At: ledger.InstantOf(s.at), Day: s.day, Product: s.product, Member: s.member, Order: s.order},
		Identified: s.id != "", Whole: a.sheet.layout.Profile.WholeOrders, BareDate: s.bareDate,
	}}
	// A row's digest keeps the placeholder, as it always has.
	if field.IsPlaceholder(s.member) {
		a.event.Member = ""
	}
	if r.differs {
		literal := *r
		literal.literal = true
		a.former = literal.subject()
	}
	// Lines with a time of their own may have been imported without their table of orders.
	if l := a.sheet.layout; l.Index[column.Member] >= column.Joined && l.Index[column.Time] < column.Joined {
		a.former.member = ""
	}
}

// send gives the event to the sink as one part of its row, unless the row is bad.
func (a *activityRows) send(r *row, part ledger.Part) {
	a.sendPart(r, part, goods{a.event.Quantity, a.event.Amount})
}

// sendPart is send for so much of the row's line.
func (a *activityRows) sendPart(r *row, part ledger.Part, g goods) {
	e, source, tag := &a.event, a.sheet.file.Source, string(a.event.Type)
	if part == ledger.Reversal || part == ledger.Failed {
		e.Part = ledger.Main
		e.Withdraws, tag = a.subject.digest(source, tag, e), reversalTag
		e.Type, e.OrderedAt, e.OrderedDay = activity.Cancel, e.At, e.Day
		if cancelled := a.state.cancelled; cancelled.at.After(e.At.Time()) {
			e.At, e.Day = ledger.InstantOf(cancelled.at), cancelled.day
		}
	}
	e.Part = part
	e.Quantity, e.Amount = g.quantity, g.amount
	e.Digest = a.subject.digest(source, tag, e)
	if a.former != a.subject {
		e.Former = a.former.digest(source, tag, e)
	}
	if a.former.order != a.subject.order {
		e.FormerOrder = a.former.order
	}
	e.Quantity -= a.spared
	if a.spared > 0 && e.Quantity == 0 && e.Amount == 0 {
		return
	}
	if r.err == nil && a.sheet.file.questions == nil && (part != ledger.Unsold || e.Order != "") {
		r.stop(a.sink.Event(e))
	}
}

func (a *activityRows) finish() error {
	if l, f := a.sheet.layout, a.sheet.file; !l.Has(column.Quantity) && !l.Chosen(column.Quantity) && f.sales > 0 {
		f.Notice(0, "no column is the quantity, so each purchase is one unit")
	}
	return a.totals.verdict(a.sheet)
}
