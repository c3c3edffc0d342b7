package retry

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Manual is one retry that an admin asked for, as opposed to an automatic one.
type Manual dbgen.ManualRetriesByTargetRow

// Record adds a history row for each of the IDs, with its count of attempts. Do calls it for a
// single retry. A request that retries many pieces of work calls it itself, from within Once.
func Record(ctx context.Context, tx postgres.Tx, kind Kind, r Request, ids []int64, attempts []int32) error {
	return tx.ManualRetriesInsert(ctx, dbgen.ManualRetriesInsertParams{
		Kind: string(kind), Actor: r.Actor, Reason: r.Reason, TargetIds: ids, PreviousAttempts: attempts,
	})
}

// History reads the rows that Record wrote.
type History struct{ db *postgres.DB }

// NewHistory returns a History that reads from db.
func NewHistory(db *postgres.DB) *History { return &History{db} }

// Of returns the retries of each of the IDs that has any, oldest first.
func (h *History) Of(ctx context.Context, shopID int32, kind Kind, ids []int64) (map[int64][]*Manual, error) {
	rows, err := h.db.Shop(shopID).ManualRetriesByTarget(ctx, ids, string(kind))
	history := make(map[int64][]*Manual)
	for i, row := range rows {
		history[row.TargetID] = append(history[row.TargetID], (*Manual)(&rows[i]))
	}
	return history, err
}
