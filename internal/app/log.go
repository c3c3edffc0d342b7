package app

import (
	"context"
	"fmt"
	"log/slog"
)

// riverLog passes on River's warnings and errors, but not its running commentary.
func (a *App) riverLog() *slog.Logger { return slog.New(atLeast{slog.LevelWarn, a.Log.Handler()}) }

// redisLog takes go-redis's own lines, which come for every failed dial. Those who use Redis warn
// of an outage, once. The library has one log for the whole process.
type redisLog struct{ *slog.Logger }

func (l redisLog) Printf(ctx context.Context, format string, args ...any) {
	l.DebugContext(ctx, "go-redis", "message", fmt.Sprintf(format, args...))
}

type atLeast struct {
	level slog.Level
	slog.Handler
}

func (h atLeast) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= h.level && h.Handler.Enabled(ctx, level)
}
