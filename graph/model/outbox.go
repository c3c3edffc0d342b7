package model

import (
	"github.com/shelfrank/shelfrank/graph/loader"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
)

// OutboxEvent is an event, and the others whose fields load with its own.
type OutboxEvent struct {
	*outbox.Event
	Peers *loader.Group[*OutboxEvent]
}

// OutboxEvents makes peers of the events.
func OutboxEvents(events ...*outbox.Event) []*OutboxEvent {
	peers := &loader.Group[*OutboxEvent]{Members: make([]*OutboxEvent, len(events))}
	for i, event := range events {
		if event != nil {
			peers.Members[i] = &OutboxEvent{Event: event, Peers: peers}
		}
	}
	return peers.Members
}
