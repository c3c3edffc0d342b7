// Package board keeps today's daily ranking in Redis: a sorted set for each shop and formula, of every visible product
// that is listed.
//
// A board is stamped with the PostgreSQL snapshot that it equals, and a reader first applies the changes that this
// snapshot did not see. So writers never touch Redis, no update can be lost or arrive out of order, and a board
// restored from an old dump only has more to catch up on. A board that is missing or too far behind is built again in
// the background, and until then the caller asks PostgreSQL.
package board

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/breaker"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// LogMemory is how long a row of the changes table is kept after a ranking run has taken it. It is longer than a
	// board's 12 minutes of life, so that any live board can still catch up from that table.
	LogMemory = 15 * time.Minute
	// lifetime is the age at which a board's stamp is too old to catch up from, and its Redis keys expire.
	lifetime = 12 * time.Minute
	// CheckInterval is how often Check should run. It also keeps boards alive.
	CheckInterval = 5 * time.Minute
)

// ErrUnavailable says that Redis cannot answer now, and PostgreSQL must.
var ErrUnavailable = breaker.ErrUnavailable

// Boards reads, mends and builds boards.
type Boards struct {
	db    *postgres.DB
	redis *breaker.Breaker
	log   *slog.Logger
	drift *prometheus.CounterVec

	reads memo.Flights[string, *engine.Head]

	builds     sync.WaitGroup
	building   sync.Map
	background context.Context
	stop       context.CancelFunc
}

// New returns the boards. With a nil client, every read is ErrUnavailable.
func New(db *postgres.DB, client redis.UniversalClient, log *slog.Logger, metrics prometheus.Registerer) *Boards {
	b := &Boards{db: db, redis: breaker.New(client, log, "PostgreSQL answers for today's lists"), log: log, drift: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_board_drift_total", Help: "Products whose score in Redis was found wrong, and mended.",
	}, []string{"shop"})}
	b.background, b.stop = context.WithCancel(context.Background())
	return b
}

// Close ends the builds under way.
func (b *Boards) Close() error {
	b.stop()
	b.builds.Wait()
	return nil
}

// board is one shop's board for one day and one version of a formula.
type board struct {
	*Boards
	shop   *shop.Shop
	target engine.Target
	// key is the Redis key of the sorted set. The stamp and drafts are under key + ":stamp" and key + ":draft:…".
	key string
}

func (b *Boards) board(sh *shop.Shop, f *formula.Formula, day calendar.Date) *board {
	spec, _ := json.Marshal(f.Formula) // A stored formula has been through JSON before.
	version := sha256.Sum256(spec)
	return &board{
		Boards: b, shop: sh, target: engine.Target{Formula: &f.Formula, Window: span.Day.At(day, sh.WeekStart)},
		key: fmt.Sprintf("shelfrank:{%s}:board:%s:%d-%x", sh.UID, day, f.ID, version[:6]),
	}
}

// pipeline describes the board's list, among the filter's products.
func (b *board) pipeline(filter engine.Filter) engine.Pipeline {
	return engine.Pipeline{Days: engine.Current(b.target.Window.Reads(), ""), Filter: filter, Score: engine.ByFormula(b.target)}
}
