package importer

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/catalog"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// addMetrics adds the ledger's changes to the metrics, which marks their days. The sign is -1 for
// rows that it lost. Days that the shop no longer keeps are left out.
func addMetrics(ctx context.Context, tx postgres.Tx, sh *shop.Shop, now time.Time, sign int32, unseen bool) error {
	ids, err := tx.StagedProducts(ctx, unseen)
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
	return tx.StagedAddMetrics(ctx, dbgen.StagedAddMetricsParams{
		Ids: ids, Keys: keys, FirstDay: sh.OldestDay(sh.Day(now)), Sign: sign, Unseen: unseen,
	})
}
