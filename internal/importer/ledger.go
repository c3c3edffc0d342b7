package importer

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/importer/record"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

//go:embed staging.sql
var stagingSQL string

// inStaging runs fn in a transaction that has the staging tables.
func inStaging(ctx context.Context, db *postgres.DB, sh *shop.Shop, fn func(postgres.Tx) error) error {
	return db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		if _, err := tx.Exec(ctx, stagingSQL); err != nil {
			return err
		}
		return fn(tx)
	})
}

// stored says what a batch added to the ledger.
type stored struct {
	// own counts the rows' own events, and others those that came of their status or signs.
	own, others int64
	// unseen is set if the own events went in unchecked, and so are not in staged_changes.
	unseen bool
}

// storeEvents moves the staged events that are new to the ledger. The totals tell which steps can be spared.
func storeEvents(ctx context.Context, tx postgres.Tx, importID int64, files []*File, t Totals, now time.Time) (s stored, err error) {
	report := &files[0].Contents
	if err := dropLiveEvents(ctx, tx, t, now); err != nil {
		return s, err
	}
	if t.returns > 0 {
		n, err := tx.StagedDropKnownRefunds(ctx)
		if err != nil {
			return s, err
		}
		if n > 0 {
			report.Notice(int(n), "counted as duplicates: refunds that a cancelled status or a live event has taken off already")
		}
	}
	if t.parts[record.Withdrawal] > 0 {
		if err := tx.StagedNoteUnsold(ctx); err != nil {
			return s, err
		}
	}
	if s.unseen, err = allUnseen(ctx, tx, files, t); err != nil {
		return s, err
	}
	if s.unseen {
		s.own, err = tx.StagedStoreUnseen(ctx, importID)
	} else {
		s.own, err = tx.StagedStore(ctx, importID, true)
	}
	if err != nil || t.parts[record.Opposite]+t.parts[record.Reversal]+t.parts[record.Withdrawal] == 0 {
		return s, err
	}
	if err := settleCancellations(ctx, tx, t, report); err != nil {
		return s, err
	}
	s.others, err = tx.StagedStore(ctx, importID, false)
	return s, err
}

// dropLiveEvents claims the batch's event IDs and orders, and drops what the API reported first.
func dropLiveEvents(ctx context.Context, tx postgres.Tx, t Totals, now time.Time) error {
	if t.identified > 0 {
		if err := tx.StagedClaimIDs(ctx, now); err != nil {
			return err
		}
	}
	if owned, err := tx.StagedClaimOrders(ctx); err != nil || !owned {
		return err
	}
	return tx.StagedDropLiveOrders(ctx)
}

// settleCancellations keeps a cancellation by status from taking off a line that was never sold,
// or more of one than is left. Its notices are of the whole batch.
func settleCancellations(ctx context.Context, tx postgres.Tx, t Totals, report *record.Contents) error {
	if t.parts[record.Withdrawal] > 0 {
		if err := tx.StagedSettleWithdrawals(ctx); err != nil {
			return err
		}
		n, err := tx.StagedWithdrawals(ctx)
		if err != nil {
			return err
		}
		if n > 0 {
			report.Notice(int(n), "cancelled, which an earlier export had as sales and this one has not")
		}
	}
	n, err := tx.StagedTrimReversals(ctx)
	if err != nil || n == 0 {
		return err
	}
	report.Notice(int(n), "with both a cancelled status and a refund; the totals below count both, and the lists take each line off once")
	return tx.StagedDropSpentReversals(ctx)
}

// allUnseen reports whether the files' rows cannot be duplicates. A fingerprint holds its row's
// time, so that is certain if no two of the files, and no import before, share a day.
func allUnseen(ctx context.Context, tx postgres.Tx, files []*File, t Totals) (bool, error) {
	if t.identified > 0 || t.Days == nil {
		return false, nil
	}
	var ranges []calendar.Range
	for _, f := range files {
		if f.Totals.Days != nil {
			ranges = append(ranges, *f.Totals.Days)
		}
	}
	slices.SortFunc(ranges, func(a, b calendar.Range) int { return cmp.Compare(a.First, b.First) })
	for i := 1; i < len(ranges); i++ {
		if ranges[i].First <= ranges[i-1].Last {
			return false, nil
		}
	}
	overlap, err := tx.ImportsOverlap(ctx, t.Days.Last, t.Days.First)
	return !overlap, err
}
