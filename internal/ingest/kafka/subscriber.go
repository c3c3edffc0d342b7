// Package kafka feeds shops' events from Kafka topics to the code behind eventsRecord.
//
// An offset is committed only after its message is in PostgreSQL, as an event or as a rejected message. Both are
// idempotent, so a crash or a rebalance can make a message arrive twice, but never count twice. PostgreSQL also records
// which offsets it holds, since Kafka forgets those of a group that is idle.
package kafka

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/plugin/kslog"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	commitInterval = time.Second
	// leaveTime is how long the last commit and leaving the group may take at shutdown.
	leaveTime = 5 * time.Second
	// fetchBytes bounds what one shop's consumer buffers from one broker, before decompression.
	fetchBytes = 4 << 20
)

// Options are what the consumer needs.
type Options struct {
	Settings   Settings
	Shops      *shop.Service
	Activity   *activity.Service
	Rejections *Rejections
	Log        *slog.Logger
	Metrics    prometheus.Registerer
}

// Subscriber consumes the topics of its settings.
type Subscriber struct {
	o          Options
	topics     map[string][]string
	connection []kgo.Opt
	messages   *prometheus.CounterVec
	failures   *prometheus.CounterVec
}

// NewSubscriber checks the settings, and does not connect.
func NewSubscriber(o Options) (s *Subscriber, err error) {
	s = &Subscriber{o: o}
	s.topics, err = o.Settings.topicsByShop()
	if err != nil {
		return nil, err
	}
	s.connection, err = o.Settings.connection()
	if err != nil {
		return nil, err
	}
	s.messages = promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_kafka_messages_total", Help: "Kafka messages, by whether they were accepted, duplicates or rejected.",
	}, []string{"shop", "result"})
	s.failures = promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_kafka_failures_total", Help: "Failures to connect to a broker, fetch from it, or store a batch. Each is tried again.",
	}, []string{"shop", "stage"})
	return s, nil
}

// Run consumes until ctx ends. Each shop has a member of the group to itself, so one that is
// missing or busy holds up no other.
func (s *Subscriber) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for slug, topics := range s.topics {
		group.Go(func() error { return s.runShop(ctx, slug, topics) })
	}
	return group.Wait()
}

func (s *Subscriber) runShop(ctx context.Context, slug string, topics []string) error {
	labels := prometheus.Labels{"shop": slug}
	c := &consumer{
		Options: s.o, slug: slug, log: s.o.Log.With("source", "kafka", "shop", slug),
		messages: s.messages.MustCurryWith(labels), failures: s.failures.MustCurryWith(labels), reached: map[partition]int64{},
	}
	// The client outlives ctx, to commit what is stored and hand its partitions over.
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	client, err := kgo.NewClient(slices.Concat(s.connection, []kgo.Opt{
		kgo.WithContext(life), kgo.WithLogger(warnings{kslog.New(c.log)}), kgo.WithHooks(c),
		kgo.ConsumerGroup(s.o.Settings.Group), kgo.ConsumeTopics(topics...),
		kgo.AutoCommitMarks(), kgo.AutoCommitInterval(commitInterval),
		// An order in a transaction that its producer aborted never happened.
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		kgo.FetchMaxBytes(fetchBytes),
		// Otherwise a misspelt topic would look like a quiet one.
		kgo.KeepRetryableFetchErrors(),
	})...)
	if err != nil {
		return err
	}
	c.consume(ctx, client)
	defer time.AfterFunc(leaveTime, end).Stop()
	client.Close()
	return nil
}

// warnings limits the client's log to warnings and errors.
type warnings struct{ kgo.Logger }

func (warnings) Level() kgo.LogLevel { return kgo.LogLevelWarn }
