package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	floodClients, floodAliases = 64, 30
	floodTime                  = 10 * time.Second
	importedProducts           = 300_000
	// neighbourMemory is the most that the server may take, in MB.
	neighbourMemory = 300
)

// neighbours times a small shop while a large one on the same server does its worst.
func neighbours(ctx context.Context, l *lab) error {
	// This shop's catalog grows, so no other workload shares it.
	s, err := l.ownSample(ctx, "neighbours", large)
	if err != nil {
		return err
	}
	small, err := newSmallShop(ctx, s)
	if err != nil {
		return err
	}
	small.server, err = s.serveReady(ctx)
	if err != nil {
		return err
	}
	quiet, err := small.during(ctx, func(context.Context) error { time.Sleep(roundTime); return nil })
	if err != nil {
		return err
	}
	reportTime("the small shop's write, when quiet", quiet.writes)
	reportTime("its read", quiet.reads)
	for _, disturbance := range []func(context.Context, *process) error{s.floodWithLists, s.importBesideEvents} {
		disturbed, err := small.during(ctx, func(ctx context.Context) error { return disturbance(ctx, small.server) })
		if err != nil {
			return err
		}
		reportTime("the small shop's write meanwhile", disturbed.writes, small.server.memory())
		reportTime("its read", disturbed.reads)
		atMost("its worst write, to the quiet median", ratio(slices.Max(disturbed.writes), quiet.writes.median()), 100)
		atMost("its worst read, to the quiet median", ratio(slices.Max(disturbed.reads), quiet.reads.median()), 100)
	}
	small.server.reportMemory(neighbourMemory)
	return nil
}

// smallShop is the neighbour. It has one product, and sells one at a time.
type smallShop struct {
	server *process
	key    string
	sold   int
}

func newSmallShop(ctx context.Context, s *sample) (*smallShop, error) {
	sh, err := s.app.Shops.Create(ctx, "bench", shop.Spec{Slug: "small", TimeZone: noonZone(), Currency: "USD", WeekStart: time.Monday})
	if err != nil {
		return nil, err
	}
	key, err := s.app.Shops.CreateKey(ctx, sh, "bench", shop.Backend, "")
	return &smallShop{key: key}, err
}

type latencies struct{ writes, reads times }

// during sells and reads in turn until work returns. Each read must show every sale so far.
func (n *smallShop) during(ctx context.Context, work func(context.Context) error) (took latencies, err error) {
	var done atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { defer done.Store(true); return work(ctx) })
	group.Go(func() (err error) {
		for ; err == nil && !done.Load(); time.Sleep(20 * time.Millisecond) {
			err = errors.Join(timed(&took.writes, func() error { return n.sell(ctx) }), timed(&took.reads, func() error { return n.read(ctx) }))
		}
		return err
	})
	err = group.Wait()
	return took, err
}

func (n *smallShop) sell(ctx context.Context) error {
	n.sold++
	_, err := n.server.post(ctx, n.key, eventsRequest([]event{{ID: fmt.Sprint(n.sold), Type: "ORDER", ProductID: "mug", Quantity: 1, Amount: "1"}}))
	return err
}

// read asks for today's list, and for a list on demand that no cache can hold yet.
func (n *smallShop) read(ctx context.Context) error {
	from := time.Now().AddDate(0, 0, -2-n.sold).Format(time.DateOnly)
	answer, err := n.server.post(ctx, n.key, graphQL(`query($from: Date!) { rankings { totalCount }
		rankingsRange(from: $from, to: "2999-01-01") { entries { signals { units } } } }`, variables{"from": from}))
	if err == nil && !bytes.Contains(answer, fmt.Appendf(nil, `{"units":%d}`, n.sold)) {
		return fmt.Errorf("the small shop has sold %d, and reads %s", n.sold, answer)
	}
	return err
}

// floodWithLists has the public key ask for lists that differ all the time, without a pause, and
// then hang up. The server must fall idle soon after.
func (s *sample) floodWithLists(ctx context.Context, server *process) error {
	floodCtx, hangUp := context.WithTimeout(ctx, floodTime)
	defer hangUp()
	var asked, answered, refused atomic.Int64
	var group errgroup.Group
	for range floodClients {
		group.Go(func() error {
			for {
				var query strings.Builder
				for alias := range floodAliases {
					n := int(asked.Add(1))
					date := time.Now().AddDate(0, 0, -1-n/1000%20).Format(time.DateOnly)
					fmt.Fprintf(&query, `a%d: rankings(period: MONTHLY, date: %q, categoryId: "c%d", size: 1) { entries { rank } } `, alias, date, n%1000)
				}
				switch answer, err := server.post(floodCtx, s.storefront, graphQL("{"+query.String()+"}", nil)); {
				case floodCtx.Err() != nil:
					return nil
				case err == nil:
					answered.Add(1)
				case bytes.Contains(answer, []byte(`"BUSY"`)):
					refused.Add(1)
				default:
					return err
				}
			}
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	left := time.Now()
	err := s.await(ctx, `NOT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
		AND query LIKE '-- name: MetricsOfKeys%' AND state <> 'idle')`)
	report(fmt.Sprintf("%d clients ask for %d category lists each, for %s", floodClients, floodAliases, floodTime), "",
		fmt.Sprintf("%d answered, %d told to retry", answered.Load(), refused.Load()), "work ended "+short(time.Since(left))+" after they left")
	return err
}

// importBesideEvents imports a large catalog while many clients send events for unknown products.
func (s *sample) importBesideEvents(ctx context.Context, server *process) error {
	file := bytes.NewBufferString("Product ID,Name,Price,Brand,Category\n")
	for n := range importedProducts {
		fmt.Fprintf(file, "new%07d,Imported product number %d,9.50,Brand %d,Category %d\n", n, n, n%5000, n%1000)
	}
	path := filepath.Join(s.dir, "catalog.csv")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		return err
	}
	var done atomic.Bool
	var took times
	sends := make([]times, 32)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer done.Store(true)
		return timed(&took, func() error {
			_, err := s.command(ctx, append(slices.Clone(s.environ), "SHELFRANK_MEMORY_MB=1000"), "import", "--shop", s.shop.Slug, path)
			return err
		})
	})
	for i := range sends {
		group.Go(func() (err error) {
			for n := 0; err == nil && !done.Load(); n++ {
				id := fmt.Sprintf("unknown-%d-%d", i, n)
				err = timed(&sends[i], func() error { return s.record(ctx, server, []event{{ID: id, Type: "VIEW", ProductID: id}}) })
				time.Sleep(250 * time.Millisecond)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	report(fmt.Sprintf("the large shop imports %d products", importedProducts), short(took[0]))
	reportTime("its own events for new products meanwhile", slices.Concat(sends...))
	return nil
}
