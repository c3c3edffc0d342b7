package jobs

import (
	"context"
	"runtime"
	"time"

	"github.com/shelfrank/shelfrank/internal/derive/board"
	"github.com/shelfrank/shelfrank/internal/derive/run"
	"github.com/shelfrank/shelfrank/internal/platform/backoff"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
)

type (
	rankingRefresh struct{}
	rankingRevive  struct{}
	rankingPurge   struct{}
	rankingAdopt   struct{}
	boardCheck     struct{}
)

func (rankingRefresh) Kind() string { return "ranking_refresh" }
func (rankingRevive) Kind() string  { return "ranking_revive" }
func (rankingPurge) Kind() string   { return "ranking_purge" }
func (rankingAdopt) Kind() string   { return "ranking_adopt" }
func (boardCheck) Kind() string     { return "board_check" }

// AddRankings adds the jobs of ranking runs, and the schedule that starts and looks after them.
func (s *Set) AddRankings(runs *run.Service, rankings *ranking.Service, refreshInterval time.Duration) {
	s.AddRuns(runs, run.RefreshQueue, run.BacklogQueue)
	chore[rankingRefresh](s, refreshInterval, runs.Refresh)
	chore[rankingRevive](s, run.StallTime/3, runs.Revive)
	chore[rankingPurge](s, 5*time.Minute, runs.Purge)
	periodically[rankingAdopt](s, time.Minute, runs.AdoptAbandoned)
	chore[boardCheck](s, board.CheckInterval, rankings.CheckBoards)
}

const stepTimeout = 10 * time.Minute

// stepBackoff's waits are all under 5 seconds. River makes such a retry available by itself, while a later one needs
// the leader's scheduler, which a command working alone does not run.
var stepBackoff = backoff.Schedule{250 * time.Millisecond, 500 * time.Millisecond, time.Second, 2 * time.Second, 4 * time.Second}

// AddRuns adds just the jobs of ranking runs, on the queues.
func (s *Set) AddRuns(runs *run.Service, queues ...string) {
	addTask(s, task[run.PartitionArgs]{
		timeout: stepTimeout, backoff: stepBackoff, work: runs.Partition,
		giveUp: func(ctx context.Context, args run.PartitionArgs, cause error) error {
			return runs.Fail(ctx, args.StepRef, cause)
		},
	})
	addTask(s, task[run.MergeArgs]{
		timeout: stepTimeout, backoff: stepBackoff,
		work: func(ctx context.Context, args run.MergeArgs) error { return runs.Merge(ctx, args.StepRef) },
		giveUp: func(ctx context.Context, args run.MergeArgs, cause error) error {
			return runs.Fail(ctx, args.StepRef, cause)
		},
	})
	for _, queue := range queues {
		// A partition waits for PostgreSQL about half of its time.
		s.queue(queue, min(runtime.GOMAXPROCS(0)+2, 16))
	}
}
