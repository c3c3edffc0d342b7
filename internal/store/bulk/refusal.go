package bulk

import (
	"context"
	"fmt"
	"strings"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Overlap answers a Dispute.
type Overlap string

// The answers.
const (
	// Keep leaves a file as old as its latest time.
	Keep Overlap = "keep"
	// Replace makes it as new as its import.
	Replace Overlap = "replace"
)

// Dispute refuses a file that may be an old export or a correction: see [ledger.Disputed].
type Dispute struct{ OrderID string }

func (d *Dispute) Error() string {
	return fmt.Sprintf("the shop has a newer export, in which order %q has other quantities, amounts or statuses than in this file", d.OrderID)
}

func (w *Writer) refuse(f *File, refusal error) {
	f.Ended(refusal)
	// What the file said of products is not stored, so a later one must say it again.
	clear(w.filled)
}

func (w *Writer) overflow() error {
	return fmt.Errorf("%w of %s", ledger.ErrOverflow, w.shop.Currency.Format(money.Max))
}

// refusalOf returns why a large file, whose task is planned, must not be accepted. It is nil if it may be.
func (w *Writer) refusalOf(ctx context.Context, f *File, t *task) (refusal, err error) {
	if crowd, err := w.crowd(ctx, t); crowd != nil || err != nil {
		return crowd, err
	}
	if dispute, err := w.dispute(ctx, f, t); dispute != nil || err != nil {
		return dispute, err
	}
	if fits, err := w.fits(ctx, f, t); err != nil || fits {
		return nil, err
	}
	return w.overflow(), nil
}

// MayDispute reports whether any file could meet a Dispute, which takes an earlier import of orders.
func (w *Writer) MayDispute(ctx context.Context) (bool, error) {
	return w.db.Shop(w.shop.ID).ImportBooksNewer(ctx, w.ID, ledger.Instant(0).Time())
}

// Rehearse ends the present file as Store does, but stores nothing. It returns the Dispute or the limit on rows that Store would meet, or nil.
func (w *Writer) Rehearse(ctx context.Context, f *File) (dispute, err error) {
	defer w.Drop(ctx)
	f.files = []*ledger.File{w.ledgerFile(f)}
	if w.staging == nil {
		return w.dispute(ctx, f, nil)
	}
	if err := w.stageRows(ctx, f.Rows); err != nil {
		return nil, err
	}
	t, err := w.planTask(ctx, f)
	if err != nil {
		return nil, err
	}
	if crowd, err := w.crowd(ctx, t); crowd != nil || err != nil {
		return crowd, err
	}
	return w.dispute(ctx, f, t)
}

// maxGroup is the most rows that one transaction can be made to store together. Each takes over 1 kB meanwhile.
const maxGroup = 50_000

// crowd refuses a large file in which too many rows belong together. It is nil if none do.
func (w *Writer) crowd(ctx context.Context, t *task) (refusal, err error) {
	key, err := w.db.Shop(w.shop.ID).ImportRowsCrowded(ctx, dbgen.ImportRowsCrowdedParams{TaskID: t.id, FirstKey: rowsKey, Most: maxGroup})
	if postgres.NoRows(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if orderID, isOrder := strings.CutPrefix(key, rowsKey+ledger.OrderGroup); isOrder {
		return fmt.Errorf("order %q has over the limit of %d rows: is that column each order's own ID?", orderID, maxGroup), nil
	}
	return fmt.Errorf("one day has over the limit of %d identical rows, or of 12 million in all: give the rows their IDs or times, or split the file", maxGroup), nil
}

// dispute returns the file's Dispute, or nil. The rows of a large file are its task's.
func (w *Writer) dispute(ctx context.Context, f *File, t *task) (dispute, err error) {
	if f.Overlap != "" || f.Latest == 0 {
		return nil, nil
	}
	q := w.db.Shop(w.shop.ID)
	if anyNewer, err := q.ImportBooksNewer(ctx, w.ID, f.Latest.Time()); err != nil || !anyNewer {
		return nil, err
	}
	err = w.eachPart(ctx, f, t, func(part *ledger.File) (goOn bool, err error) {
		orderID, err := ledger.Disputed(ctx, q, w.shop.Zone, part)
		if orderID != "" {
			dispute = &Dispute{orderID}
		}
		return dispute == nil, err
	})
	return dispute, err
}

// fits reports whether a large file would keep every total within its bound, even if all its rows are new.
// Only a file whose sums come near the bound is gone through.
func (w *Writer) fits(ctx context.Context, f *File, t *task) (fits bool, err error) {
	if f.Days == nil {
		return true, nil
	}
	q := w.db.Shop(w.shop.ID)
	if largest, err := q.MetricsLargest(ctx, f.Days.First, f.Days.Last); err != nil || largest+f.gross <= money.Max {
		return true, err
	}
	var room ledger.Room
	fits = true
	err = w.eachPart(ctx, f, t, func(part *ledger.File) (goOn bool, err error) {
		var events []ledger.Event
		for _, r := range part.Rows {
			if r.Part < ledger.Failed {
				events = append(events, r.Event)
			}
		}
		admitted, err := room.Admit(ctx, q, [][]ledger.Event{events})
		fits = err == nil && admitted[0]
		return fits, err
	})
	return fits, err
}

// eachPart visits a small file, or with a task each step's rows of a large one.
func (w *Writer) eachPart(ctx context.Context, f *File, t *task, visit func(*ledger.File) (goOn bool, err error)) error {
	if t == nil {
		_, err := visit(f.files[0])
		return err
	}
	for i := range t.Steps {
		rows, err := w.db.Shop(w.shop.ID).ImportRowsRead(ctx, t.keys(i))
		if err != nil {
			return err
		}
		s, err := t.unstage(rows)
		if err != nil {
			return err
		}
		if goOn, err := visit(s.files[0]); err != nil || !goOn {
			return err
		}
	}
	return nil
}
