package kafka_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func (f *fixture) produceViews(from, to int, sent time.Time) {
	for i := from; i < to; i++ {
		f.produce(&kgo.Record{Value: fmt.Appendf(nil, `{"id": "v%d", "type": "VIEW", "productId": "A"}`, i), Timestamp: sent})
	}
}

// consumeViews runs the source until it has been through so many messages, and returns the shop's views.
func (f *fixture) consumeViews(messages int) string {
	f.t.Helper()
	stop := f.consumeAlone()
	Eventually(f.t, "the messages are consumed", func() bool {
		return counted(f.t, f.metrics, "accepted")+counted(f.t, f.metrics, "duplicate") == messages
	})
	stop()
	return f.Select("SELECT sum(views) FROM product_metrics")
}

// idleForAWeek has Kafka forget the group's offsets, and shelfrank the IDs of views.
func (f *fixture) idleForAWeek() {
	f.t.Helper()
	_, err := (&kmsg.DeleteGroupsRequest{Groups: []string{"shelfrank"}}).RequestWith(f.t.Context(), f.client)
	Must(f.t, err)
	f.env.Clock.Advance(8 * 24 * time.Hour)
	Must(f.t, f.env.Activity.ExpireIDs(f.t.Context(), f.Shop.Shop))
	Equal(f.t, fmt.Sprint(f.committed("events"), " ", f.Select("SELECT count(*) FROM event_ids")), "0 0")
}

func TestViewsCountOnceAfterKafkaForgetsTheOffsets(t *testing.T) {
	f := newFixture(t)
	f.produceViews(0, 5, time.Now())
	Equal(t, f.consumeViews(5), "5")
	f.idleForAWeek()
	// These are new, although their timestamps are older.
	f.produceViews(5, 7, time.Now().Add(-time.Hour))
	Equal(t, f.consumeViews(7), "7")
	Equal(t, f.Select("SELECT stored FROM kafka_offsets"), "{[0,7)}")
}

func TestViewsCountOnceIfTheWorkerEndsBeforeItHasRecordedTheirOffsets(t *testing.T) {
	f := newFixture(t)
	f.produceViews(0, 5, time.Now())
	f.Exec("ALTER TABLE kafka_offsets ADD CONSTRAINT broken CHECK (false)")
	stop := f.consumeAlone()
	Eventually(t, "storing has failed", func() bool { return counted(t, f.metrics, "store") > 0 })
	stop()
	f.Exec("ALTER TABLE kafka_offsets DROP CONSTRAINT broken")
	f.idleForAWeek()
	Equal(t, f.consumeViews(5), "5")
}

func TestViewsThatTheGroupWasMovedPastCountWhenItComesBack(t *testing.T) {
	f := newFixture(t)
	f.produceViews(0, 2, time.Now())
	Equal(t, f.consumeViews(2), "2")
	f.produceViews(2, 9, time.Now())
	move := kmsg.NewPtrOffsetCommitRequest()
	move.Group = "shelfrank"
	move.Topics = []kmsg.OffsetCommitRequestTopic{
		{Topic: "events", TopicID: f.cluster.TopicInfo("events").TopicID, Partitions: []kmsg.OffsetCommitRequestTopicPartition{{Offset: 6, LeaderEpoch: -1}}},
	}
	_, err := move.RequestWith(t.Context(), f.client)
	Must(t, err)
	Equal(t, f.committed("events"), 6)
	Equal(t, f.consumeViews(3), "5")
	f.idleForAWeek()
	Equal(t, f.consumeViews(9), "9")
}

func (f *fixture) deleteTopic() {
	_, err := (&kmsg.DeleteTopicsRequest{TopicNames: []string{"events"}, Topics: []kmsg.DeleteTopicsRequestTopic{{Topic: new("events")}}}).RequestWith(f.t.Context(), f.client)
	Must(f.t, err)
}

// makeTopic makes the topic again, with a producer that never knew the former one.
func (f *fixture) makeTopic() {
	_, err := (&kmsg.CreateTopicsRequest{Topics: []kmsg.CreateTopicsRequestTopic{{Topic: "events", NumPartitions: 2, ReplicationFactor: 1}}}).RequestWith(f.t.Context(), f.client)
	Must(f.t, err)
	f.client, err = kgo.NewClient(kgo.SeedBrokers(f.cluster.ListenAddrs()...), kgo.DefaultProduceTopic("events"), kgo.RecordPartitioner(kgo.ManualPartitioner()))
	Must(f.t, err)
	f.t.Cleanup(f.client.Close)
}

func TestARunningWorkerFollowsATopicThatIsMadeAnew(t *testing.T) {
	for name, noticed := range map[string]bool{"at once": false, "after the worker has missed it": true} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.consumeAlone()
			f.produce(orders(0, 6)...)
			f.awaitCommitted(6)
			f.deleteTopic()
			if noticed {
				Eventually(t, "the worker has asked for the topic by its name", func() bool { return counted(t, f.metrics, "fetch") > 2 })
			}
			f.makeTopic()
			f.produce(orders(6, 16)...)
			Eventually(t, "the new topic's orders count", func() bool { return f.units() == 16 })
		})
	}
}

func TestATopicThatIsMadeAnewLosesNoView(t *testing.T) {
	for name, c := range map[string]struct {
		broker []kfake.Opt
		later  time.Duration
	}{
		"by its ID":         {nil, -time.Hour},
		"by its timestamps": {[]kfake.Opt{kfake.MaxVersions(kversion.V2_7_0())}, time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixtureWith(t, c.broker, nil)
			sent := time.Now()
			f.produceViews(0, 5, sent)
			Equal(t, f.consumeViews(5), "5")
			f.idleForAWeek()

			f.deleteTopic()
			f.makeTopic()
			f.produceViews(5, 7, sent.Add(c.later))
			Equal(t, f.consumeViews(2), "7")
			f.produceViews(7, 9, sent.Add(c.later))
			Equal(t, f.consumeViews(2), "9")
		})
	}
}

func TestLoneSurrogatesAreSetAside(t *testing.T) {
	f := newFixture(t)
	for _, id := range []string{`c\ud800`, `c\ud801`, `c\ud83d\ude00`} {
		f.produce(kgo.StringRecord(`{"id": "` + id + `", "type": "VIEW", "productId": "A"}`))
	}
	Equal(t, f.consumeViews(1), "1")
	const reason = `id has a lone surrogate, such as \ud800, or the U+FFFD that stands for a lost character`
	Equal(t, f.rejected("reason"), []any{reason, reason})
}
