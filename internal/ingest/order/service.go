package order

import (
	"cmp"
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
	var reports []*ledger.Report
	var indexes []int
	for i, in := range inputs {
		if state, err := in.validate(sh, now); err != nil {
			result.Refused = append(result.Refused, fault.As(err).At(i))
		} else {
			reports, indexes = append(reports, state.report(sh)), append(indexes, i)
		}
	}
	results, err := ledger.Sync(ctx, s.db, sh, reports)
	if err != nil {
		return result, err
	}
	for i, r := range results {
		switch r {
		case ledger.Stored:
			result.Applied++
		case ledger.Known:
			result.Unchanged++
		case ledger.TooLarge:
			result.Refused = append(result.Refused, ledger.TooLargeFault(sh, "lines").At(indexes[i]))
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

// Order is what counts for an order now.
type Order struct {
	ID string
	// State is nil if only files and events have told of the order.
	State *ledger.State
	// Entries are in order of time, sales first.
	Entries []ledger.Entry
}

// Net returns the order's units and revenue, less its cancellations.
func (o *Order) Net() (units, revenue int64) {
	for _, e := range o.Entries {
		if e.Type == ledger.Order {
			units, revenue = units+e.Quantity, revenue+e.Amount
		} else {
			units, revenue = units-e.Quantity, revenue-e.Amount
		}
	}
	return units, revenue
}

// Get returns an order, or nil if it has no state and nothing counts for it.
func (s *Service) Get(ctx context.Context, sh *shop.Shop, id string) (*Order, error) {
	id, err := field.ID("id", id)
	if err != nil {
		return nil, err
	}
	var book *ledger.Book
	err = s.db.Snapshot(ctx, sh.ID, func(tx postgres.Tx) (err error) {
		book, err = ledger.Read(ctx, tx, id)
		return err
	})
	if err != nil || book == nil {
		return nil, err
	}
	slices.SortFunc(book.Entries, func(a, b ledger.Entry) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(b.Type, a.Type), cmp.Compare(a.Product, b.Product),
			cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Amount, b.Amount))
	})
	return &Order{ID: id, State: book.State, Entries: book.Entries}, nil
}
