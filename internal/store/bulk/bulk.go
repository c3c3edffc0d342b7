// Package bulk stores files of any size, each whole or not at all, and undoes that. It works in short
// transactions, so that live writers never wait long for its locks. What counts is for package ledger to say.
package bulk

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Service stores files, and keeps the list of imports.
type Service struct {
	db  *postgres.DB
	now func() time.Time
	// StepSize is about how many rows one transaction stores.
	StepSize int
	// job is the import job that the service works for, or 0 for a command.
	job int64
}

// NewService returns the service.
func NewService(db *postgres.DB, now func() time.Time) *Service {
	return &Service{db: db, now: now, StepSize: usualStepSize}
}

// ForJob returns the service for a job that is worked again if it is interrupted. Its import then
// goes on from where it was, under the same number.
func (s Service) ForJob(id int64) *Service {
	s.job = id
	return &s
}

// toTheEnd returns the context for a task that has been accepted. A command sees it through, since
// there may be no server to do so, while a job stops when it is told to.
func (s *Service) toTheEnd(ctx context.Context) context.Context {
	if s.job != 0 {
		return ctx
	}
	return context.WithoutCancel(ctx)
}
