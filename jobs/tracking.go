package jobs

import (
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/tracking"
)

type visitorsExpire struct{}

func (visitorsExpire) Kind() string { return "visitors_expire" }

// AddTracking adds the job that forgets the visitors of past days.
func (s *Set) AddTracking(visits *tracking.Service) {
	chore[visitorsExpire](s, 15*time.Minute, visits.Expire)
}
