// Package logging makes the service's log: structured, with request IDs, and free of secrets.
package logging

import (
	"context"
	"errors"
	"io"
	"log/slog"
)

// Settings say what is logged, and how.
type Settings struct {
	// Level is nil for the command's own default.
	Level  *slog.Level `env:"LOG_LEVEL"`
	Format Format      `env:"LOG_FORMAT" envDefault:"text"`
}

// Format is text or json.
type Format string

// UnmarshalText reads the setting.
func (f *Format) UnmarshalText(text []byte) error {
	*f = Format(text)
	if *f != "text" && *f != "json" {
		return errors.New("must be text or json")
	}
	return nil
}

// New returns a log that writes to w, from the level given unless the settings name one.
func New(w io.Writer, s Settings, level slog.Level) *slog.Logger {
	if s.Level != nil {
		level = *s.Level
	}
	w = redacting{w}
	options := &slog.HandlerOptions{Level: level}
	if s.Format == "json" {
		return slog.New(identifying{slog.NewJSONHandler(w, options)})
	}
	return slog.New(identifying{slog.NewTextHandler(w, options)})
}

type requestIDKey struct{}

// WithRequestID returns a context whose log lines carry the ID.
func WithRequestID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, requestIDKey{}, id)
}

// identifying adds the context's request ID to each line.
type identifying struct{ slog.Handler }

func (h identifying) Handle(ctx context.Context, record slog.Record) error {
	if id, ok := ctx.Value(requestIDKey{}).(string); ok {
		record = record.Clone()
		record.AddAttrs(slog.String("request_id", id))
	}
	return h.Handler.Handle(ctx, record)
}

func (h identifying) WithAttrs(attrs []slog.Attr) slog.Handler {
	return identifying{h.Handler.WithAttrs(attrs)}
}

func (h identifying) WithGroup(name string) slog.Handler {
	return identifying{h.Handler.WithGroup(name)}
}
