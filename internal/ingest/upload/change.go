package upload

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
)

// Content is a file as it was sent.
type Content struct {
	Name string
	*io.SectionReader
}

// Create keeps the files, and has them read. Nothing of them counts until the job is started.
func (s *Service) Create(ctx context.Context, sh *shop.Shop, actor string, contents []Content, options Options) (j *Job, err error) {
	j = &Job{State: Uploading, Actor: actor, Options: options}
	j.Files, err = filesOf(contents)
	if err != nil {
		return nil, err
	}
	if err := s.checkOptions(sh, j); err != nil {
		return nil, err
	}
	// The row comes first, so that the sweep can find the files of a request that dies.
	err = s.DB.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		if err := tx.Lock(ctx, postgres.ImportJobsLock); err != nil {
			return err
		}
		if open, err := tx.ImportJobsHoldingFiles(ctx); err != nil {
			return err
		} else if open >= maxOpen {
			return fault.New(fault.LimitExceeded, "files", "the shop has %d unfinished uploads, which is the limit: import or discard one first", open)
		}
		j, err = s.insert(ctx, tx, j)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(contents) && err == nil; i++ {
		err = s.Blobs.Put(ctx, fileKey(sh, j.ID, i), "application/octet-stream", contents[i])
	}
	if err != nil {
		ctx = context.WithoutCancel(ctx)
		defer s.tidy(ctx, sh)
		return nil, errors.Join(err, j.move(ctx, s.DB.Shop(sh.ID), Discarded))
	}
	return s.change(ctx, sh, actor, "importJobCreate", j.ID, func(j *Job) (State, error) { return Reading, j.expect(Uploading, j.Version) })
}

func filesOf(contents []Content) (files []*File, err error) {
	if len(contents) == 0 {
		return nil, fault.New(fault.Invalid, "files", "files must have at least one file")
	} else if len(contents) > MaxFiles {
		return nil, fault.New(fault.LimitExceeded, "files", "files has %d items; the limit is %d", len(contents), MaxFiles)
	}
	var total int64
	for _, c := range contents {
		name := fmt.Sprintf("%.255s", strings.ReplaceAll(strings.ToValidUTF8(c.Name, "?"), "\x00", "?"))
		files = append(files, &File{Name: name, Size: c.Size()})
		total = total + c.Size()
	}
	if total > MaxBytes {
		return nil, fault.New(fault.LimitExceeded, "files", "the files are over the limit of %d MiB in all", MaxBytes>>20)
	}
	return files, nil
}

// Update replaces the options of a job that is Waiting, and has its files read again.
func (s *Service) Update(ctx context.Context, sh *shop.Shop, actor string, id int64, version int32, options Options) (*Job, error) {
	return s.change(ctx, sh, actor, "importJobUpdate", id, func(j *Job) (State, error) {
		if err := j.expect(Waiting, version); err != nil {
			return "", err
		}
		j.Options = options
		return Reading, s.checkOptions(sh, j)
	})
}

// Start has the files of a job that is Waiting stored, but for those that are refused.
func (s *Service) Start(ctx context.Context, sh *shop.Shop, actor string, id int64, version int32) (*Job, error) {
	return s.change(ctx, sh, actor, "importJobStart", id, func(j *Job) (State, error) {
		if err := j.expect(Waiting, version); err != nil {
			return "", err
		}
		if j.Summary.Files == 0 {
			return "", fault.New(fault.WrongState, "id", "none of the files can be stored as it is read now: answer the questions first")
		}
		j.Actor = actor
		return Importing, nil
	})
}

// Discard deletes the files of a job that has not been started, or dismisses one that has Failed.
func (s *Service) Discard(ctx context.Context, sh *shop.Shop, actor string, id int64) (*Job, error) {
	defer s.tidy(ctx, sh)
	return s.change(ctx, sh, actor, "importJobDiscard", id, func(j *Job) (State, error) {
		if j.State != Reading && j.State != Waiting && j.State != Failed {
			return "", fault.New(fault.WrongState, "id", "the job is %s, and can be discarded only before it is started or after it has failed", j.State.word())
		}
		return Discarded, nil
	})
}

// Undo has an import taken back, however it came.
func (s *Service) Undo(ctx context.Context, sh *shop.Shop, actor string, importID int64) (j *Job, err error) {
	err = s.DB.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		if err := tx.Lock(ctx, postgres.ImportJobsLock); err != nil {
			return err
		}
		found, err := bulk.Undoable(ctx, tx, sh, importID)
		if err != nil {
			return err
		}
		if found.Busy {
			return fault.New(fault.WrongState, "id", "import %d is being stored or undone just now", importID)
		}
		j, err = s.insert(ctx, tx, &Job{State: Undoing, Actor: actor, ImportID: &importID})
		if err != nil {
			return err
		}
		return s.announce(ctx, tx, sh, actor, "importUndoStart", j)
	})
	return j, err
}

func (s State) word() string { return strings.ToLower(string(s)) }

func (j *Job) expect(state State, version int32) error {
	switch {
	case j.State != state:
		return fault.New(fault.WrongState, "id", "the job is %s, and not %s", j.State.word(), state.word())
	case j.Version != version:
		return fault.New(fault.StaleVersion, "version", "someone has changed how the files are read since you looked")
	}
	return nil
}

// change moves a job to the state that decide returns, on an admin's behalf.
func (s *Service) change(ctx context.Context, sh *shop.Shop, actor, action string, id int64, decide func(*Job) (State, error)) (j *Job, err error) {
	err = s.DB.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		row, err := tx.ImportJobLock(ctx, id)
		if postgres.NoRows(err) {
			return fault.New(fault.NotFound, "id", "the shop has no such import job")
		} else if err != nil {
			return err
		}
		j, err = jobOf(row)
		if err != nil {
			return err
		}
		to, err := decide(j)
		if err != nil {
			return err
		}
		if err := j.move(ctx, tx.Queries, to); err != nil {
			return err
		}
		return s.announce(ctx, tx, sh, actor, action, j)
	})
	if err != nil {
		return nil, err
	}
	return j, nil
}

// announce tells the audit log of an admin's change, and the workers if it leaves them something to do.
func (s *Service) announce(ctx context.Context, tx postgres.Tx, sh *shop.Shop, actor, action string, j *Job) error {
	if j.State.needsWorker() {
		if _, err := s.Queue.InsertTx(ctx, tx.Tx, WorkArgs{sh.ID}, nil); err != nil {
			return err
		}
	}
	change := audit.Change{Actor: actor, Action: action, TargetID: fmt.Sprint(j.ID), Detail: map[string]any{"files": len(j.Files)}}
	if j.Undo {
		change.Detail = map[string]any{"undoes": j.ImportID}
	}
	return audit.Record(ctx, tx, change)
}
