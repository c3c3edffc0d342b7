package ledger

import (
	"context"
	"errors"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Result is what became of one event or state of a batch.
type Result uint8

// The results.
const (
	// Known is a duplicate event, or a state that is no news.
	Known Result = iota
	Stored
	// TooLarge is an item that would take a product's figures for a day past their bound.
	TooLarge
)

// TooLargeFault is how an item that is TooLarge is refused.
func TooLargeFault(sh *shop.Shop, field string) *fault.Error {
	return fault.New(fault.LimitExceeded, field, "the product's total for the day would pass the limit of %s", sh.Currency.Format(money.Max))
}

// trialsAtMost bounds how often a batch is tried again while other writers take the room that it was told it had.
const trialsAtMost = 10

var errTrialOver = errors.New("the trial is over")

// storeBatch stores items in one transaction. If a sum overflows, one trial finds all the items at
// fault and the rest are stored, so the usual case pays nothing for the check.
func storeBatch[T any](ctx context.Context, db *postgres.DB, sh *shop.Shop, items []T, write func(*Writer, []T) ([]Result, error)) ([]Result, error) {
	results := make([]Result, len(items))
	attempt := func(trial *Trial) error {
		var rest []T
		var places []int
		for i, item := range items {
			if results[i] != TooLarge {
				rest, places = append(rest, item), append(places, i)
			}
		}
		if len(rest) == 0 {
			return nil
		}
		return db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
			return Write(ctx, tx, func(w *Writer) error {
				w.trial = trial
				got, err := write(w, rest)
				for i, result := range got {
					results[places[i]] = result
				}
				if err == nil && trial != nil {
					return errTrialOver
				}
				return err
			})
		})
	}
	err := attempt(nil)
	for trials := 0; errors.Is(err, ErrOverflow) && trials < trialsAtMost; trials++ {
		if err = attempt(&Trial{}); errors.Is(err, errTrialOver) {
			err = attempt(nil)
		}
	}
	return results, err
}
