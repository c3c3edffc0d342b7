package kafka

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

const (
	batchSize = 2000
	// storeTimeout ends an attempt whose connection has gone silent.
	storeTimeout = 2 * time.Minute
	// finishTime is how long a batch under way may go on at shutdown, so that its work is rarely done twice.
	finishTime = time.Second
	// rejoinInterval spaces out the rebalances that rejoining causes. A broker also briefly denies a topic that is just new.
	rejoinInterval = 5 * time.Second
	// The pause after a failure doubles from the first to the longest.
	firstPause, longestPause = 250 * time.Millisecond, 8 * time.Second
)

// consumer takes one shop's messages.
type consumer struct {
	Options
	slug               string
	log                *slog.Logger
	messages, failures *prometheus.CounterVec
	// reached is the offset after the last message that this consumer has stored from each partition.
	reached map[partition]int64
	// rejoined is when the client last began a topic afresh.
	rejoined time.Time
}

// consume returns when ctx ends.
func (c *consumer) consume(ctx context.Context, client *kgo.Client) {
	for {
		fetches := client.PollRecords(ctx, batchSize)
		if ctx.Err() != nil {
			return
		}
		var remade []string
		fetches.EachError(func(topic string, partition int32, err error) {
			if errors.Is(err, kerr.UnknownTopicID) && !slices.Contains(remade, topic) {
				remade = append(remade, topic)
			}
			c.failures.WithLabelValues("fetch").Inc()
			c.log.WarnContext(ctx, "fetching from Kafka failed", "topic", topic, "partition", partition, "error", err)
		})
		records := fetches.Records()
		if len(records) == 0 {
			sleep(ctx, firstPause)
		} else if c.persist(ctx, batchOf(fetches)) {
			client.MarkCommitRecords(records...)
		}
		c.rejoin(ctx, client, remade)
	}
}

// rejoin begins topics afresh whose IDs the broker no longer knows. A topic that is deleted and made again has a new ID,
// which the client never takes up by itself.
func (c *consumer) rejoin(ctx context.Context, client *kgo.Client, topics []string) {
	if len(topics) == 0 || time.Since(c.rejoined) < rejoinInterval {
		return
	}
	c.log.InfoContext(ctx, "subscribing again to Kafka topics that may have been made anew", "topics", topics)
	client.PurgeTopicsFromClient(topics...)
	client.AddConsumeTopics(topics...)
	c.rejoined = time.Now()
}

// persist tries until the batch is stored, or reports false when ctx ends. Meanwhile the client
// keeps its place in the group, and the backlog stays in Kafka.
func (c *consumer) persist(ctx context.Context, b batch) bool {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := c.store(ctx, b)
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		c.failures.WithLabelValues("store").Inc()
		c.log.WarnContext(ctx, "storing Kafka messages failed; they wait", "messages", len(b.records), "retry_in", pause, "error", err)
		sleep(ctx, pause)
	}
}

func (c *consumer) store(running context.Context, b batch) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(running), storeTimeout)
	defer cancel()
	defer context.AfterFunc(running, func() { time.AfterFunc(finishTime, cancel) })()
	sh, err := c.Shops.BySlug(ctx, c.slug)
	if err != nil {
		return err
	}
	stored, err := loadStored(ctx, c.Rejections.db.Shop(sh.ID), b)
	if err != nil {
		return err
	}
	replayed := 0
	var events []*activity.Input
	var origins []*kgo.Record
	var rejected []rejection
	for _, record := range b.records {
		if event, err := decode(record); err != nil {
			rejected = append(rejected, rejection{record, event.MemberID, err})
		} else if event.Type != activity.Order && event.Type != activity.Cancel && stored.has(b.partitionOf(record), record) {
			// This offset has been stored before. The ledger recognises a repeated order or cancellation by its ID for
			// good, but the IDs of views, carts and likes expire, so those are skipped here.
			replayed++
		} else {
			events = append(events, event)
			origins = append(origins, record)
		}
	}
	spans := b.spans(c.reached)
	result, err := c.Activity.RecordWith(ctx, sh, events, func(tx postgres.Tx, result activity.Result) error {
		all := slices.Clone(rejected)
		for _, refusal := range result.Refused {
			all = append(all, rejection{origins[*refusal.Index], events[*refusal.Index].MemberID, refusal})
		}
		if err := c.Rejections.add(ctx, tx, all); err != nil {
			return err
		}
		return stored.extend(ctx, tx, spans)
	})
	if err != nil {
		return err
	}
	for _, s := range spans {
		c.reached[s.partition] = s.next
	}
	c.messages.WithLabelValues("accepted").Add(float64(result.Accepted))
	c.messages.WithLabelValues("duplicate").Add(float64(result.Duplicates + replayed))
	c.messages.WithLabelValues("rejected").Add(float64(len(rejected) + len(result.Refused)))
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
