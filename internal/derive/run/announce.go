package run

import (
	"context"
	"encoding/json"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Announcer tells a shop's webhooks how a run ended, in the run's transaction.
type Announcer func(ctx context.Context, tx postgres.Tx, shopID int32, data any) error

// maxAnnouncedNames, in bytes, keeps long formula names from making a message that the outbox
// refuses, which would fail the run.
const maxAnnouncedNames = 12_000

// announcement is the data of a run's webhook messages. Receivers depend on its names.
type announcement struct {
	RunID    int64         `json:"runId,string"`
	From     calendar.Date `json:"from"`
	To       calendar.Date `json:"to"`
	Formulas []string      `json:"formulas,omitempty"`
	Periods  []string      `json:"periods,omitempty"`
	Error    string        `json:"error,omitempty"`
}

// announceOutcome tells webhooks which lists a run has reordered. stored is the JSON in the run's outcome column.
func (p *planner) announceOutcome(ctx context.Context, runID int64, stored []byte) error {
	var o Reordered
	if err := json.Unmarshal(stored, &o); err != nil {
		return err
	}
	if names, _ := json.Marshal(o.Formulas); len(names) > maxAnnouncedNames {
		o.Formulas = nil
	}
	return p.onPublished(ctx, p.tx, p.shop.ID, announcement{
		RunID: runID, From: o.Dates.First, To: o.Dates.Last, Formulas: o.Formulas, Periods: o.Periods,
	})
}

func (p *planner) announceFailure(ctx context.Context, runID int64) error {
	r, err := get(ctx, p.tx.Queries, runID)
	if err != nil {
		return err
	}
	return p.onFailed(ctx, p.tx, p.shop.ID, announcement{RunID: r.ID, From: r.From, To: r.To, Error: *r.Error})
}
