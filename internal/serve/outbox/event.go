package outbox

import (
	"context"
	"encoding/json"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// State is where an event stands.
type State string

// The states.
const (
	Pending        State = "PENDING"
	Processing     State = "PROCESSING"
	RetryWait      State = "RETRY_WAIT"
	Completed      State = "COMPLETED"
	ReviewRequired State = "REVIEW_REQUIRED"
	Cancelled      State = "CANCELLED"
)

// Event is one message to one webhook.
type Event struct {
	ID        int64
	WebhookID int64
	// MessageID is the webhook-id header of every attempt and replay.
	MessageID     string
	Topic         Topic
	Payload       json.RawMessage
	State         State
	Version       int32
	Attempts      int32
	NextAttemptAt *time.Time
	LastError     *string
	CreatedAt     time.Time
}

func eventOf(row dbgen.OutboxEvent) *Event {
	e := &Event{
		ID: row.ID, WebhookID: row.WebhookID, MessageID: row.MessageID, Topic: Topic(row.Topic), Payload: row.Payload,
		State: State(row.State), Version: row.Version, Attempts: row.Attempts, LastError: row.LastError, CreatedAt: row.CreatedAt,
	}
	if e.State != Processing {
		e.NextAttemptAt = row.DueAt
	}
	return e
}

// move stores the event's attempts and error under a new state, and returns it as it then is.
// It finds no row if the event has changed since it was read.
func (e Event) move(ctx context.Context, tx postgres.Tx, state State, dueIn time.Duration) (*Event, error) {
	row, err := tx.OutboxEventMove(ctx, dbgen.OutboxEventMoveParams{
		ID: e.ID, Version: e.Version, State: string(state), Attempts: e.Attempts, LastError: e.LastError, DueInSeconds: dueIn.Seconds(),
	})
	return eventOf(row), err
}

// Event returns an event, or nil.
func (s *Service) Event(ctx context.Context, sh *shop.Shop, id int64) (*Event, error) {
	row, err := s.db.Shop(sh.ID).OutboxEventGet(ctx, id)
	if postgres.NoRows(err) {
		return nil, nil
	}
	return eventOf(row), err
}

// Filter picks events. A nil field picks all.
type Filter struct {
	State     *State
	Topic     *Topic
	WebhookID *int64
}

// Events returns up to size events with IDs below before, newest first.
func (s *Service) Events(ctx context.Context, sh *shop.Shop, f Filter, before int64, size int32) ([]*Event, error) {
	rows, err := s.db.Shop(sh.ID).OutboxEventList(ctx, dbgen.OutboxEventListParams{
		State: (*string)(f.State), Topic: (*string)(f.Topic), WebhookID: f.WebhookID, Before: before, Size: size,
	})
	events := make([]*Event, len(rows))
	for i, row := range rows {
		events[i] = eventOf(row)
	}
	return events, err
}

// Attempt is one try at a delivery.
type Attempt dbgen.OutboxAttemptsByEventRow

// Attempts returns the attempts of each of the events that has any, oldest first.
func (s *Service) Attempts(ctx context.Context, sh *shop.Shop, eventIDs []int64) (map[int64][]*Attempt, error) {
	rows, err := s.db.Shop(sh.ID).OutboxAttemptsByEvent(ctx, eventIDs)
	attempts := make(map[int64][]*Attempt)
	for i, row := range rows {
		attempts[row.EventID] = append(attempts[row.EventID], (*Attempt)(&rows[i]))
	}
	return attempts, err
}
