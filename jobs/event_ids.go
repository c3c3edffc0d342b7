package jobs

import (
	"time"

	"github.com/shelfrank/shelfrank/internal/activity"
)

type eventIDsExpire struct{}

func (eventIDsExpire) Kind() string { return "event_ids_expire" }

// AddActivity adds the job that forgets old event IDs.
func (s *Set) AddActivity(events *activity.Service) {
	chore[eventIDsExpire](s, 5*time.Minute, events.ExpireIDs)
}
