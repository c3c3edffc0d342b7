package jobs

import (
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
)

type (
	eventIDsExpire struct{}
	recentTidy     struct{}
)

func (eventIDsExpire) Kind() string { return "event_ids_expire" }
func (recentTidy) Kind() string     { return "recent_tidy" }

// AddActivity adds the periodic upkeep of stored events, such as expiring their IDs.
func (s *Set) AddActivity(events *activity.Service) {
	chore[eventIDsExpire](s, 5*time.Minute, events.ExpireIDs)
	chore[recentTidy](s, 5*time.Minute, events.Tidy)
}
