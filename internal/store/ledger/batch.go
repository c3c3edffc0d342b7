package ledger

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Result is what became of one event or state of a batch.
type Result uint8

// The results.
const (
	// Known is an event that does not count, or a state that is no news.
	Known Result = iota
	Stored
	// TooLarge is an item that would take a product's figures for a day past their bound.
	TooLarge
	// TooMany is an event whose order has MaxEvents already.
	TooMany
)

func (r Result) refused() bool { return r >= TooLarge }

// Fault says why an item was refused. The field is the one that holds its figures.
func (r Result) Fault(sh *shop.Shop, field string) *fault.Error {
	if r == TooMany {
		return fault.New(fault.LimitExceeded, "orderId", "the order has %d events, which is the limit: is orderId each order's own?", MaxEvents)
	}
	return fault.New(fault.LimitExceeded, field, "the product's total for the day would pass the limit of %s", sh.Currency.Format(money.Max))
}

// attemptsAtMost bounds how often a batch is tried while other writers take the room that it was told it had.
const attemptsAtMost = 10

// errRefused rolls a batch back, so that it is stored without the items that its results refuse.
var errRefused = errors.New("an item of the batch is refused")

// batch stores events or states in one transaction.
type batch[T any] struct {
	items []T
	write func(*Writer, []T) ([]Result, error)
	// events returns what an item would add to the metrics if all of it were new.
	events func(T) []Event
	// last, if not nil, writes what must commit with the items.
	last func(postgres.Tx, []Result) error
}

// store looks for items that are too large only after a total has overflowed, so the usual case pays nothing for that.
func (b batch[T]) store(ctx context.Context, db *postgres.DB, sh *shop.Shop, now time.Time) (results []Result, err error) {
	results = make([]Result, len(b.items))
	for range attemptsAtMost {
		var rest []T
		var places []int
		for i, item := range b.items {
			if !results[i].refused() {
				rest = append(rest, item)
				places = append(places, i)
			}
		}
		if len(rest) == 0 && b.last == nil {
			return results, nil
		}
		if len(rest) == 0 {
			return results, db.InShop(ctx, sh.ID, func(tx postgres.Tx) error { return b.last(tx, results) })
		}
		err = db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
			err := Write(ctx, tx, sh, now, func(w *Writer) error {
				got, err := b.write(w, rest)
				for i, result := range got {
					results[places[i]] = result
				}
				if err == nil && slices.ContainsFunc(got, Result.refused) {
					return errRefused
				}
				return err
			})
			if err != nil || b.last == nil {
				return err
			}
			return b.last(tx, results)
		})
		if errors.Is(err, errRefused) {
			continue
		} else if !errors.Is(err, ErrOverflow) {
			return results, err
		}
		fits, err := new(Room).Admit(ctx, db.Shop(sh.ID), column(rest, b.events))
		if err != nil {
			return nil, err
		}
		for i, place := range places {
			if !fits[i] {
				results[place] = TooLarge
			}
		}
	}
	return results, err
}
