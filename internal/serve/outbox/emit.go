package outbox

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Topic is a kind of change that a webhook can subscribe to.
type Topic string

// The topics.
const (
	RankingsPublished Topic = "RANKINGS_PUBLISHED"
	RankingRunFailed  Topic = "RANKING_RUN_FAILED"
	PreviewCompleted  Topic = "PREVIEW_COMPLETED"
	PreviewFailed     Topic = "PREVIEW_FAILED"
)

var topics = []Topic{RankingsPublished, RankingRunFailed, PreviewCompleted, PreviewFailed}

const (
	// maxData keeps a payload under the 20 kB that Standard Webhooks advises.
	maxData = 16 << 10
)

// Emit writes an event and its job for each webhook that subscribes to the topic, in the
// transaction of the change. Data must encode as a JSON object of bounded size, so pass text of
// unknown length through Clip. The shop's slug is added to it as "shop".
func (s *Service) Emit(ctx context.Context, tx postgres.Tx, shopID int32, topic Topic, data any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	if encoded[0] != '{' || len(encoded) > maxData {
		return fmt.Errorf("the data of %s must be an object of at most %d bytes", topic, maxData)
	}
	webhookIDs, err := tx.OutboxEmit(ctx, dbgen.OutboxEmitParams{
		Topic: string(topic), Timestamp: time.Now().UTC().Format("2006-01-02T15:04:05.000Z07:00"), Data: encoded,
	})
	if err != nil {
		return err
	}
	return s.wake(ctx, tx, shopID, webhookIDs...)
}

// Emitter returns Emit for one topic, for a package such as derive/run that may not import this one.
func (s *Service) Emitter(topic Topic) func(ctx context.Context, tx postgres.Tx, shopID int32, data any) error {
	return func(ctx context.Context, tx postgres.Tx, shopID int32, data any) error {
		return s.Emit(ctx, tx, shopID, topic, data)
	}
}
