package app

import (
	"github.com/shelfrank/shelfrank/internal/audit"
	"github.com/shelfrank/shelfrank/internal/outbox"
	"github.com/shelfrank/shelfrank/internal/retry"
)

func (a *App) openOutbox() {
	a.Audit = audit.NewLog(a.DB)
	a.Retries = retry.NewHistory(a.DB)
	a.Outbox = outbox.NewService(a.DB, a.Queue, a.Log, a.Metrics, a.Settings.Outbox)
	a.Runs.AnnounceTo(a.Outbox)
}
