package upload_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAJobGoesOnWhereItsWorkerStopped(t *testing.T) {
	f := newFixture(t)
	f.env.Imports.StepSize = 10
	large := header
	for i := range 50 {
		large += fmt.Sprintf("L%02d,POT,1,1,2025-03-01,\n", i)
	}
	id := f.read(mugs, large, cups)
	Equal(t, f.try("importJobStart("+f.at(id)+")"), "[]")

	// Another transaction claims an order in the middle of the large file, so the worker is stopped there.
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	Must(t, f.env.DB.InShop(t.Context(), f.ID, func(tx postgres.Tx) error {
		_, err := tx.Exec(t.Context(), `INSERT INTO books (id) VALUES ('L25')`)
		go func() { stopped <- f.env.Uploads.Work(ctx, f.Shop.Shop) }()
		Eventually(t, "its progress shows", func() bool {
			return f.Select(`SELECT progress > 0 AND (SELECT count(*) FROM ledger) = 21 FROM import_jobs`) == "true"
		})
		Equal(t, f.try("importJobDiscard(id: "+id+")")+f.try("importUndo(id: 1)"), "[WRONG_STATE][WRONG_STATE]")
		stop()
		Equal(t, <-stopped != nil, true)
		return err
	}))
	Equal(t, f.Select(`SELECT (state, attempts, progress) FROM import_jobs`), "(IMPORTING,0,)")

	// A worker that is killed leaves its lease, and the job is its own until that runs out.
	f.Exec(`INSERT INTO leases (kind, work_id, expires_at) VALUES ('uploads', 0, now() + interval '30 seconds')`)
	f.work()
	// The large file's checkpoint is the job's to go on from, so the sweep leaves it alone.
	f.Exec(`UPDATE leases SET expires_at = now() WHERE kind = 'import_task'`)
	f.sweep()
	Equal(t, f.Select(`SELECT count(*) FROM ledger`), "21")
	f.Exec(`UPDATE leases SET expires_at = now()`)
	f.Exec(`DELETE FROM river_job`)
	f.env.Another(app.Worker)
	Eventually(t, "the sweep has found a worker", func() bool { return f.job(id, "state") == `{"state":"COMPLETED"}` })

	Equal(t, f.job(id, "importId summary { rows stored { added duplicates } }"), `{"importId":"1","summary":{"rows":52,"stored":{"added":52,"duplicates":0}}}`)
	Equal(t, f.Select(`SELECT array_agg(concat_ws(' ', id, files, events, duplicates, first_day, last_day)) FROM imports`), `{"1 3 52 0 2025-03-01 2025-03-02"}`)
	Equal(t, fmt.Sprint(f.listed(), f.keptFiles()), "[POT MUG CUP]0")
}

func TestAFailureOfStorageIsNoFaultOfTheFile(t *testing.T) {
	f := newFixture(t)
	id := f.read(mugs, cups)
	Equal(t, f.try("importJobStart("+f.at(id)+")"), "[]")
	// A folder in a blob's place can be opened, and not read.
	path := filepath.Join(f.blobs, f.UID, "imports", id, "1")
	Must(t, os.Remove(path))
	Must(t, os.Mkdir(path, 0o700))
	for range 8 {
		Equal(t, f.env.Uploads.Work(t.Context(), f.Shop.Shop) != nil, true)
		Equal(t, f.job(id, "state"), `{"state":"IMPORTING"}`)
	}
	f.work()
	Equal(t, f.job(id, "state error"), `{"state":"FAILED","error":"The server gave up after 8 attempts at importing. Its log has the cause."}`)
	Equal(t, f.keptFiles(), 0)

	lost := f.send(nil, mugs).Text("r.job.id")
	Must(t, os.RemoveAll(filepath.Join(f.blobs, f.UID)))
	f.work()
	Equal(t, strings.HasPrefix(f.job(lost, "state error"), `{"state":"FAILED","error":"The files are no longer`), true)
}
