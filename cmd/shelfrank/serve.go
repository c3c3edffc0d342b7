package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/logging"
)

type serveCmd struct {
	Only string `enum:",api,worker" default:"" placeholder:"api|worker" help:"Only answer requests, or only work jobs."`
}

func (c *serveCmd) Run(ctx context.Context, p *process) error {
	a, err := p.openServer(ctx)
	if err != nil {
		return err
	}
	attributes := []any{"url", a.PublicURL()}
	if a.Settings.OperatorPassword == "" {
		attributes = append(attributes, "operator_password_file", a.OperatorPasswordFile())
	}
	a.Log.Info("serving", attributes...)
	return a.Serve(ctx, app.Part(c.Only))
}

// openServer returns the app for a command that stays running. It listens first, so that a port
// in use fails before any work.
func (p *process) openServer(ctx context.Context) (*app.App, error) {
	settings, err := app.ReadSettings(os.Environ())
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", settings.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w (SHELFRANK_LISTEN chooses the address)", err)
	}
	paceCollector(settings.Memory)
	log := logging.New(os.Stderr, settings.Logging, slog.LevelInfo)
	if address, ok := listener.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() && settings.PublicURL == "" {
		log.Warn("set SHELFRANK_PUBLIC_URL: preview URLs begin with the listen address, which names no host")
	}
	p.app, err = app.Open(ctx, settings, app.Options{Log: log, Listener: listener})
	return p.app, err
}
