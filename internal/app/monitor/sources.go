package monitor

import (
	"context"
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

var (
	sourceQuiet    = describe("shelfrank_source_quiet_seconds", "Time since the source last polled or applied a webhook without a failure, or else since it was connected.", "shop", "platform")
	sourceFailures = describe("shelfrank_source_failures", "The source's attempts in a row that have failed.", "shop", "platform")
	sourceItems    = describe("shelfrank_source_items", "Webhooks that wait, orders and products that are set aside, and deletions that await an admin.", "shop", "platform", "state")
)

func (b Backlog) sources(ctx context.Context, out chan<- prometheus.Metric, sh dbgen.Shop) error {
	rows, err := b.DB.Shop(sh.ID).SourceBacklog(ctx)
	for _, row := range rows {
		platform := strings.ToLower(row.Platform)
		out <- gauge(sourceQuiet, row.QuietSeconds, sh.Slug, platform)
		out <- gauge(sourceFailures, float64(row.Failures), sh.Slug, platform)
		out <- gauge(sourceItems, float64(row.Waiting), sh.Slug, platform, "waiting")
		out <- gauge(sourceItems, float64(row.SetAside), sh.Slug, platform, "set_aside")
		out <- gauge(sourceItems, float64(row.HeldDeletions), sh.Slug, platform, "held_deletions")
	}
	return err
}
