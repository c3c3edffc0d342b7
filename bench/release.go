package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// besideFirstRelease gives this program and v0.1.0, which counts no buyers, the same file and the same events. They take
// turns at a refresh after every product sold once more, and at rebuilding one date.
func besideFirstRelease(ctx context.Context, l *lab) error {
	if _, err := os.Stat(l.released); err != nil {
		return fmt.Errorf("make bench builds the first release; or see -released: %w", err)
	}
	zone, err := time.LoadLocation(noonZone())
	if err != nil {
		return err
	}
	file := filepath.Join(l.dir, "rows.csv")
	if err := writeRows(file, large, time.Now().In(zone), l.seed); err != nil {
		return err
	}
	defer os.Remove(file)
	sides := [2]*side{{binary: l.binary}, {binary: l.released}}
	for i, s := range sides {
		log.Printf("  (importing %d products × %d days into %s)", large.products, large.days, s.binary)
		if err := s.open(ctx, l, fmt.Sprint("release_", i), zone, file); err != nil {
			return err
		}
	}
	for round := -1; round < l.rounds; round++ {
		var lists [2]list
		for i, s := range sides {
			if round == 0 {
				s.refreshes, s.rebuilds = nil, nil
			}
			lists[i], err = s.round(ctx, round)
			if err != nil {
				return err
			}
		}
		if err := lists[0].same(lists[1]); err != nil {
			return err
		}
	}
	ours, theirs := sides[0], sides[1]
	reportTime("a refresh", ours.refreshes, ours.server.memory())
	reportTime("v0.1.0's", theirs.refreshes, theirs.server.memory())
	atMost("of its time", ratio(ours.refreshes.median(), theirs.refreshes.median()), 1)
	reportTime("rebuilding one date", ours.rebuilds)
	reportTime("v0.1.0's", theirs.rebuilds)
	atMost("of its time", ratio(ours.rebuilds.median(), theirs.rebuilds.median()), 1)
	return nil
}

// writeRows writes a sale of each product on each day, with no order IDs.
func writeRows(path string, sz size, now time.Time, seed uint64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	random := rand.New(rand.NewPCG(seed, 0))
	_, _ = out.WriteString("SKU,Quantity,Unit price,Date\n") // Flush reports any error.
	for age := sz.days - 1; age >= 0; age-- {
		date := now.AddDate(0, 0, -age).Format(time.DateOnly)
		for n := range sz.products {
			_, _ = fmt.Fprintf(out, "p%07d,%d,%d.%02d,%s 01:00\n", n, 1+random.IntN(9), 1+n*7919%97, n%100, date)
		}
	}
	return errors.Join(out.Flush(), file.Close())
}

// side is one of the two programs, with a database that only it has opened.
type side struct {
	*sample
	binary              string
	server              *process
	refreshes, rebuilds times
}

func (s *side) open(ctx context.Context, l *lab, database string, zone *time.Location, file string) (err error) {
	s.sample = &sample{lab: l, size: large, today: time.Now().In(zone).Format(time.DateOnly)}
	var address string
	s.environ, address, err = l.database(ctx, database)
	if err != nil {
		return err
	}
	var last *process
	for _, args := range [][]string{
		{"shop", "create", "bench", "--time-zone", zone.String(), "--currency", "USD"},
		{"import", "--shop", "bench", file},
		{"key", "create", "--shop", "bench", "--role", "admin"},
	} {
		last, err = l.commandOf(ctx, s.environ, s.binary, args...)
		if err != nil {
			return err
		}
	}
	s.admin = strings.TrimSpace(last.stdout.String())
	s.backend = s.admin
	if err := errors.Join(s.connect(ctx, address, 1), s.exec(ctx, "VACUUM ANALYZE")); err != nil {
		return err
	}
	s.server, err = l.listen(ctx, "SHELFRANK_LISTEN", s.environ, s.binary, "serve")
	return err
}

func (s *side) round(ctx context.Context, round int) (lists list, err error) {
	events := make([]event, s.products)
	for n := range events {
		events[n] = event{ID: fmt.Sprint(round, "-", n), Type: "ORDER", ProductID: fmt.Sprintf("p%07d", n), Quantity: 1, Amount: fmt.Sprint(1 + n*7919%97)}
	}
	for batch := range slices.Chunk(events, 5000) {
		if err := s.record(ctx, s.server, batch); err != nil {
			return nil, err
		}
	}
	if err := s.exec(ctx, "VACUUM"); err != nil {
		return nil, err
	}
	err = timed(&s.refreshes, func() error {
		if err := s.publish(ctx); err != nil {
			return err
		}
		lists, err = s.bothLists(ctx, s.server, "revenue", s.today)
		return err
	})
	if err != nil {
		return nil, err
	}
	return lists, timed(&s.rebuilds, func() error { return errors.Join(s.rebuild(ctx, s.server, s.today, s.today), s.published(ctx)) })
}
