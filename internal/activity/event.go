// Package activity takes a shop's events, counts each once, and keeps the daily metrics.
package activity

import (
	"crypto/sha256"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/field"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Type is what happened.
type Type string

// The types of event.
const (
	View   Type = "VIEW"
	Cart   Type = "CART"
	Like   Type = "LIKE"
	Unlike Type = "UNLIKE"
	Order  Type = "ORDER"
	Cancel Type = "CANCEL"
)

// Input is an event as it was sent. Times and amounts are still text, so that a malformed one is
// that event's fault alone.
type Input struct {
	ID         string
	Type       Type
	ProductID  string
	OccurredAt *string
	Quantity   *int32
	Amount     *string
	MemberID   *string
	OrderID    *string
	OrderedAt  *string
}

// event is a valid Input.
type event struct {
	index                        int
	digest                       pgtype.UUID
	typ                          Type
	productID, memberID, orderID string
	// orderedAt is zero, and orderedDay is day, if the order's time is not given.
	occurredAt, orderedAt time.Time
	day, orderedDay       calendar.Date
	quantity, amount      int64
}

// clockSkew is how far a sender's clock may be ahead of ours.
const clockSkew = 5 * time.Minute

// Digest returns what is stored of an event ID. It never changes between releases.
func Digest(id string) pgtype.UUID {
	sum := sha256.Sum256([]byte("id\x00" + id))
	return pgtype.UUID{Bytes: [16]byte(sum[:]), Valid: true}
}

// CheckTime returns the shop's day at t, or a fault if the shop takes no event at that time.
func CheckTime(sh *shop.Shop, name string, t, now time.Time) (calendar.Date, error) {
	day := sh.Day(t)
	if day < shop.Epoch || t.After(now.Add(24*time.Hour)) {
		return 0, fault.New(fault.Invalid, name, "%s must be from 1990 to one day ahead, not %s", name, t.Format(time.RFC3339))
	}
	if oldest := sh.OldestDay(sh.Day(now)); day < oldest {
		return 0, fault.New(fault.Invalid, name, "%s is before %s, the oldest day that the shop's retention keeps", name, oldest)
	}
	return day, nil
}

// Overflowed reports whether a write failed because a product's figures for a day would pass
// their bound.
func Overflowed(err error) bool {
	code := postgres.Code(err)
	return code == postgres.CheckViolation || code == postgres.OutOfRange
}

func (in *Input) validate(sh *shop.Shop, now time.Time) (e event, err error) {
	id, err := field.ID("id", in.ID)
	if err != nil {
		return e, err
	}
	e.digest, e.typ = Digest(id), in.Type
	if e.productID, err = field.ID("productId", in.ProductID); err != nil {
		return e, err
	}
	if e.memberID, err = optionalID("memberId", in.MemberID); err != nil {
		return e, err
	}
	if e.orderID, err = optionalID("orderId", in.OrderID); err != nil {
		return e, err
	}
	if e.occurredAt, err = instant("occurredAt", in.OccurredAt, now); err != nil {
		return e, err
	}
	if e.day, err = CheckTime(sh, "occurredAt", e.occurredAt, now); err != nil {
		return e, err
	}
	e.orderedDay = e.day

	switch in.Type {
	case View, Cart, Like, Unlike:
		return e, nil
	case Order:
		return e, in.readSale(sh, &e, 1)
	case Cancel:
		if err := in.readSale(sh, &e, 0); err != nil {
			return e, err
		}
		return e, in.readOrderedAt(sh, &e)
	}
	return e, fault.New(fault.Invalid, "type", "type must be VIEW, CART, LIKE, UNLIKE, ORDER or CANCEL, not %.40q", in.Type)
}

func (in *Input) readSale(sh *shop.Shop, e *event, leastQuantity int32) (err error) {
	if in.Quantity == nil || *in.Quantity < leastQuantity {
		return fault.New(fault.Invalid, "quantity", "%s needs a quantity of %d or more", in.Type, leastQuantity)
	}
	if in.Amount == nil {
		return fault.New(fault.Invalid, "amount", "%s needs an amount", in.Type)
	}
	e.quantity = int64(*in.Quantity)
	e.amount, err = sh.Currency.Parse("amount", *in.Amount)
	return err
}

// readOrderedAt lets the order be older than the shop's retention: the cancellation is not.
func (in *Input) readOrderedAt(sh *shop.Shop, e *event) (err error) {
	if in.OrderedAt == nil {
		return nil
	}
	if e.orderedAt, err = instant("orderedAt", in.OrderedAt, time.Time{}); err != nil {
		return err
	}
	e.orderedDay = sh.Day(e.orderedAt)
	if e.orderedDay < shop.Epoch || e.orderedAt.After(e.occurredAt.Add(clockSkew)) {
		return fault.New(fault.Invalid, "orderedAt", "orderedAt must be from 1990 to the time of the cancellation")
	}
	return nil
}

func optionalID(name string, raw *string) (string, error) {
	if raw == nil {
		return "", nil
	}
	return field.OptionalID(name, *raw)
}

func instant(name string, raw *string, otherwise time.Time) (time.Time, error) {
	if raw == nil {
		return otherwise, nil
	}
	t, err := time.Parse(time.RFC3339, *raw)
	if err != nil {
		return t, fault.New(fault.Invalid, name, "%s must be an RFC 3339 time with an offset, such as 2026-04-16T09:30:00Z, not %.40q", name, *raw)
	}
	return t, nil
}
