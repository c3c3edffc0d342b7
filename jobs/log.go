package jobs

import (
	"context"
	"log/slog"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// failureLog writes a line for each failed attempt. River's own are at level info, among its
// running commentary. It does not call this for a job that a shutdown interrupted.
type failureLog struct{ log *slog.Logger }

func (f failureLog) HandleError(ctx context.Context, job *rivertype.JobRow, err error) *river.ErrorHandlerResult {
	level := slog.LevelWarn
	message := "a job failed, and will be tried again"
	if job.Attempt >= job.MaxAttempts {
		level = slog.LevelError
		message = "a job failed"
	}
	f.log.Log(ctx, level, message, "job_id", job.ID, "job_kind", job.Kind, "attempt", job.Attempt, "error", err)
	return nil
}

// HandlePanic has nothing to add: River logs a panic as an error.
func (failureLog) HandlePanic(context.Context, *rivertype.JobRow, any, string) *river.ErrorHandlerResult {
	return nil
}
