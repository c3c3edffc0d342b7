package kafka

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// partition names a sequence of offsets. Brokers before Kafka 3.1 leave the topic's ID zero.
type partition struct {
	topic   string
	topicID [16]byte
	number  int32
}

// span is a partition's offsets from first up to next.
type span struct {
	partition
	first, next int64
	// newest is the latest timestamp of their messages, in milliseconds.
	newest int64
}

func (s span) holds(record *kgo.Record) bool {
	return s.first <= record.Offset && record.Offset < s.next
}

// batch is what one poll gave.
type batch struct {
	records  []*kgo.Record
	topicIDs map[string][16]byte
}

func batchOf(fetches kgo.Fetches) batch {
	b := batch{fetches.Records(), map[string][16]byte{}}
	fetches.EachTopic(func(t kgo.FetchTopic) { b.topicIDs[t.Topic] = t.TopicID })
	return b
}

func (b batch) partitionOf(record *kgo.Record) partition {
	return partition{record.Topic, b.topicIDs[record.Topic], record.Partition}
}

// spans returns the offsets that the batch covers. Each span begins where the consumer had
// reached, so that offsets with no message, such as a transaction's markers, leave no gaps.
func (b batch) spans(reached map[partition]int64) map[partition]span {
	spans := map[partition]span{}
	for _, record := range b.records {
		p := b.partitionOf(record)
		s, begun := spans[p]
		if !begun {
			s = span{partition: p, first: record.Offset}
			if from, ok := reached[p]; ok {
				s.first = min(s.first, from)
			}
		}
		s.next = max(s.next, record.Offset+1)
		s.newest = max(s.newest, record.Timestamp.UnixMilli())
		spans[p] = s
	}
	return spans
}

// storedOffsets are the offsets whose messages PostgreSQL already holds.
type storedOffsets struct {
	spans map[partition][]span
	// remade are the partitions whose stored offsets are those of an earlier topic of the same name.
	remade []partition
}

func loadStored(ctx context.Context, q *dbgen.Queries, b batch) (*storedOffsets, error) {
	rows, err := q.KafkaOffsetsList(ctx)
	if err != nil {
		return nil, err
	}
	stored := &storedOffsets{spans: map[partition][]span{}}
	for _, row := range rows {
		p := partition{row.Topic, row.TopicID.Bytes, row.Partition}
		stored.spans[p] = append(stored.spans[p], span{p, row.FirstOffset, row.NextOffset, row.NewestMs})
	}
	// Brokers before Kafka 3.1 give no topic ID, so a topic that was deleted and created again reuses its offsets under
	// the same name. That shows as a message at a stored offset whose timestamp is later than any stored.
	for _, record := range b.records {
		if p := b.partitionOf(record); p.topicID == [16]byte{} && stored.has(p, record) && record.Timestamp.UnixMilli() > stored.spans[p][0].newest {
			delete(stored.spans, p)
			stored.remade = append(stored.remade, p)
		}
	}
	return stored, nil
}

func (o *storedOffsets) has(p partition, record *kgo.Record) bool {
	return slices.ContainsFunc(o.spans[p], func(s span) bool { return s.holds(record) })
}

// extend records that the spans' messages are stored too.
func (o *storedOffsets) extend(ctx context.Context, tx postgres.Tx, spans map[partition]span) error {
	for _, p := range o.remade {
		if err := tx.KafkaOffsetsForget(ctx, p.topic, p.number); err != nil {
			return err
		}
	}
	var add dbgen.KafkaOffsetsAddParams
	for _, s := range spans {
		add.Topics = append(add.Topics, s.topic)
		add.TopicIds = append(add.TopicIds, pgtype.UUID{Bytes: s.topicID, Valid: true})
		add.Partitions = append(add.Partitions, s.number)
		add.Newest = append(add.Newest, s.newest)
		add.FirstOffsets = append(add.FirstOffsets, s.first)
		add.NextOffsets = append(add.NextOffsets, s.next)
	}
	return tx.KafkaOffsetsAdd(ctx, add)
}
