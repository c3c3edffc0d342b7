package postgres

import (
	"context"
	"strconv"
	"time"
)

type timeoutKey struct{}

// WithStatementTimeout has the server end each of a shop's statements that takes longer. Unlike a
// deadline, that also holds for a load that other callers keep going, and for a process that has died.
// Requests set it. Jobs, imports and commands take as long as they need.
func WithStatementTimeout(ctx context.Context, limit time.Duration) context.Context {
	return context.WithValue(ctx, timeoutKey{}, strconv.FormatInt(limit.Milliseconds(), 10))
}

// statementTimeout returns the context's timeout in milliseconds, or "".
func statementTimeout(ctx context.Context) string {
	milliseconds, _ := ctx.Value(timeoutKey{}).(string)
	return milliseconds
}
