package activity

import (
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// idMemory is how long the ID of an event that is in no book is remembered.
const idMemory = 7 * 24 * time.Hour

// Service records events.
type Service struct {
	db     *postgres.DB
	now    func() time.Time
	events *prometheus.CounterVec
}

// NewService returns the service.
func NewService(db *postgres.DB, now func() time.Time, metrics prometheus.Registerer) *Service {
	return &Service{db: db, now: now, events: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_events_total", Help: "Live events, by whether they were accepted, duplicates or refused.",
	}, []string{"shop", "result"})}
}

// Result says what became of each event of a batch.
type Result struct {
	Accepted   int
	Duplicates int
	// Refused has a fault, with its index, for each event that was neither.
	Refused []*fault.Error
}

// Record stores the valid events, and returns once they are committed. After an error, they may
// or may not be stored; sending the batch again is always safe.
func (s *Service) Record(ctx context.Context, sh *shop.Shop, inputs []*Input) (Result, error) {
	return s.RecordWith(ctx, sh, inputs, nil)
}

// RecordWith is Record for a caller that keeps its place in the database. What last writes commits with the events.
func (s *Service) RecordWith(ctx context.Context, sh *shop.Shop, inputs []*Input, last func(postgres.Tx, Result) error) (Result, error) {
	if err := field.Batch("events", len(inputs)); err != nil {
		return Result{}, err
	}
	now := s.now()
	var invalid []*fault.Error
	events, indexes := make([]*ledger.Event, 0, len(inputs)), make([]int, 0, len(inputs))
	for i, in := range inputs {
		e, err := in.validate(sh, now)
		if err != nil {
			invalid = append(invalid, fault.As(err).At(i))
			continue
		}
		events, indexes = append(events, &e), append(indexes, i)
	}
	var withResults func(postgres.Tx, []ledger.Result) error
	if last != nil {
		withResults = func(tx postgres.Tx, results []ledger.Result) error {
			return last(tx, tally(sh, invalid, indexes, results))
		}
	}
	results, err := ledger.Record(ctx, s.db, sh, events, now, withResults)
	if err != nil {
		return Result{}, err
	}
	result := tally(sh, invalid, indexes, results)
	s.events.WithLabelValues(sh.Slug, "accepted").Add(float64(result.Accepted))
	s.events.WithLabelValues(sh.Slug, "duplicate").Add(float64(result.Duplicates))
	s.events.WithLabelValues(sh.Slug, "refused").Add(float64(len(result.Refused)))
	return result, nil
}

// tally adds the results of the valid events, which have these indexes, to the faults of the others.
func tally(sh *shop.Shop, invalid []*fault.Error, indexes []int, results []ledger.Result) Result {
	result := Result{Refused: slices.Clone(invalid)}
	for i, r := range results {
		switch r {
		case ledger.Stored:
			result.Accepted++
		case ledger.Known:
			result.Duplicates++
		default:
			result.Refused = append(result.Refused, r.Fault(sh, "amount").At(indexes[i]))
		}
	}
	slices.SortFunc(result.Refused, func(a, b *fault.Error) int { return *a.Index - *b.Index })
	return result
}

// Extent returns the first and last day with activity, or nil if there is none.
func (s *Service) Extent(ctx context.Context, sh *shop.Shop) (*calendar.Range, error) {
	row, err := s.db.Shop(sh.ID).ActivityExtent(ctx)
	if postgres.NoRows(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return &calendar.Range{First: row.FirstDay, Last: row.LastDay}, nil
}

// ExpireIDs forgets the event IDs that are past their time. Those that books hold never are.
func (s *Service) ExpireIDs(ctx context.Context, sh *shop.Shop) error {
	return postgres.InBatches(10_000, func(size int32) (int64, error) {
		return s.db.Shop(sh.ID).EventIDsExpire(ctx, s.now().Add(-idMemory), size)
	})
}

// Tidy keeps small the logs that writers append to.
func (s *Service) Tidy(ctx context.Context, sh *shop.Shop) error {
	return ledger.Tidy(ctx, s.db, sh, s.now())
}
