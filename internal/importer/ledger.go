package importer

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/catalog"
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

// storeEvents moves the staged events that are new to the ledger. It returns how many were the
// rows' own, and how many came of their status or signs. The totals tell which steps can be spared.
func storeEvents(ctx context.Context, tx postgres.Tx, importID int64, files []*File, t Totals, now time.Time) (own, others int64, err error) {
	if t.identified > 0 {
		if err := tx.StagedClaimIDs(ctx, now); err != nil {
			return 0, 0, err
		}
	}
	var live int64
	owned, err := tx.StagedClaimOrders(ctx)
	if owned {
		live, err = tx.StagedDropLiveOrders(ctx)
	}
	if err != nil {
		return 0, 0, err
	}
	unseen, err := allUnseen(ctx, tx, files, t)
	if err != nil {
		return 0, 0, err
	}
	if own, err = tx.StagedStore(ctx, dbgen.StagedStoreParams{ImportID: importID, Own: true, Unseen: unseen}); err != nil {
		return 0, 0, err
	}
	if t.parts[record.Opposite]+t.parts[record.Reversal]+t.parts[record.Withdrawal] == 0 {
		return own, 0, nil
	}
	for _, step := range []struct {
		needed bool
		run    func(context.Context) error
	}{
		{t.parts[record.Reversal] > 0 && t.returns > 0, tx.StagedDropReversalsWithRows},
		{t.parts[record.Reversal] > 0 && live > 0, tx.StagedDropReversalsSentLive},
		{t.parts[record.Withdrawal] > 0, tx.StagedSettleWithdrawals},
	} {
		if step.needed {
			if err := step.run(ctx); err != nil {
				return 0, 0, err
			}
		}
	}
	others, err = tx.StagedStore(ctx, dbgen.StagedStoreParams{ImportID: importID})
	return own, others, err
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

// addMetrics adds the staged sums to the metrics, which marks their days. Days that the shop no
// longer keeps are left out.
func addMetrics(ctx context.Context, tx postgres.Tx, sh *shop.Shop, now time.Time) error {
	ids, err := tx.StagedProducts(ctx)
	if err != nil || len(ids) == 0 {
		return err
	}
	byID, err := catalog.Keys(ctx, tx, ids)
	if err != nil {
		return err
	}
	keys := make([]int32, len(ids))
	for i, id := range ids {
		keys[i] = byID[id]
	}
	return tx.StagedAddMetrics(ctx, dbgen.StagedAddMetricsParams{Ids: ids, Keys: keys, FirstDay: sh.OldestDay(sh.Day(now))})
}
