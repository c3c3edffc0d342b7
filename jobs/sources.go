package jobs

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// sourceWorkers mostly wait for stores. A source occupies one at most.
const sourceWorkers = 32

type sourcesSweep struct{}

func (sourcesSweep) Kind() string { return "sources_sweep" }

// AddSources adds the job that takes a turn at a source, and the one that finds the sources that are due.
// A turn that has read a store's history ends with afterHistory.
func (s *Set) AddSources(sources *source.Service, afterHistory func(context.Context, *shop.Shop) error) {
	addTask(s, task[source.WorkArgs]{timeout: source.TurnTimeout, work: func(ctx context.Context, args source.WorkArgs) error {
		return s.inShop(ctx, args.ShopID, func(sh *shop.Shop) error {
			if out, err := sources.Work(ctx, sh, args.SourceID); err != nil || !out.HistoryRead {
				return err
			}
			return afterHistory(ctx, sh)
		})
	}})
	s.queue(source.Queue, sourceWorkers)
	chore[sourcesSweep](s, sources.Settings.SweepInterval(), sources.Sweep)
}
