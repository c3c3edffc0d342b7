// Package activity checks a shop's live events, and hands them to the ledger.
package activity

import (
	"crypto/sha256"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Type is what happened.
type Type = ledger.Type

// The types of event.
const (
	View   = ledger.View
	Cart   = ledger.Cart
	Like   = ledger.Like
	Unlike = ledger.Unlike
	Order  = ledger.Order
	Cancel = ledger.Cancel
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
	GuestKey   *string
	OrderID    *string
	OrderedAt  *string
	Market     *string
	Shelf      *string
}

// ClockSkew is how far a sender's clock may be ahead of ours.
const ClockSkew = 5 * time.Minute

// Digest returns what is stored of an event ID. It never changes between releases.
func Digest(id string) pgtype.UUID {
	sum := sha256.Sum256([]byte("id\x00" + id))
	return pgtype.UUID{Bytes: [16]byte(sum[:]), Valid: true}
}

// CheckTime returns the shop's day at t, or a fault if the shop takes no event at that time.
func CheckTime(sh *shop.Shop, name string, t, now time.Time) (calendar.Date, error) {
	if err := CheckRange(sh, name, t, now); err != nil {
		return 0, err
	}
	day := sh.Day(t)
	if oldest := sh.OldestDay(sh.Day(now)); day < oldest {
		return 0, fault.New(fault.Invalid, name, "%s is before %s, the oldest day that the shop's retention keeps", name, oldest)
	}
	return day, nil
}

// CheckRange refuses a time that no shop takes, whatever its retention.
func CheckRange(sh *shop.Shop, name string, t, now time.Time) error {
	if sh.Day(t) < shop.Epoch || t.After(now.Add(24*time.Hour)) {
		return fault.New(fault.Invalid, name, "%s must be from 1990 to one day ahead, not %s", name, t.Format(time.RFC3339))
	}
	return nil
}

// ParseTime reads a time as the API takes it.
func ParseTime(name, raw string) (time.Time, error) {
	t, err := time.Parse(time.RFC3339, raw)
	if err != nil {
		return t, fault.New(fault.Invalid, name, "%s must be an RFC 3339 time with an offset, such as 2026-04-16T09:30:00Z, not %.40q", name, raw)
	}
	return t, nil
}

// OptionalID trims an ID that may be missing or blank.
func OptionalID(name string, raw *string) (string, error) {
	if raw == nil {
		return "", nil
	}
	return field.OptionalID(name, *raw)
}

// Market returns a market as it is stored, which is in lower case.
func Market(raw *string) (string, error) {
	if raw == nil {
		return "", nil
	}
	return field.Market(*raw)
}

// Shelf returns the handle that a sale carries, or "" if it has none that could be one.
func Shelf(raw *string) string {
	if raw == nil {
		return ""
	}
	return field.HandleOrNone(*raw)
}

func (in *Input) validate(sh *shop.Shop, now time.Time) (e ledger.Event, err error) {
	id, err := field.ID("id", in.ID)
	if err != nil {
		return e, err
	}
	e.Digest, e.Type = Digest(id).Bytes, in.Type
	e.Product, err = field.ID("productId", in.ProductID)
	if err != nil {
		return e, err
	}
	e.Member, err = OptionalID("memberId", in.MemberID)
	if err != nil {
		return e, err
	}
	e.Order, err = OptionalID("orderId", in.OrderID)
	if err != nil {
		return e, err
	}
	e.Market, err = Market(in.Market)
	if err != nil {
		return e, err
	}
	at := now
	if in.OccurredAt != nil {
		at, err = ParseTime("occurredAt", *in.OccurredAt)
		if err != nil {
			return e, err
		}
	}
	e.Day, err = CheckTime(sh, "occurredAt", at, now)
	if err != nil {
		return e, err
	}
	e.At = ledger.InstantOf(at)

	switch in.Type {
	case View, Cart, Like, Unlike:
		return e, nil
	case Order:
		e.Shelf = Shelf(in.Shelf)
		err = in.readSale(sh, &e, 1)
	case Cancel:
		if err := in.readSale(sh, &e, 0); err != nil {
			return e, err
		}
		err = in.readOrderedAt(sh, &e)
	default:
		return e, fault.New(fault.Invalid, "type", "type must be VIEW, CART, LIKE, UNLIKE, ORDER or CANCEL, not %.40q", in.Type)
	}
	if in.GuestKey != nil {
		e.SetGuest(sh, *in.GuestKey)
	}
	return e, err
}

func (in *Input) readSale(sh *shop.Shop, e *ledger.Event, leastQuantity int32) (err error) {
	if in.Quantity == nil || *in.Quantity < leastQuantity {
		return fault.New(fault.Invalid, "quantity", "%s needs a quantity of %d or more", in.Type, leastQuantity)
	}
	if in.Amount == nil {
		return fault.New(fault.Invalid, "amount", "%s needs an amount", in.Type)
	}
	e.Quantity = int64(*in.Quantity)
	e.Amount, err = sh.Currency.Parse("amount", *in.Amount)
	return err
}

// readOrderedAt lets the order be older than the shop's retention: the cancellation is not.
func (in *Input) readOrderedAt(sh *shop.Shop, e *ledger.Event) error {
	if in.OrderedAt == nil {
		return nil
	}
	at, err := ParseTime("orderedAt", *in.OrderedAt)
	if err != nil {
		return err
	}
	e.OrderedAt, e.OrderedDay = ledger.InstantOf(at), sh.Day(at)
	if e.OrderedDay < shop.Epoch || at.After(e.At.Time().Add(ClockSkew)) {
		return fault.New(fault.Invalid, "orderedAt", "orderedAt must be from 1990 to the time of the cancellation")
	}
	return nil
}
