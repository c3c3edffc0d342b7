package logging

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const repeatAfter = 10 * time.Second

// WithoutRepeats lets each message through once in ten seconds. Lines that have the attribute named by unique, such as
// "job_id", always pass. It remembers every message, so messages must not contain variable text.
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
