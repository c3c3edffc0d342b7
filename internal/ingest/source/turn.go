package source

import (
	"context"
	"encoding/json"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// passInterval is how often a full pass reads the whole store, to find what no poll or webhook reports, such as an
// order deleted from its database.
const passInterval = 24 * time.Hour

// Turn is one stretch of a connector's work on a source, under that source's lease. It is the connector's only way to
// the shop's data. Each method commits by itself and may be repeated, so a connector saves its checkpoint after the
// writes that it covers.
type Turn struct {
	*Source
	Shop        *shop.Shop
	Credentials Credentials

	service *Service
	lease   *lease.Lease
	row     dbgen.Source
	began   time.Time
	// worked is set once anything was stored, and advanced once that was more than a poll.
	worked, advanced bool
}

// Now is the service's clock.
func (t *Turn) Now() time.Time { return t.service.Now() }

// Over reports whether the connector should save its checkpoint and return.
func (t *Turn) Over() bool { return time.Since(t.began) > turnTime }

// Checkpoint decodes what the connector last saved.
func (t *Turn) Checkpoint(into any) error { return json.Unmarshal(t.row.Checkpoint, into) }

// PollDue reports whether it is time to ask for the store's changes.
func (t *Turn) PollDue() bool { return t.row.DueAt == nil || !t.Now().Before(*t.row.DueAt) }

// Polled records when a poll began, for the next Save to store. The next poll is due half a sweep before the interval
// ends: with polls every 60 seconds and sweeps every 10, after 55. Otherwise it would often wait until 70.
func (t *Turn) Polled(at time.Time) {
	settings := t.service.Settings
	t.row.DueAt = new(at.Add(settings.PollInterval - settings.SweepInterval()/2))
}

// PassDue reports whether a full pass is to begin, and the number of the latest request for one.
func (t *Turn) PassDue() (asked int32, due bool) {
	return t.passesAsked, t.passesAsked > t.passesDone || t.LastPassAt == nil || t.Now().Sub(*t.LastPassAt) >= passInterval
}

// Notice sets what an admin is told about a matter, for the next Save to store. An empty text ends the notice.
func (t *Turn) Notice(matter, text string) {
	if text == "" {
		delete(t.notices, matter)
	} else {
		t.notices[matter] = text
	}
}

// HasNotice reports whether there is a notice about a matter.
func (t *Turn) HasNotice(matter string) bool { return t.notices[matter] != "" }

// Save stores the checkpoint together with the turn's Progress, notices and WebhooksActive, and reads what admins have asked since.
func (t *Turn) Save(ctx context.Context, checkpoint any) error {
	return t.hold(ctx, func(tx postgres.Tx) error { return t.save(ctx, tx, checkpoint) })
}

// Passed saves the checkpoint at the end of a full pass. asked is the number of the last request for a pass that this
// one satisfies. heldDeletions counts the missing orders that it did not void.
func (t *Turn) Passed(ctx context.Context, checkpoint any, asked, heldDeletions int32) error {
	t.Progress = nil
	return t.hold(ctx, func(tx postgres.Tx) error {
		if err := tx.SourcePassed(ctx, dbgen.SourcePassedParams{ID: t.ID, Asked: asked, Now: t.Now(), HeldDeletions: heldDeletions}); err != nil {
			return err
		}
		return t.save(ctx, tx, checkpoint)
	})
}

func (t *Turn) save(ctx context.Context, tx postgres.Tx, checkpoint any) (err error) {
	p := dbgen.SourceSaveParams{ID: t.ID, DueAt: t.row.DueAt, WebhooksActive: t.WebhooksActive}
	p.Checkpoint, err = json.Marshal(checkpoint)
	if err != nil {
		return err
	}
	p.Notices, err = json.Marshal(t.notices)
	if err != nil {
		return err
	}
	if t.Progress != nil {
		p.Stage = string(t.Progress.Stage)
		p.StageDone = t.Progress.Done
		p.StageTotal = t.Progress.Total
	}
	row, err := tx.SourceSave(ctx, p)
	if err != nil {
		return err
	}
	t.worked = true
	t.advanced = t.advanced || row.Stage != t.row.Stage || row.StageDone != t.row.StageDone
	t.row = row
	src, err := t.service.sourceOf(t.Shop, row)
	if err != nil {
		return err
	}
	t.Source = src
	return nil
}

// hold runs fn in a transaction, if the turn still has its lease. Every turn begins by locking the
// source's row, so one that takes the lease over meanwhile waits for this transaction.
func (t *Turn) hold(ctx context.Context, fn func(postgres.Tx) error) error {
	return t.service.DB.InShop(ctx, t.Shop.ID, func(tx postgres.Tx) error {
		if _, err := tx.SourceLock(ctx, t.ID); err != nil && !postgres.NoRows(err) {
			return err
		}
		if err := t.lease.Check(ctx, tx); err != nil {
			return err
		}
		return fn(tx)
	})
}
