package logging

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const repeatAfter = 10 * time.Second

// WithoutRepeats passes each message once in ten seconds, unless its line has the attribute
// named by unique. The messages must be of a fixed set.
func WithoutRepeats(h slog.Handler, unique string) slog.Handler {
	return &unrepeating{Handler: h, unique: unique, written: map[string]time.Time{}}
}

type unrepeating struct {
	slog.Handler
	unique string

	mu      sync.Mutex
	written map[string]time.Time
}

func (h *unrepeating) Handle(ctx context.Context, record slog.Record) error {
	isUnique := false
	record.Attrs(func(a slog.Attr) bool {
		isUnique = a.Key == h.unique
		return !isUnique
	})
	if !isUnique && h.repeats(record) {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

func (h *unrepeating) repeats(record slog.Record) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if record.Time.Sub(h.written[record.Message]) < repeatAfter {
		return true
	}
	h.written[record.Message] = record.Time
	return false
}
