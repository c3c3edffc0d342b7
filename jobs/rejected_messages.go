package jobs

import (
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/kafka"
)

type rejectedMessagesPurge struct{}

func (rejectedMessagesPurge) Kind() string { return "rejected_messages_purge" }

// AddRejections adds the job that removes old rejected messages.
func (s *Set) AddRejections(rejections *kafka.Rejections) {
	chore[rejectedMessagesPurge](s, time.Hour, rejections.Purge)
}
