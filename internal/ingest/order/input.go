// Package order takes orders as shop platforms report them: as what each now is, repeatedly and
// out of order. It checks each state, and hands it to the ledger.
package order

import (
	"cmp"
	"fmt"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Input is an order's state as it was sent. Times and amounts are still text, so that a malformed
// one is that order's fault alone.
type Input struct {
	ID                  string
	UpdatedAt, PlacedAt string
	// Status is ledger.Placed if it is empty.
	Status      ledger.Status
	CancelledAt *string
	MemberID    *string
	GuestKey    *string
	Market      *string
	Lines       []*Line
	Refunds     []*Refund
	// Sender and Number are those of [ledger.State]. Only sources set them: with no sender, it is the API.
	Sender string
	Number int64
	// Guest stands in for GuestKey where a source has had to keep the order, and so has only the digest.
	Guest shop.Guest
}

// Line is units of a product, and their total.
type Line struct {
	ProductID string
	Quantity  int32
	Amount    string
	// Shelf is the handle of the shelf that the product was clicked on. A refund's is not read.
	Shelf *string
}

// Refund is what was given back at one time.
type Refund struct {
	RefundedAt string
	Lines      []*Line
}

// CountLines counts the order's lines, and those of its refunds.
func (in *Input) CountLines() int {
	n := len(in.Lines)
	for _, r := range in.Refunds {
		n += len(r.Lines)
	}
	return n
}

// reader checks the fields of one input, and keeps the first fault.
type reader struct {
	shop *shop.Shop
	now  time.Time
	err  error
}

func (r *reader) note(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) text(s string, err error) string {
	r.note(err)
	return s
}

// instant takes a time from before the shop's retention too: an old order may be refunded today,
// and statistics cover all time.
func (r *reader) instant(name, raw string) ledger.Instant {
	t, err := activity.ParseTime(name, raw)
	r.note(err)
	r.note(activity.CheckRange(r.shop, name, t, r.now))
	return ledger.InstantOf(t)
}

// since reads a time that cannot be before the order's.
func (r *reader) since(placedAt ledger.Instant, name, raw string) ledger.Instant {
	at := r.instant(name, raw)
	if placedAt.Time().After(at.Time().Add(activity.ClockSkew)) {
		r.note(fault.New(fault.Invalid, name, "%s is before placedAt", name))
	}
	return at
}

// lines reads the lines of the order or of a refund, which have their type and time from like.
func (r *reader) lines(name string, lines []*Line, like ledger.Line) []ledger.Line {
	leastQuantity := int32(1)
	if like.Type == ledger.Cancel {
		leastQuantity = 0
	}
	read := make([]ledger.Line, len(lines))
	for i, l := range lines {
		product, err := field.ID("productId", l.ProductID)
		if err == nil && l.Quantity < leastQuantity {
			err = fault.New(fault.Invalid, "quantity", "quantity must be %d or more, not %d", leastQuantity, l.Quantity)
		}
		var amount int64
		if err == nil {
			amount, err = r.shop.Currency.Parse("amount", l.Amount)
		}
		if f := fault.As(err); f != nil {
			r.note(fault.New(f.Code, fmt.Sprintf("%s.%d.%s", name, i, f.Field), "%s.%d.%s", name, i, f.Message))
		}
		read[i] = ledger.Line{Type: like.Type, At: like.At, Product: product, Quantity: int64(l.Quantity), Amount: amount}
		if like.Type == ledger.Order {
			read[i].Shelf = activity.Shelf(l.Shelf)
		}
	}
	return read
}

// apiSender is the sender of the states that come through ordersSync.
const apiSender = "api"

func (in *Input) validate(sh *shop.Shop, now time.Time) (ledger.OrderState, error) {
	r := &reader{shop: sh, now: now}
	id := r.text(field.ID("id", in.ID))
	s := ledger.State{Sender: cmp.Or(in.Sender, apiSender), Number: in.Number, Status: cmp.Or(in.Status, ledger.Placed)}
	if s.Status != ledger.Placed && s.Status != ledger.Cancelled && s.Status != ledger.Void {
		r.note(fault.New(fault.Invalid, "status", "status must be PLACED, CANCELLED or VOID, not %.40q", in.Status))
	}
	s.UpdatedAt = r.instant("updatedAt", in.UpdatedAt)
	s.PlacedAt = r.instant("placedAt", in.PlacedAt)
	if in.CancelledAt != nil && s.Status == ledger.Cancelled {
		s.CancelledAt = r.since(s.PlacedAt, "cancelledAt", *in.CancelledAt)
	}
	s.Member = r.text(activity.OptionalID("memberId", in.MemberID))
	if s.Member == "" {
		s.Guest = in.Guest
		if in.GuestKey != nil {
			s.Guest = sh.Guest(*in.GuestKey, sh.Day(s.PlacedAt.Time()))
		}
	}
	s.Market = r.text(activity.Market(in.Market))
	lines := r.lines("lines", in.Lines, ledger.Line{Type: ledger.Order})
	for i, refund := range in.Refunds {
		name := fmt.Sprint("refunds.", i)
		at := r.since(s.PlacedAt, name+".refundedAt", refund.RefundedAt)
		lines = append(lines, r.lines(name+".lines", refund.Lines, ledger.Line{Type: ledger.Cancel, At: at})...)
	}
	return ledger.OrderState{ID: id, Report: ledger.NewState(s, lines)}, r.err
}
