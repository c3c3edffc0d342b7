package ranking_test

import (
	"context"
	"testing"

	"github.com/shelfrank/shelfrank/internal/derive/run"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const unfinishedQueues = "SELECT string_agg(DISTINCT queue, ' ') FROM river_job WHERE finalized_at IS NULL"

func TestAnInterruptedCommandHandsItsJobsToTheServers(t *testing.T) {
	env, s := setUp(t, "SHELFRANK_PARTITIONS=1")
	sellDaily(s, 3)
	Must(t, env.DB.AsOwner(t.Context(), s.ID, func(tx postgres.Tx) error {
		// This keeps the command's partition from finishing.
		_, err := tx.Exec(t.Context(), "LOCK metric_sums")
		Must(t, err)
		ctx, interrupt := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- env.WorkOff(ctx, s.Shop) }()
		Eventually(t, "the job runs", func() bool { return s.Select("SELECT count(*) FROM river_job WHERE state = 'running'") == "1" })
		interrupt()
		Equal(t, <-ended != nil, true)
		return nil
	}))
	Equal(t, s.Select(unfinishedQueues), run.BacklogQueue)
}

func TestServersAdoptTheJobsOfAKilledCommand(t *testing.T) {
	env, s := setUp(t, "SHELFRANK_PARTITIONS=1")
	sellDaily(s, 3)
	own, queue := env.Runs.ForCommand(s.Shop, nil)
	Must(t, own.Refresh(t.Context(), s.Shop))
	Must(t, env.Runs.AdoptAbandoned(t.Context()))
	Equal(t, s.Select(unfinishedQueues), queue)
	s.Exec("UPDATE river_job SET created_at = created_at - interval '1 minute'")
	Must(t, env.Runs.AdoptAbandoned(t.Context()))
	Equal(t, s.Select(unfinishedQueues), run.BacklogQueue)
}

func TestACommandStartsAWorkerOnlyForARunThatHasJobs(t *testing.T) {
	t.Parallel()
	for partitions, queues := range map[string]string{"0": "0", "1": "1"} {
		t.Run("partitions "+partitions, func(t *testing.T) {
			_, s := setUp(t, "SHELFRANK_PARTITIONS="+partitions)
			s.Record(Order("mug", today, 1, "4"))
			s.Refresh()
			Equal(t, s.Select("SELECT state FROM ranking_runs"), "COMPLETED")
			// River records each queue that a client begins to work.
			Equal(t, s.Select("SELECT count(*) FROM river_queue"), queues)
		})
	}
}
