package kafka

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// A shop keeps the first 4 KiB of its newest 10,000 rejected messages, for 30 days, so that a broken producer cannot
// fill the database. The full messages are still in Kafka.
const (
	keptBytes    = 4 << 10
	keptMessages = 10_000
	keptFor      = 30 * 24 * time.Hour
)

// Rejections keeps the messages that are not valid events.
type Rejections struct {
	db  *postgres.DB
	now func() time.Time
}

// NewRejections returns the store.
func NewRejections(db *postgres.DB, now func() time.Time) *Rejections { return &Rejections{db, now} }

// RejectedMessage is a message as an admin sees it.
type RejectedMessage struct {
	ID        int64
	Topic     string
	Partition int32
	Offset    int64
	Reason    string
	// Payload is the start of the message, made valid UTF-8 and with its guest masked, or nil if its member was erased.
	Payload    *string
	Size       int32
	RejectedAt time.Time
}

type rejection struct {
	record   *kgo.Record
	memberID *string
	reason   error
}

func (r *Rejections) add(ctx context.Context, tx postgres.Tx, rejected []rejection) error {
	if len(rejected) == 0 {
		return nil
	}
	p := dbgen.RejectedMessagesInsertParams{Now: r.now()}
	for _, m := range rejected {
		var memberID string
		if m.memberID != nil {
			memberID, _ = field.OptionalID("memberId", *m.memberID) // A malformed one is no member's.
		}
		value := m.record.Value
		p.Topics = append(p.Topics, m.record.Topic)
		p.Partitions = append(p.Partitions, m.record.Partition)
		p.Offsets = append(p.Offsets, m.record.Offset)
		p.Timestamps = append(p.Timestamps, m.record.Timestamp.UnixMilli())
		p.Reasons = append(p.Reasons, fmt.Sprintf("%.300s", field.MaskAddresses(m.reason.Error())))
		p.Payloads = append(p.Payloads, keptPayload(value))
		p.Sizes = append(p.Sizes, int32(len(value)))
		p.MemberIds = append(p.MemberIds, memberID)
	}
	if err := tx.RejectedMessagesInsert(ctx, p); err != nil {
		return err
	}
	return tx.RejectedMessagesTrim(ctx, keptMessages)
}

// guestKey matches that field and its value, in a message that need not be JSON, and may have misspelt or quoted it.
var guestKey = regexp.MustCompile(`(?is)(guest[\W_]?(?:key|id)?[\\"'\s]*[:=]\s*)("(?:[^"\\]|\\.)*"?|\{[^}]*|\[[^\]]*|[^,}]*)`)

// keptPayload returns the start of a message, with stars in place of a guest's key and of any e-mail address.
func keptPayload(value []byte) []byte {
	// An address that begins within the kept bytes is known by an @ that may come after them.
	text := string(value[:min(len(value), 2*keptBytes)])
	masked := maskGuest(text)
	// In UTF-16, each letter has a NUL beside it.
	if narrow := strings.ReplaceAll(masked, "\x00", ""); narrow != masked && maskGuest(narrow) != narrow {
		masked = maskGuest(strings.ReplaceAll(text, "\x00", ""))
	}
	return []byte(masked[:min(len(masked), keptBytes)])
}

func maskGuest(text string) string {
	return field.MaskAddresses(guestKey.ReplaceAllStringFunc(text, func(match string) string {
		name := guestKey.FindStringSubmatch(match)[1]
		return name + field.Mask(match[len(name):])
	}))
}

// List returns the messages with an ID below the bound, newest first.
func (r *Rejections) List(ctx context.Context, sh *shop.Shop, below int64, size int32) ([]*RejectedMessage, error) {
	rows, err := r.db.Shop(sh.ID).RejectedMessageList(ctx, below, size)
	messages := make([]*RejectedMessage, len(rows))
	for i, row := range rows {
		messages[i] = &RejectedMessage{
			ID: row.ID, Topic: row.Topic, Partition: row.Partition, Offset: row.Offset,
			Reason: row.Reason, Size: row.Size, RejectedAt: row.RejectedAt,
		}
		if row.Payload != nil {
			messages[i].Payload = new(strings.ToValidUTF8(string(row.Payload), "\uFFFD"))
		}
	}
	return messages, err
}

// Purge removes the messages that are past their time.
func (r *Rejections) Purge(ctx context.Context, sh *shop.Shop) error {
	return postgres.InBatches(1000, func(size int32) (int64, error) {
		return r.db.Shop(sh.ID).RejectedMessagesPurge(ctx, r.now().Add(-keptFor), size)
	})
}

// EraseMember drops the payloads of a member's rejected messages. A message whose memberId could not be read counts as
// theirs if the ID occurs anywhere in it. The rows stay, so a redelivery does not store the payload again.
func EraseMember(ctx context.Context, tx postgres.Tx, memberID string) (dropped int64, err error) {
	return tx.RejectedMessagesErase(ctx, memberID)
}
