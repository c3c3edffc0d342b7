package kafka

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
)

// maxMessage is several times the longest valid event.
const maxMessage = 64 << 10

// message is the schema's EventInput.
type message struct {
	ID         scalar        `json:"id"`
	Type       activity.Type `json:"type"`
	ProductID  scalar        `json:"productId"`
	OccurredAt *string       `json:"occurredAt"`
	Quantity   *int32        `json:"quantity"`
	Amount     *scalar       `json:"amount"`
	MemberID   *scalar       `json:"memberId"`
	GuestKey   *scalar       `json:"guestKey"`
	OrderID    *scalar       `json:"orderId"`
	OrderedAt  *string       `json:"orderedAt"`
	Market     *string       `json:"market"`
	Shelf      *scalar       `json:"shelf"`
}

// scalar is an ID or an amount, which as in GraphQL may be a string or a number. A number keeps its digits.
type scalar string

func (s *scalar) UnmarshalJSON(value []byte) error {
	if c := value[0]; c == '-' || '0' <= c && c <= '9' {
		*s = scalar(value)
		return nil
	}
	return json.Unmarshal(value, (*string)(s))
}

// decode reads a message as an event, whose values are yet to be checked. With an error, the event
// holds what could be read.
func decode(record *kgo.Record) (*activity.Input, error) {
	var m message
	err := m.read(record.Value)
	// An event with no time of its own takes the message's, so that Monday's backlog counts for Monday even if it is
	// consumed on Wednesday. A message with no timestamp has -1.
	if m.OccurredAt == nil && record.Timestamp.UnixMilli() > 0 {
		m.OccurredAt = new(record.Timestamp.UTC().Format(time.RFC3339Nano))
	}
	return &activity.Input{
		ID: string(m.ID), Type: m.Type, ProductID: string(m.ProductID), OccurredAt: m.OccurredAt, Quantity: m.Quantity,
		Amount: (*string)(m.Amount), MemberID: (*string)(m.MemberID), OrderID: (*string)(m.OrderID), OrderedAt: m.OrderedAt,
		GuestKey: (*string)(m.GuestKey), Market: m.Market, Shelf: (*string)(m.Shelf),
	}, err
}

func (m *message) read(value []byte) error {
	if len(value) > maxMessage {
		return fmt.Errorf("the message is over the limit of %d KiB", maxMessage>>10)
	}
	// The decoder would mend bad UTF-8 silently, and so merge different IDs.
	if !utf8.Valid(value) || !json.Valid(value) || bytes.TrimSpace(value)[0] != '{' {
		return errors.New("the message must be one JSON object, in UTF-8")
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	// A misspelt field would otherwise lose a time or a member unseen.
	decoder.DisallowUnknownFields()
	err := decoder.Decode(m)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Type.Kind() == reflect.Int32 {
			return fmt.Errorf("%s must be a whole number of 32 bits", wrong.Field)
		}
		return fmt.Errorf("%s must be a string", wrong.Field)
	}
	return err
}
