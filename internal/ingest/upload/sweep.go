package upload

import (
	"context"
	"errors"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

const (
	// uploadTime is far longer than a request may take to store its files.
	uploadTime = time.Hour
	// waitTime is how long files, with their customers' details, are kept for an admin who does not come back.
	waitTime = 24 * time.Hour
	// keepTime is how long a job's report outlasts it.
	keepTime = 30 * 24 * time.Hour
)

// Sweep finds a worker for a job that has lost its own, discards the jobs that were abandoned, and
// deletes what is no longer needed. It also finishes the import of a command that died.
func (s *Service) Sweep(ctx context.Context, sh *shop.Shop) error {
	q := s.DB.Shop(sh.ID)
	_, err := q.ImportJobDue(ctx)
	if err == nil {
		_, err = s.Queue.Insert(ctx, WorkArgs{sh.ID}, nil)
	}
	if err != nil && !postgres.NoRows(err) {
		return err
	}
	abandoned, err := q.ImportJobsAbandoned(ctx, uploadTime.Seconds(), waitTime.Seconds())
	if err != nil {
		return err
	}
	for _, row := range abandoned {
		j, err := jobOf(row)
		if err == nil {
			j.Error = new("Nobody started it in time.")
			err = j.move(ctx, q, Discarded)
		}
		if err != nil && !errors.Is(err, lease.ErrNotHeld) {
			return err
		}
	}
	return errors.Join(s.deleteFiles(ctx, sh), q.ImportJobsPurge(ctx, keepTime.Seconds()), s.finishForCommand(ctx, sh))
}

// finishForCommand finishes the import or undo of a command that died, and publishes it as the command would have.
func (s *Service) finishForCommand(ctx context.Context, sh *shop.Shop) error {
	if recovered, err := s.Imports.Recover(ctx, sh); err != nil || !recovered {
		return err
	}
	return s.Publish(ctx, sh)
}

// deleteFiles deletes the files of the jobs that are done with them.
func (s *Service) deleteFiles(ctx context.Context, sh *shop.Shop) error {
	q := s.DB.Shop(sh.ID)
	ids, err := q.ImportJobsDoneWithFiles(ctx)
	for _, id := range ids {
		if err := s.Blobs.DeleteAll(ctx, jobPrefix(sh, id)); err != nil {
			return err
		}
		if err := q.ImportJobFilesDeleted(ctx, id); err != nil {
			return err
		}
	}
	return err
}

// tidy deletes the files of finished jobs, and only logs a failure, since the next sweep tries again.
func (s *Service) tidy(ctx context.Context, sh *shop.Shop) {
	if err := s.deleteFiles(ctx, sh); err != nil {
		s.Log.WarnContext(ctx, "an import's files are left for the next sweep to delete", "shop", sh.Slug, "error", err)
	}
}
