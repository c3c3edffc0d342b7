package run

import (
	"context"
	"encoding/json"

	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/outbox"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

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

// AnnounceTo has runs tell webhooks of their reorderings and failures.
func (s *Service) AnnounceTo(events *outbox.Service) {
	s.OnReordered = func(ctx context.Context, tx postgres.Tx, sh *shop.Shop, runID int64, o Outcome) error {
		if names, _ := json.Marshal(o.Formulas); len(names) > maxAnnouncedNames {
			o.Formulas = nil
		}
		return events.Emit(ctx, tx, sh.ID, outbox.RankingsPublished, announcement{
			RunID: runID, From: o.Dates.First, To: o.Dates.Last, Formulas: o.Formulas, Periods: o.Periods,
		})
	}
	s.OnFailed = func(ctx context.Context, tx postgres.Tx, sh *shop.Shop, r *Run) error {
		return events.Emit(ctx, tx, sh.ID, outbox.RankingRunFailed, announcement{
			RunID: r.ID, From: r.From, To: r.To, Error: outbox.Clip(*r.Error),
		})
	}
}
