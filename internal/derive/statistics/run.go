package statistics

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// State is how far a run has come.
type State string

// The states.
const (
	Running   State = "RUNNING"
	Completed State = "COMPLETED"
	Failed    State = "FAILED"
)

// Cause is what started a run.
type Cause string

// The causes.
const (
	Daily  Cause = "DAILY"
	Import Cause = "IMPORT"
	Admin  Cause = "ADMIN"
)

// Run is a run as an admin sees it.
type Run struct {
	ID       int64
	State    State
	Cause    Cause
	BaseDate calendar.Date
	// Version, Members and Brands are nil unless it has completed.
	Version         *string
	Members, Brands *int32
	// Current is set for the run whose figures readers get.
	Current    bool
	Error      *string
	StartedAt  time.Time
	FinishedAt *time.Time
}

// Runs returns the runs with an ID below the bound, newest first. The state may be empty.
func (s *Service) Runs(ctx context.Context, sh *shop.Shop, state State, below int64, size int32) ([]*Run, error) {
	rows, err := s.db.Shop(sh.ID).StatisticsRunList(ctx, dbgen.StatisticsRunListParams{Below: below, State: string(state), Size: size})
	runs := make([]*Run, len(rows))
	for i, row := range rows {
		runs[i] = runOf(row)
	}
	return runs, err
}

func runOf(row dbgen.StatisticsRun) *Run {
	r := &Run{
		ID: row.ID, State: State(row.State), Cause: Cause(row.Cause), BaseDate: row.BaseDate,
		Members: row.Members, Brands: row.Brands, Error: row.Error, StartedAt: row.StartedAt, FinishedAt: row.FinishedAt,
	}
	if r.State == Completed {
		r.Version = new(version{ID: r.ID, BaseDate: r.BaseDate}.String())
		r.Current = row.SupersededAt == nil
	}
	return r
}
