package app

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/shelfrank/shelfrank/internal/platform/logging"
)

// riverLog passes on only River's warnings and errors, and drops repeats: while the database is down, each queue would
// log the same error at every poll.
func (a *App) riverLog() *slog.Logger {
	return slog.New(atLeast{slog.LevelWarn, logging.WithoutRepeats(a.Log.Handler(), "job_id")})
}

// redisLog lowers go-redis's own lines to debug level. It writes one for every failed dial, while the breaker already
// warns once for each outage.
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
