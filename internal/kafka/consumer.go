package kafka

import (
	"context"
	"log/slog"
	"net"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/shelfrank/shelfrank/internal/activity"
)

const (
	batchSize = 2000
	// storeTimeout ends an attempt whose connection has gone silent.
	storeTimeout = 2 * time.Minute
	// The pause after a failure doubles from the first to the longest.
	firstPause, longestPause = 250 * time.Millisecond, 8 * time.Second
)

// consumer takes one shop's messages.
type consumer struct {
	Options
	slug               string
	log                *slog.Logger
	messages, failures *prometheus.CounterVec
}

// consume returns when ctx ends.
func (c *consumer) consume(ctx context.Context, client *kgo.Client) {
	for {
		fetches := client.PollRecords(ctx, batchSize)
		if ctx.Err() != nil {
			return
		}
		fetches.EachError(func(topic string, partition int32, err error) {
			c.failures.WithLabelValues("fetch").Inc()
			c.log.WarnContext(ctx, "fetching from Kafka failed", "topic", topic, "partition", partition, "error", err)
		})
		records := fetches.Records()
		if len(records) == 0 {
			sleep(ctx, firstPause)
		} else if c.persist(ctx, records) {
			client.MarkCommitRecords(records...)
		}
	}
}

// persist tries until the records are stored, or reports false when ctx ends. Meanwhile the client
// keeps its place in the group, and the backlog stays in Kafka.
func (c *consumer) persist(ctx context.Context, records []*kgo.Record) bool {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := c.store(ctx, records)
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		c.failures.WithLabelValues("store").Inc()
		c.log.WarnContext(ctx, "storing Kafka messages failed; they wait", "messages", len(records), "retry_in", pause, "error", err)
		sleep(ctx, pause)
	}
}

func (c *consumer) store(ctx context.Context, records []*kgo.Record) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	sh, err := c.Shops.BySlug(ctx, c.slug)
	if err != nil {
		return err
	}
	var events []*activity.Input
	var origins []*kgo.Record
	var rejected []rejection
	for _, record := range records {
		if event, err := decode(record); err != nil {
			rejected = append(rejected, rejection{record, event.MemberID, err})
		} else {
			events, origins = append(events, event), append(origins, record)
		}
	}
	result, err := c.Activity.Record(ctx, sh, events)
	if err != nil {
		return err
	}
	for _, refusal := range result.Refused {
		rejected = append(rejected, rejection{origins[*refusal.Index], events[*refusal.Index].MemberID, refusal})
	}
	if err := c.Rejections.add(ctx, sh, rejected); err != nil {
		return err
	}
	c.messages.WithLabelValues("accepted").Add(float64(result.Accepted))
	c.messages.WithLabelValues("duplicate").Add(float64(result.Duplicates))
	c.messages.WithLabelValues("rejected").Add(float64(len(rejected)))
	return nil
}

// OnBrokerConnect implements kgo.HookBrokerConnect. The client logs the cause itself.
func (c *consumer) OnBrokerConnect(_ kgo.BrokerMetadata, _ time.Duration, _ net.Conn, err error) {
	if err != nil {
		c.failures.WithLabelValues("connect").Inc()
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
