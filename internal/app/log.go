package app

import (
	"context"
	"log/slog"
)

// riverLog passes on River's warnings and errors, but not its running commentary.
func (a *App) riverLog() *slog.Logger { return slog.New(atLeast{slog.LevelWarn, a.Log.Handler()}) }

type atLeast struct {
	level slog.Level
	slog.Handler
}

func (h atLeast) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= h.level && h.Handler.Enabled(ctx, level)
}
