package kafka_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/kafka"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// fixture is a broker with two topics of two partitions, and a shop that nothing consumes for yet.
type fixture struct {
	*Shop
	env     *Env
	cluster *kfake.Cluster
	client  *kgo.Client
	metrics *prometheus.Registry
	t       *testing.T
}

func newFixture(t *testing.T) *fixture { return newFixtureWith(t, nil, nil) }

func newFixtureWith(t *testing.T, broker []kfake.Opt, producer []kgo.Opt) *fixture {
	t.Parallel()
	cluster, err := kfake.NewCluster(append(broker, kfake.NumBrokers(1), kfake.SeedTopics(2, "events", "others"))...)
	Must(t, err)
	t.Cleanup(cluster.Close)
	client, err := kgo.NewClient(append(producer, kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.DefaultProduceTopic("events"),
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(0))...)
	Must(t, err)
	t.Cleanup(client.Close)
	env := NewPart(t, app.API, "SHELFRANK_KAFKA_BROKERS="+strings.Join(cluster.ListenAddrs(), ","), "SHELFRANK_KAFKA_TOPICS=events=shop")
	return &fixture{Shop: env.Shop("shop"), env: env, cluster: cluster, client: client, t: t}
}

func (f *fixture) worker(settings ...string) *Env { return f.env.Another(app.Worker, settings...) }

// consumeAlone runs the source with no jobs beside it. Its counters go to f.metrics.
func (f *fixture) consumeAlone() (stop func()) {
	f.metrics = prometheus.NewRegistry()
	source, err := kafka.NewSubscriber(kafka.Options{
		Settings: f.env.Settings.Kafka, Shops: f.env.Shops, Activity: f.env.Activity, Rejections: f.env.Rejections, Log: f.env.Log, Metrics: f.metrics,
	})
	Must(f.t, err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- source.Run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		Must(f.t, <-ended)
	})
	f.t.Cleanup(stop)
	return stop
}

// closeDatabase ends the connections to the test's database, and refuses new ones until restore.
func (f *fixture) closeDatabase() (restore func()) {
	ctx := f.t.Context()
	config, err := pgx.ParseConfig(f.env.Settings.DatabaseURL)
	Must(f.t, err)
	name := config.Database
	// A database cannot be closed from within.
	elsewhere, err := pgx.Connect(ctx, Database(f.t))
	Must(f.t, err)
	f.t.Cleanup(func() { _ = elsewhere.Close(context.Background()) })
	exec := func(sql string, args ...any) {
		_, err := elsewhere.Exec(ctx, sql, args...)
		Must(f.t, err)
	}
	exec("ALTER DATABASE " + name + " ALLOW_CONNECTIONS false")
	exec("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1 AND usename = current_user", name)
	return func() {
		exec("ALTER DATABASE " + name + " ALLOW_CONNECTIONS true")
	}
}

func (f *fixture) units() int {
	n, err := strconv.Atoi(f.Select(units))
	Must(f.t, err)
	return n
}

func (f *fixture) produce(records ...*kgo.Record) {
	f.t.Helper()
	Must(f.t, f.client.ProduceSync(f.t.Context(), records...).FirstErr())
}

// orders returns messages for one unit each, spread over the partitions.
func orders(from, to int) (records []*kgo.Record) {
	for i := from; i < to; i++ {
		record := kgo.StringRecord(fmt.Sprintf(`{"id": "e%d", "type": "ORDER", "productId": "A", "quantity": 1, "amount": "2.50"}`, i))
		record.Partition = int32(i % 2)
		records = append(records, record)
	}
	return records
}

// committed returns the sum of the group's offsets in the topic.
func (f *fixture) committed(topic string) (sum int) {
	req := kmsg.NewPtrOffsetFetchRequest()
	req.Group = "shelfrank"
	req.Topics = []kmsg.OffsetFetchRequestTopic{{Topic: topic, Partitions: []int32{0, 1}}}
	resp, err := req.RequestWith(f.t.Context(), f.client)
	Must(f.t, err)
	for _, t := range resp.Topics {
		for _, p := range t.Partitions {
			sum += max(0, int(p.Offset))
		}
	}
	return sum
}

func (f *fixture) awaitCommitted(messages int) {
	f.t.Helper()
	Eventually(f.t, fmt.Sprint(messages, " offsets are committed"), func() bool { return f.committed("events") == messages })
}

const units = "SELECT coalesce(sum(units), 0) FROM product_metrics"

func (f *fixture) rejected(field string) (values []any) {
	f.t.Helper()
	f.Admin.Query(`{ rejectedMessages(first: 100) { nodes { `+field+` } } }`, nil).Into("rejectedMessages.nodes.*."+field, &values)
	return values
}

// counted returns the sum of an instance's Kafka counters that have the label's value.
func counted(t *testing.T, metrics prometheus.Gatherer, value string) (sum int) {
	families, err := metrics.Gather()
	Must(t, err)
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			for _, label := range metric.GetLabel() {
				if strings.HasPrefix(family.GetName(), "shelfrank_kafka_") && label.GetValue() == value {
					sum += int(metric.GetCounter().GetValue())
				}
			}
		}
	}
	return sum
}
