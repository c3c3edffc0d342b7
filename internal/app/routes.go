package app

import (
	"context"
	"net/http"

	"riverqueue.com/riverui"

	"github.com/shelfrank/shelfrank/graph"
	"github.com/shelfrank/shelfrank/internal/console"
	"github.com/shelfrank/shelfrank/internal/preview"
)

func (a *App) routes(ctx context.Context, part Part) (http.Handler, error) {
	password, err := a.OperatorPassword()
	if err != nil {
		return nil, err
	}
	jobsUI, err := riverui.NewHandler(&riverui.HandlerOpts{
		Endpoints: riverui.NewEndpoints(a.Queue, nil), Logger: a.riverLog(), Prefix: "/jobs",
	})
	if err != nil {
		return nil, err
	}
	if err := jobsUI.Start(ctx); err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	mux.Handle("/jobs/", operatorOnly(password, jobsUI))
	if part != Worker {
		mux.Handle("/graphql", graph.NewHandler(&a.Resolver, graph.Options{Log: a.Log, Metrics: a.Metrics}))
		mux.Handle("GET "+preview.Route, a.Images)
		mux.Handle("/", console.Handler())
	}
	return mux, nil
}
