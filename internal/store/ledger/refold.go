package ledger

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// checkBatch is how many books one snapshot compares.
const checkBatch = 1000

// Drifted is a book whose stored entries are not those that its reports give.
type Drifted struct {
	// OrderID is empty for a row or an event with no order.
	OrderID        string
	Stored, Folded []Entry

	bookID string
}

// Check folds again the books that bear on some days, calls report for each that has drifted, and
// returns how many it compared. The shop may be busy meanwhile.
func Check(ctx context.Context, db *postgres.DB, sh *shop.Shop, days calendar.Range, report func(Drifted) error) (compared int, err error) {
	next := dbgen.BooksOfDaysParams{FirstDay: days.First, LastDay: days.Last, Size: checkBatch}
	for {
		var ids []string
		var books map[string]*heldBook
		err := db.Snapshot(ctx, sh.ID, func(tx postgres.Tx) (err error) {
			ids, err = tx.BooksOfDays(ctx, next)
			if err != nil {
				return err
			}
			books, err = readBooks(ctx, tx.Queries, ids)
			if err != nil {
				return err
			}
			return readEntries(ctx, tx.Queries, books, ids)
		})
		if err != nil || len(ids) == 0 {
			return compared, err
		}
		for _, id := range ids {
			d := Drifted{Stored: books[id].storedEntries, Folded: books[id].entries(sh.Zone), bookID: id}
			if !isLoose(id) {
				d.OrderID = id
			}
			if sameEntries(d.Stored, d.Folded) {
				continue
			}
			if err := report(d); err != nil {
				return compared, err
			}
		}
		compared += len(ids)
		next.After = ids[len(ids)-1]
	}
}

// sameEntries compares entries in any order.
func sameEntries(a, b []Entry) bool {
	surplus := make(map[Entry]int, len(a))
	for _, e := range a {
		surplus[e.stored()]++
	}
	for _, e := range b {
		surplus[e.stored()]--
		if surplus[e.stored()] < 0 {
			return false
		}
	}
	return len(a) == len(b)
}

// Mend stores what the reports give, for each book that Check would report.
func Mend(ctx context.Context, db *postgres.DB, sh *shop.Shop, days calendar.Range, now time.Time) error {
	_, err := Check(ctx, db, sh, days, func(d Drifted) error {
		return db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
			return Write(ctx, tx, sh, now, func(w *Writer) error {
				books, err := open(ctx, w, map[string]bool{d.bookID: true})
				if err == nil {
					w.change(books[d.bookID], func(*Book) {})
				}
				return err
			})
		})
	})
	return err
}
