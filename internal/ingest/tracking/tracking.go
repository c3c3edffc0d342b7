// Package tracking takes views and carts from shoppers' browsers. Anyone can send them, so it
// counts each visitor once, bounds what one address can add, and says nothing of what it counted.
package tracking

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/budget"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

const (
	// MaxEvents is the most events in one call.
	MaxEvents = 50
	// MaxVisitors is the most visitors of a product that one address counts for in a day.
	MaxVisitors = 20

	// Of these slots one shop gets two, so a flood leaves most of its connections to its lists and orders.
	slots      = 3
	maxWaiting = 256
)

// Service counts events from browsers.
type Service struct {
	db      *postgres.DB
	now     func() time.Time
	writing *budget.Budget
	events  *prometheus.CounterVec
}

// NewService returns the service.
func NewService(db *postgres.DB, now func() time.Time, metrics prometheus.Registerer) *Service {
	return &Service{
		db: db, now: now, writing: budget.New("events from browsers", slots, maxWaiting),
		events: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_browser_events_total", Help: "Events from browsers, by whether they were counted, ignored or a crawler's.",
		}, []string{"shop", "result"}),
	}
}

// Budget returns the shops' budget of calls that are being stored, for metrics.
func (s *Service) Budget() *budget.Budget { return s.writing }

// Client is where a request came from.
type Client struct {
	Address   netip.Addr
	UserAgent string
}

// Event is a view or a cart, as it was sent.
type Event struct {
	Type      ledger.Type
	ProductID string
}

// Track counts those of a visitor's events that count. It returns a fault, with its index, for each
// that is malformed, and for nothing that depends on the catalog.
func (s *Service) Track(ctx context.Context, sh *shop.Shop, client Client, visitorID string, sent []*Event) (refused []*fault.Error, err error) {
	if !sh.Tracking {
		return nil, fault.New(fault.WrongState, "", "the shop takes no events from browsers; an admin can turn that on with trackingSet")
	}
	if len(sent) > MaxEvents {
		return nil, fault.New(fault.LimitExceeded, "events", "events has %d items; the limit is %d", len(sent), MaxEvents)
	}
	visitorID, err = field.ID("visitorId", visitorID)
	if err != nil {
		return nil, err
	}
	var events []Event
	for i, e := range sent {
		if id, err := field.ID("productId", e.ProductID); err != nil {
			refused = append(refused, fault.As(err).At(i))
		} else if e.Type != ledger.View && e.Type != ledger.Cart {
			refused = append(refused, fault.New(fault.Invalid, "type", "type must be VIEW or CART").At(i))
		} else {
			events = append(events, Event{e.Type, id})
		}
	}
	if isCrawler(client.UserAgent) {
		s.events.WithLabelValues(sh.Slug, "crawler").Add(float64(len(events)))
		return refused, nil
	}
	if events == nil {
		return refused, nil
	}
	counted := 0
	err = s.writing.Do(ctx, sh.ID, func() error {
		return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) (err error) {
			counted, err = s.count(ctx, tx, sh, visitorID, client.Address.String(), events)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	s.events.WithLabelValues(sh.Slug, "counted").Add(float64(counted))
	s.events.WithLabelValues(sh.Slug, "ignored").Add(float64(len(events) - counted))
	return refused, nil
}

func (s *Service) count(ctx context.Context, tx postgres.Tx, sh *shop.Shop, visitorID, address string, events []Event) (int, error) {
	ids := make([]string, len(events))
	for i, e := range events {
		ids[i] = e.ProductID
	}
	// A product's variants and other names share its limits.
	listedKeys, err := catalog.ListedKeys(ctx, tx.Queries, ids)
	if err != nil || len(listedKeys) == 0 {
		return 0, err
	}
	now := s.now()
	claim := dbgen.TrackedClaimParams{Day: sh.Day(now), MaxVisitors: MaxVisitors}
	digest := func(key int32, who string) pgtype.UUID {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %d %s", sh.UID, claim.Day, key, who))
		return ledger.UUID(ledger.Digest(sum[:]))
	}
	entries := map[dbgen.TrackedClaimRow]*ledger.Event{}
	for _, e := range events {
		if key, exists := listedKeys[e.ProductID]; exists {
			row := dbgen.TrackedClaimRow{Visitor: digest(key, "visitor "+visitorID), Type: string(e.Type)}
			claim.Visitors, claim.Types = append(claim.Visitors, row.Visitor), append(claim.Types, row.Type)
			claim.Addresses = append(claim.Addresses, digest(key, "address "+address))
			entries[row] = &ledger.Event{Type: e.Type, Product: e.ProductID, At: ledger.InstantOf(now), Day: claim.Day}
		}
	}
	lock := digest(-1, address).Bytes
	if err := tx.Lock(ctx, postgres.VisitorsLock(hex.EncodeToString(lock[:]))); err != nil {
		return 0, err
	}
	claimed, err := tx.TrackedClaim(ctx, claim)
	if err != nil {
		return 0, err
	}
	fresh := make([]*ledger.Event, len(claimed))
	for i, row := range claimed {
		fresh[i] = entries[row]
	}
	return len(fresh), ledger.Write(ctx, tx, sh, now, func(w *ledger.Writer) error {
		w.Count(fresh)
		return nil
	})
}

// Set lets a shop's storefront keys send events, or stops them. Processes see it when they next read the shop.
func (s *Service) Set(ctx context.Context, sh *shop.Shop, actor string, enabled bool) (changed *shop.Shop, err error) {
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		if err := tx.TrackingSet(ctx, enabled); err != nil {
			return err
		}
		changed, err = shop.Current(ctx, tx.Queries)
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "trackingSet", TargetID: sh.Slug, Detail: map[string]bool{"enabled": enabled}})
	})
	return changed, err
}

// Expire deletes the digests of the days that have ended.
func (s *Service) Expire(ctx context.Context, sh *shop.Shop) error {
	return postgres.InBatches(10_000, func(size int32) (int64, error) {
		return s.db.Shop(sh.ID).TrackedExpire(ctx, sh.Day(s.now()), size)
	})
}
