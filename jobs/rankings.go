package jobs

import (
	"runtime"
	"time"

	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/ranking"
	"github.com/shelfrank/shelfrank/internal/ranking/board"
	"github.com/shelfrank/shelfrank/internal/ranking/run"
)

type (
	rankingRefresh struct{}
	rankingRevive  struct{}
	rankingPurge   struct{}
	boardCheck     struct{}
)

func (rankingRefresh) Kind() string { return "ranking_refresh" }
func (rankingRevive) Kind() string  { return "ranking_revive" }
func (rankingPurge) Kind() string   { return "ranking_purge" }
func (boardCheck) Kind() string     { return "board_check" }

// AddRankings adds the jobs of ranking runs, and the schedule that starts and looks after them.
func (s *Set) AddRankings(runs *run.Service, rankings *ranking.Service, refreshInterval time.Duration) {
	s.AddRuns(runs, run.RefreshQueue, run.BacklogQueue)
	chore[rankingRefresh](s, refreshInterval, runs.Refresh)
	chore[rankingRevive](s, run.StallTime/3, runs.Revive)
	chore[rankingPurge](s, 5*time.Minute, runs.Purge)
	chore[boardCheck](s, board.CheckInterval, rankings.CheckBoards)
}

// AddRuns adds just the jobs of ranking runs, on the queues.
func (s *Set) AddRuns(runs *run.Service, queues ...string) {
	river.AddWorker(s.workers, &partitionWorker{stepWorker[run.PartitionArgs]{runs: runs}})
	river.AddWorker(s.workers, &mergeWorker{stepWorker[run.MergeArgs]{runs: runs}})
	for _, queue := range queues {
		// A partition waits for PostgreSQL about half of its time.
		s.queue(queue, min(runtime.GOMAXPROCS(0)+2, 16))
	}
}
