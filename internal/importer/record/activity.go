package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/importer/column"
)

// activityRows reads order lines and behaviour events.
type activityRows struct {
	sheet  *sheet
	sink   Sink
	orders orderStates
	totals totalCheck
	// types remembers each spelling's type, to fold it once.
	types map[string]activity.Type
	event Event
	// unpriced counts the orders that have no column for money.
	unpriced int
}

func newActivityRows(ctx context.Context, s *sheet, sink Sink) (*activityRows, error) {
	a := &activityRows{sheet: s, sink: sink, types: map[string]activity.Type{}}
	if s.layout.Platform == column.ShopifyOrders {
		return a, a.orders.collect(ctx, s)
	}
	s.noticeUnread()
	return a, nil
}

// noticeUnread tells of the columns that have no role, but may say that less was sold.
func (s *sheet) noticeUnread() {
	l := s.layout
	if i := l.Named("discount", "discountamount", "할인", "할인금액"); i != column.None && !l.Has(column.Amount) && !l.Chosen(column.Discount) {
		s.file.Notice(0, fmt.Sprintf("column %q is not taken off the price: if it is a sum off each line, give %s", l.Label(i), l.Flag(column.Discount, i)))
	}
	for word := range strings.FieldsSeq(`refundedamount refundamount amountrefunded refundedquantity quantityrefunded qtyrefunded 환불금액 취소수량
		cancelled canceled iscancelled iscanceled refunded isrefunded returned isreturned refundstatus returnstatus 취소여부 환불여부
		refundedat refunddate returnedat returndate orderstatus paymentstatus financialstatus`) {
		if i := l.Named(word); i != column.None && !slices.Contains(l.Index[:], i) {
			s.file.Notice(0, fmt.Sprintf("column %q is not taken off the sales: a refund counts if it has a row, or by the column with the role status or cancelled-at", l.Label(i)))
		}
	}
}

func (a *activityRows) read(r *row) {
	typ, ok := a.eventType(r)
	if !ok {
		return
	}
	when := r.moment(column.Time)
	a.event = Event{
		Line: r.Line, Type: typ, At: when.at, Day: when.day,
		Product: r.product(), Member: r.id(column.Member), Order: r.id(column.Order),
	}
	id, said := r.id(column.Event), r.mention(a.event.Product)
	if typ == activity.Order || typ == activity.Cancel {
		a.readSale(r, id, said)
	} else if r.err == nil {
		a.sheet.file.remember(said, true, 0)
		a.emit(r, id)
	}
}

// eventType reports false for a row that is of no use.
func (a *activityRows) eventType(r *row) (activity.Type, bool) {
	if a.sheet.layout.Kind == column.Orders {
		return activity.Order, true
	}
	if r.require(column.Type); r.err != nil {
		return "", false
	}
	f, cell := a.sheet.file, r.cell(r.index(column.Type))
	if typ, ok := a.types[cell]; ok {
		return typ, true
	}
	switch word := keyword(cell); f.reader.types[word] {
	case "":
		tally(&f.UnknownTypes, word, strings.Clone(cell)).Rows++
	case skipType:
		f.Notice(1, "left out by --event-type")
	default:
		typ := activity.Type(strings.ToUpper(string(f.reader.types[word])))
		if len(a.types) < maxTallied {
			a.types[strings.Clone(cell)] = typ
		}
		return typ, true
	}
	return "", false
}

func (a *activityRows) emit(r *row, id string) {
	a.event.identify(a.sheet.file.reader.opts.Source, id)
	r.stop(a.sink.Event(&a.event))
}

func (a *activityRows) finish() error {
	l, f := a.sheet.layout, a.sheet.file
	if a.unpriced > 0 {
		f.Notice(a.unpriced, "with no price or amount column, so they add no revenue: rank by the formula popularity or units")
	}
	if !l.Has(column.Quantity) && !l.Chosen(column.Quantity) && slices.ContainsFunc(f.Mentions, func(m *Mention) bool { return m.OrderLines > 0 }) {
		f.Notice(0, "no column is the quantity, so each purchase is one unit")
	}
	return a.totals.verdict(l)
}
