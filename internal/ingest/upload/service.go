// Package upload imports the files that an admin sends through the API, and undoes imports, as jobs
// that a server works. A job reads its files and reports how they are understood, waits for the
// admin's answers, and stores them with the importer that the command line uses.
package upload

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// The limits of one upload.
const (
	MaxBytes = 500 << 20
	MaxFiles = 500
	// maxProducts bounds a worker's memory, which grows with a file's products and not with its sales.
	maxProducts = 500_000
	maxAnswers  = 200
	// maxOpen is how many of a shop's uploads may take room in the blob store at once.
	maxOpen = 5
)

// Service holds what the jobs need.
type Service struct {
	DB      *postgres.DB
	Blobs   *blobstore.Store
	Queue   *river.Client[pgx.Tx]
	Imports *importer.Service
	// Memory is the budget that large files are read in.
	Memory *memory.Budget
	// Publish brings a shop's lists and statistics up to date.
	Publish func(context.Context, *shop.Shop) error
	Now     func() time.Time
	Log     *slog.Logger
}

// Queue is River's queue for imports.
const Queue = "imports"

// WorkArgs ask for a shop's import jobs to be worked. A River job too many does no harm.
type WorkArgs struct {
	ShopID int32 `json:"shopId"`
}

// Kind implements river.JobArgs.
func (WorkArgs) Kind() string { return "import_work" }

// InsertOpts leaves retrying to the sweep.
func (WorkArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: Queue, MaxAttempts: 1} }
