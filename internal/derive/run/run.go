package run

import (
	"context"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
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

// Run is a run as an admin sees it.
type Run struct {
	ID int64
	// Version grows with each change of state.
	Version  int32
	State    State
	From, To calendar.Date
	Rebuild  bool
	// Partitions counts those of all steps so far.
	Partitions     int32
	PartitionsDone int32
	// Lists is the number that it has ranked.
	Lists      int32
	Error      *string
	StartedAt  time.Time
	FinishedAt *time.Time

	// joined is set if Rebuild added its dates to a run that was already under way.
	joined bool
}

// Reordered sums up the lists whose order a run changed. Its size does not grow with their number.
type Reordered struct {
	Formulas []string       `json:"formulas"`
	Periods  []string       `json:"periods"`
	Dates    calendar.Range `json:"dates"`
}

func (o *Reordered) add(formula, period string, dates calendar.Range) {
	if len(o.Formulas) > 0 {
		dates = dates.Cover(o.Dates)
	}
	o.Formulas = withName(o.Formulas, formula)
	o.Periods = withName(o.Periods, period)
	o.Dates = dates
}

func withName(sorted []string, name string) []string {
	if i, found := slices.BinarySearch(sorted, name); !found {
		return slices.Insert(sorted, i, name)
	}
	return sorted
}

// List returns the runs with an ID below the bound, newest first. The state may be empty.
func (s *Service) List(ctx context.Context, sh *shop.Shop, state State, below int64, size int32) ([]*Run, error) {
	return list(ctx, s.db.Shop(sh.ID), dbgen.RunListParams{MaxID: below - 1, State: string(state), Size: size})
}

// Lock returns a run, or a NotFound fault, and keeps it from changing until the transaction ends.
func Lock(ctx context.Context, tx postgres.Tx, id int64) (*Run, error) {
	if _, err := tx.RankingLock(ctx); err != nil {
		return nil, err
	}
	return get(ctx, tx.Queries, id)
}

func get(ctx context.Context, q *dbgen.Queries, id int64) (*Run, error) {
	runs, err := list(ctx, q, dbgen.RunListParams{MinID: id, MaxID: id, Size: 1})
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, fault.New(fault.NotFound, "id", "the shop has no ranking run %d", id)
	}
	return runs[0], nil
}

func list(ctx context.Context, q *dbgen.Queries, p dbgen.RunListParams) ([]*Run, error) {
	rows, err := q.RunList(ctx, p)
	runs := make([]*Run, len(rows))
	for i, r := range rows {
		runs[i] = &Run{
			ID: r.ID, Version: r.Version, State: State(r.State), From: r.FromDate, To: r.ToDate, Rebuild: r.Rebuild,
			Partitions: r.Partitions, PartitionsDone: r.PartitionsDone, Lists: r.Lists,
			Error: r.Error, StartedAt: r.StartedAt, FinishedAt: r.FinishedAt,
		}
	}
	return runs, err
}
