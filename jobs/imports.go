package jobs

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/upload"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// uploadWorkers bounds the memory that imports take in one process.
const uploadWorkers = 2

// uploadTimeout is only the last resort. A job that it cuts short goes on at the next sweep.
const uploadTimeout = 6 * time.Hour

type uploadsSweep struct{}

func (uploadsSweep) Kind() string { return "import_sweep" }

// AddUploads adds the jobs that work admins' uploads and undos, and finish or clean up what dead workers and commands left.
func (s *Set) AddUploads(uploads *upload.Service) {
	s.queue(upload.Queue, uploadWorkers)
	chore[uploadsSweep](s, 15*time.Second, uploads.Sweep)
	addTask(s, task[upload.WorkArgs]{timeout: uploadTimeout, work: func(ctx context.Context, args upload.WorkArgs) error {
		return s.inShop(ctx, args.ShopID, func(sh *shop.Shop) error { return uploads.Work(ctx, sh) })
	}})
}
