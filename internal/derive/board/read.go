package board

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// readAttempts is how often a reader tries to update the board, if another reader keeps updating it first.
	readAttempts = 4
	// When nothing has changed, a read renews the board's stamp only if it is older than restampAfter. So most reads of
	// a quiet shop write nothing to Redis.
	restampAfter = time.Minute
)

// Head returns the first visible entries of the day's ranking, with some to spare, which the
// caller must not change. Callers that overlap share one read.
func (b *Boards) Head(ctx context.Context, sh *shop.Shop, f *formula.Formula, day calendar.Date) (*engine.Head, error) {
	if !b.redis.Usable() {
		return nil, ErrUnavailable
	}
	board := b.board(sh, f, day)
	want := engine.WithSpare(f.Depth)
	return b.reads.Do(ctx, board.key, func(ctx context.Context) (*engine.Head, error) {
		head := &engine.Head{Terms: f.Terms, Divisor: f.Divisor}
		return head, board.read(ctx, want, nil, func(q *dbgen.Queries, reply []string) (err error) {
			head.Entries, err = board.confirm(ctx, q, reply)
			head.Truncated = len(head.Entries) == want
			return err
		})
	})
}

// Ranks returns the rank of each product on the day, at any depth, or 0 if it is not listed.
func (b *Boards) Ranks(ctx context.Context, sh *shop.Shop, f *formula.Formula, day calendar.Date, ids []string) ([]int, error) {
	if !b.redis.Usable() {
		return nil, ErrUnavailable
	}
	ranks := make([]int, len(ids))
	return ranks, b.board(sh, f, day).read(ctx, 0, ids, func(_ *dbgen.Queries, reply []string) error {
		for i, text := range reply {
			place, err := strconv.Atoi(text)
			if err != nil {
				return err
			}
			ranks[i] = place + 1
		}
		return nil
	})
}

// read brings the board up to date and calls use. If the board is missing or wrong, it starts a build in the background
// and returns ErrUnavailable, so that the caller asks PostgreSQL and does not wait.
func (b *board) read(ctx context.Context, top int, ranksOf []string, use func(*dbgen.Queries, []string) error) error {
	err := b.catchUp(ctx, top, ranksOf, use)
	switch {
	case errors.Is(err, errDrifted):
		b.buildSoon(true)
	case errors.Is(err, errNoBoard):
		b.buildSoon(false)
	case !errors.Is(err, errMoved):
		return err
	}
	return ErrUnavailable
}

// catchUp brings the board to a new snapshot. It calls use with that snapshot's queries and with Redis's reply: the
// first top members and their scores, then the ranks of ranksOf.
func (b *board) catchUp(ctx context.Context, top int, ranksOf []string, use func(*dbgen.Queries, []string) error) (err error) {
	for range readAttempts {
		err = b.tryCatchUp(ctx, top, ranksOf, use)
		if !errors.Is(err, errMoved) {
			break
		}
	}
	return err
}

func (b *board) tryCatchUp(ctx context.Context, top int, ranksOf []string, use func(*dbgen.Queries, []string) error) error {
	// The stamp is read first, so the snapshot that is taken next is at least as new as the board.
	stored, was, err := b.peek(ctx)
	if err != nil {
		return err
	}
	return b.db.Snapshot(ctx, b.shop.ID, func(tx postgres.Tx) error {
		now, err := tx.SnapshotNow(ctx)
		if err != nil {
			return err
		}
		age := now.TakenAt.Sub(was.TakenAt)
		if now.Life != was.Life || age > lifetime {
			return errNoBoard
		}
		keys, err := b.changedSince(ctx, tx.Queries, was)
		if err != nil {
			return err
		}
		changes, err := b.changesOf(ctx, tx.Queries, keys)
		if err != nil {
			return err
		}
		next := stored
		if len(changes) > 0 || age > restampAfter {
			next = stamp(now).String()
		}
		reply, err := b.advance(ctx, stored, next, changes, top, ranksOf)
		if err != nil {
			return err
		}
		return use(tx.Queries, reply)
	})
}

// confirm reads the figures of the board's first entries from PostgreSQL. It returns errDrifted if one of them is
// hidden, is not listed, or has another score there.
func (b *board) confirm(ctx context.Context, q *dbgen.Queries, membersAndScores []string) ([]engine.Entry, error) {
	var ids []string
	for pair := range slices.Chunk(membersAndScores, 2) {
		ids = append(ids, pair[0])
	}
	products, err := q.ProductsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	var keys []int32
	keyOf := make(map[string]int32, len(products))
	for _, p := range products {
		if !p.Hidden {
			keys = append(keys, p.Key)
			keyOf[p.ID] = p.Key
		}
	}
	byKey, err := b.entriesOf(ctx, q, keys)
	if err != nil {
		return nil, err
	}
	entries := make([]engine.Entry, len(ids))
	for i, id := range ids {
		key, visible := keyOf[id]
		entry, listed := byKey[key]
		if stored, _ := strconv.ParseFloat(membersAndScores[2*i+1], 64); !visible || !listed || -stored != entry.Score {
			return nil, errDrifted
		}
		entries[i] = entry
	}
	return entries, nil
}
