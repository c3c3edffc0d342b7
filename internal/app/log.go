package app

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/shelfrank/shelfrank/internal/platform/logging"
)

// riverLog passes on River's warnings and errors, but not its running commentary. While the database
// is down, each of its queues reports every poll.
func (a *App) riverLog() *slog.Logger {
	return slog.New(atLeast{slog.LevelWarn, logging.WithoutRepeats(a.Log.Handler(), "job_id")})
}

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
