package experiment

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/platform/budget"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// MaxListed is how many of a shop's experiments are listed.
const MaxListed = 100

// Service reads experiments. They are started and ended by formula.Service.
type Service struct {
	db        *postgres.DB
	computing *budget.Budget
}

// NewService returns the service, whose reading of the ledger counts toward the shop's budget.
func NewService(db *postgres.DB, computing *budget.Budget) *Service { return &Service{db, computing} }

// List returns the latest experiments, newest first, with their results as of now.
func (s *Service) List(ctx context.Context, sh *shop.Shop) (experiments []*Experiment, err error) {
	q := s.db.Shop(sh.ID)
	rows, err := q.ExperimentList(ctx, MaxListed)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	var edges []time.Time
	for _, row := range slices.Backward(rows) {
		var arms []formula.Share
		if err := json.Unmarshal(row.Arms, &arms); err != nil {
			return nil, fmt.Errorf("experiment %d: %w", row.ID, err)
		}
		experiments = append(experiments, &Experiment{ID: row.ID, StartedAt: row.StartedAt, EndedAt: row.EndedAt, Groups: groupsOf(arms, row.DefaultFormula)})
		edges = append(edges, row.StartedAt)
		if row.EndedAt != nil {
			edges = append(edges, *row.EndedAt)
		}
	}
	err = s.computing.Do(ctx, sh.ID, func() error {
		sums, err := q.ExperimentSums(ctx, edges)
		for _, place := range sums {
			experiments[place.Experiment].add(place)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, e := range experiments {
		e.compare()
	}
	slices.Reverse(experiments)
	return experiments, nil
}
