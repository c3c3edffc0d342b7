package jobs

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/lease"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

type leasesPurge struct{}

func (leasesPurge) Kind() string { return "leases_purge" }

// AddLeases adds the job that deletes the leases that have run out.
func (s *Set) AddLeases(db *postgres.DB) {
	chore[leasesPurge](s, time.Hour, func(ctx context.Context, sh *shop.Shop) error { return lease.Purge(ctx, db.Shop(sh.ID)) })
}
