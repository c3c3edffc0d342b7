package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/shop"
)

type (
	eventIDsExpire struct{}
	recentTidy     struct{}
	buyersBackfill struct{}
)

func (eventIDsExpire) Kind() string { return "event_ids_expire" }
func (recentTidy) Kind() string     { return "recent_tidy" }
func (buyersBackfill) Kind() string { return "buyers_backfill" }

// AddActivity adds the jobs that look after what events leave behind.
func (s *Set) AddActivity(events *activity.Service) {
	chore[eventIDsExpire](s, 5*time.Minute, events.ExpireIDs)
	chore[recentTidy](s, 5*time.Minute, events.TidyRecent)
	chore[buyersBackfill](s, time.Minute, func(ctx context.Context, sh *shop.Shop) error {
		// A long history takes many rounds, so running out of time is no failure.
		if err := events.Backfill(ctx, sh); !errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return err
		}
		return nil
	})
}
