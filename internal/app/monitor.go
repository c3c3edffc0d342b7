package app

import (
	"log/slog"
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/shelfrank/shelfrank/internal/app/monitor"
)

func (a *App) metricsHandler() http.Handler {
	a.Metrics.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		monitor.Stores{DB: a.DB, Redis: a.Redis}, monitor.Backlog{DB: a.DB, Log: a.Log},
		monitor.Budgets{"connections": a.DB.Budget(), "lists": a.Rankings.Budget(), "browsers": a.Tracking.Budget()},
	)
	return promhttp.HandlerFor(a.Metrics, promhttp.HandlerOpts{
		ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn), MaxRequestsInFlight: 4,
	})
}

// profiler serves Go's profiles. Those that take a while extend their own write deadline.
func profiler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/cmdline", pprof.Cmdline)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
