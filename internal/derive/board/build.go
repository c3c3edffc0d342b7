package board

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const buildTimeout = time.Minute

// Check compares the whole of the day's board with PostgreSQL, counts the products that have
// drifted, and builds the board again if any has, or if it is missing.
func (b *Boards) Check(ctx context.Context, sh *shop.Shop, f *formula.Formula, day calendar.Date) error {
	if !b.redis.Usable() {
		return nil
	}
	err := b.board(sh, f, day).check(ctx)
	if errors.Is(err, ErrUnavailable) || errors.Is(err, errMoved) {
		return nil // The outage is logged, and there will be a next time.
	}
	return err
}

func (b *board) check(ctx context.Context) error {
	var at dbgen.SnapshotNowRow
	var members []engine.Scored
	err := b.catchUp(ctx, 0, nil, func(q *dbgen.Queries, _ []string) (err error) {
		at, err = q.SnapshotNow(ctx)
		if err == nil {
			members, err = b.pipeline(engine.Filter{}).All(ctx, q)
		}
		return err
	})
	if errors.Is(err, errNoBoard) || errors.Is(err, errDrifted) {
		return b.build(ctx, errors.Is(err, errDrifted))
	} else if err != nil {
		return err
	}
	drifted, err := b.compare(ctx, stamp(at), members)
	if err != nil || drifted == 0 {
		return err
	}
	b.countDrift(ctx, drifted)
	return b.install(ctx, stamp(at), members)
}

// compare counts the products whose score in Redis differs from members, which PostgreSQL gave at the stamp. Readers
// may update the set during the scan, so products that have changed since the stamp are not counted.
func (b *board) compare(ctx context.Context, at stamp, members []engine.Scored) (int, error) {
	missing := make(map[string]float64, len(members))
	wrong := map[string]bool{}
	for _, m := range members {
		missing[m.ID] = m.Score
	}
	right := make(map[string]bool, len(members))
	for cursor, first := uint64(0), true; first || cursor != 0; first = false {
		var pairs []string
		if err := b.redis.Do(ctx, func(ctx context.Context, client redis.UniversalClient) (err error) {
			pairs, cursor, err = client.ZScan(ctx, b.key, cursor, "", batchSize).Result()
			return err
		}); err != nil {
			return 0, err
		}
		for pair := range slices.Chunk(pairs, 2) {
			stored, _ := strconv.ParseFloat(pair[1], 64)
			if value, wanted := missing[pair[0]]; wanted && value == -stored {
				right[pair[0]] = true
				delete(missing, pair[0])
			} else if !right[pair[0]] { // A scan may return a member twice.
				wrong[pair[0]] = true
			}
		}
	}
	for id := range missing {
		wrong[id] = true
	}
	if len(wrong) == 0 {
		return 0, nil
	}
	q := b.db.Shop(b.shop.ID)
	keys, err := b.changedSince(ctx, q, at)
	if errors.Is(err, errNoBoard) {
		return 0, errMoved
	} else if err != nil {
		return 0, err
	}
	changed, err := q.ProductIDs(ctx, keys)
	for _, p := range changed {
		delete(wrong, p.ID)
	}
	return len(wrong), err
}

// buildSoon builds the board in the background, unless this process already is.
func (b *board) buildSoon(drifted bool) {
	if _, already := b.building.LoadOrStore(b.key, true); already {
		return
	}
	b.builds.Go(func() {
		defer b.building.Delete(b.key)
		ctx, cancel := context.WithTimeout(b.background, buildTimeout)
		defer cancel()
		if err := b.build(ctx, drifted); err != nil && b.background.Err() == nil && !errors.Is(err, ErrUnavailable) {
			b.log.Warn("could not build today's board", "shop", b.shop.Slug, "error", err)
		}
	})
}

func (b *board) build(ctx context.Context, drifted bool) error {
	if drifted {
		b.countDrift(ctx, 1)
	}
	at, members, err := b.compute(ctx)
	if err != nil {
		return err
	}
	return b.install(ctx, at, members)
}

func (b *board) compute(ctx context.Context) (at stamp, members []engine.Scored, err error) {
	err = b.db.Snapshot(ctx, b.shop.ID, func(tx postgres.Tx) error {
		now, err := tx.SnapshotNow(ctx)
		at = stamp(now)
		if err == nil {
			members, err = b.pipeline(engine.Filter{}).All(ctx, tx.Queries)
		}
		return err
	})
	return at, members, err
}

func (b *board) countDrift(ctx context.Context, products int) {
	b.drift.WithLabelValues(b.shop.Slug).Add(float64(products))
	b.log.WarnContext(ctx, "today's board had drifted from PostgreSQL, and is being mended", "shop", b.shop.Slug, "products", products)
}
