package order

import (
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// The limits of one call to Sync. Refunds' lines count as lines.
const (
	MaxOrders = 1000
	MaxLines  = field.MaxBatch
)

// Service stores and reads orders.
type Service struct {
	db     *postgres.DB
	now    func() time.Time
	states *prometheus.CounterVec
}

// NewService returns the service.
func NewService(db *postgres.DB, now func() time.Time, metrics prometheus.Registerer) *Service {
	return &Service{db: db, now: now, states: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_order_states_total", Help: "Orders' states, by whether they were applied, unchanged or refused.",
	}, []string{"shop", "result"})}
}

// Result says what became of each state of a batch.
type Result struct {
	// Applied counts those that became their order's newest, and Unchanged those that were older than it or the same.
	Applied, Unchanged int
	// Refused has a fault, with its index, for each state that was neither.
	Refused []*fault.Error
}

// Sync stores the valid states, and returns once they are committed. Sending the batch again is always safe.
func (s *Service) Sync(ctx context.Context, sh *shop.Shop, inputs []*Input) (result Result, err error) {
	if err := checkSize(inputs); err != nil {
		return result, err
	}
	now := s.now()
	var states []ledger.OrderState
	var indexes []int
	for i, in := range inputs {
		if state, err := in.validate(sh, now); err != nil {
			result.Refused = append(result.Refused, fault.As(err).At(i))
		} else {
			states = append(states, state)
			indexes = append(indexes, i)
		}
	}
	results, err := ledger.Sync(ctx, s.db, sh, states, now)
	if err != nil {
		return result, err
	}
	for i, r := range results {
		switch r {
		case ledger.Stored:
			result.Applied++
		case ledger.Known:
			result.Unchanged++
		default:
			result.Refused = append(result.Refused, r.Fault(sh, "lines").At(indexes[i]))
		}
	}
	slices.SortFunc(result.Refused, func(a, b *fault.Error) int { return *a.Index - *b.Index })
	s.states.WithLabelValues(sh.Slug, "applied").Add(float64(result.Applied))
	s.states.WithLabelValues(sh.Slug, "unchanged").Add(float64(result.Unchanged))
	s.states.WithLabelValues(sh.Slug, "refused").Add(float64(len(result.Refused)))
	return result, nil
}

func checkSize(inputs []*Input) error {
	if len(inputs) > MaxOrders {
		return fault.New(fault.LimitExceeded, "orders", "orders has %d items; the limit is %d", len(inputs), MaxOrders)
	}
	lines := 0
	for _, in := range inputs {
		lines += in.CountLines()
	}
	if lines > MaxLines {
		return fault.New(fault.LimitExceeded, "orders", "orders has %d lines, counting those of refunds; the limit is %d", lines, MaxLines)
	}
	return nil
}
