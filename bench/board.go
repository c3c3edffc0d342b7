package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/platform/memo"
)

// The stream of events under which today's list is read: 1,000 a second.
const (
	streamBatch    = 100
	streamInterval = 100 * time.Millisecond
)

// board reads today's list under a stream of events, from a server with Redis and from one without.
func board(ctx context.Context, l *lab) error {
	s, err := l.sample(ctx, large)
	if err != nil {
		return err
	}
	with, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	// No Redis answers on a socket that does not exist.
	without, err := s.listen(ctx, "SHELFRANK_LISTEN", append(slices.Clone(s.environ), "SHELFRANK_REDIS_URL=unix://"+s.dir+"/no-redis"), s.binary, "serve", "--only", "api")
	if err != nil {
		return err
	}
	stream := newEvents(s, "board")
	for _, c := range []struct{ name, query string }{
		{"today's list", `{ rankings { entries { rank product { id } } } }`},
		{"a product's rank today", `{ product(id: "p0050000") { rank } }`},
	} {
		var reads [2]times
		for range l.rounds {
			for i, server := range []*process{with, without} {
				if err := s.readUnderEvents(ctx, server, stream, c.query, &reads[i]); err != nil {
					return err
				}
			}
		}
		reportTime(c.name+", with Redis", reads[0], with.memory())
		reportTime("without", reads[1], without.memory())
		report("how much faster with Redis", fmt.Sprintf("%.1f×", ratio(reads[1].median(), reads[0].median())))
	}
	ours, err := s.list(ctx, with, "period: DAILY")
	theirs, otherErr := s.list(ctx, without, "period: DAILY")
	if err := errors.Join(err, otherErr); err != nil {
		return err
	}
	return errors.Join(ours.same(theirs), s.checkLists(ctx, with))
}

// readUnderEvents times reads for a round. They are just far enough apart that no cache of the
// process answers, which is how often a busy storefront makes the server work.
func (s *sample) readUnderEvents(ctx context.Context, server *process, stream *events, query string, into *times) error {
	var done atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		for ; err == nil && !done.Load(); time.Sleep(streamInterval) {
			err = s.recordForBoth(ctx, server, stream.next(streamBatch))
		}
		return err
	})
	group.Go(func() error {
		defer done.Store(true)
		// The first read catches up with what the other server was sent, and is not counted.
		var took times
		for range 7 {
			if err := timed(&took, func() error { _, err := server.post(ctx, s.storefront, graphQL(query, nil)); return err }); err != nil {
				return err
			}
			time.Sleep(memo.Brief + 50*time.Millisecond)
		}
		*into = append(*into, took[1:]...)
		return nil
	})
	return group.Wait()
}
