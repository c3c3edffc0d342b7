package activity

import (
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/field"
	"github.com/shelfrank/shelfrank/internal/money"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// idMemory is how long the ID of an event that is not in the ledger is remembered.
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

// Record stores the valid events, and returns once they are committed. After an error, some may
// be stored; sending the batch again is always safe.
func (s *Service) Record(ctx context.Context, sh *shop.Shop, inputs []*Input) (Result, error) {
	var result Result
	if err := field.Batch("events", len(inputs)); err != nil {
		return result, err
	}
	now := s.now()
	events := make([]*event, 0, len(inputs))
	for i, in := range inputs {
		e, err := in.validate(sh, now)
		if err != nil {
			result.Refused = append(result.Refused, fault.As(err).At(i))
			continue
		}
		e.index = i
		events = append(events, &e)
	}
	if err := s.commit(ctx, sh, events, &result); err != nil {
		return result, err
	}
	slices.SortFunc(result.Refused, func(a, b *fault.Error) int { return *a.Index - *b.Index })
	s.events.WithLabelValues(sh.Slug, "accepted").Add(float64(result.Accepted))
	s.events.WithLabelValues(sh.Slug, "duplicate").Add(float64(result.Duplicates))
	s.events.WithLabelValues(sh.Slug, "refused").Add(float64(len(result.Refused)))
	return result, nil
}

// commit stores the events in one transaction. If a sum overflows, it halves the batch until it
// has found the events at fault, so the usual case pays nothing for the check.
func (s *Service) commit(ctx context.Context, sh *shop.Shop, events []*event, result *Result) error {
	if len(events) == 0 {
		return nil
	}
	var stored int
	err := s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) (err error) {
		stored, err = store(ctx, tx, events, s.now())
		return err
	})
	switch {
	case err == nil:
		result.Accepted += stored
		result.Duplicates += len(events) - stored
		return nil
	case !Overflowed(err):
		return err
	case len(events) == 1:
		result.Refused = append(result.Refused, fault.New(fault.LimitExceeded, "amount",
			"the product's total for the day would pass the limit of %s", sh.Currency.Format(money.Max)).At(events[0].index))
		return nil
	}
	half := len(events) / 2
	if err := s.commit(ctx, sh, events[:half], result); err != nil {
		return err
	}
	return s.commit(ctx, sh, events[half:], result)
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

// ExpireIDs forgets the event IDs that are past their time. Those in the ledger stay there.
func (s *Service) ExpireIDs(ctx context.Context, sh *shop.Shop) error {
	return postgres.InBatches(10_000, func(size int32) (int64, error) {
		return s.db.Shop(sh.ID).EventIDsExpire(ctx, s.now().Add(-idMemory), size)
	})
}
