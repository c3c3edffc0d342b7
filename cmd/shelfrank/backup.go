package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/app/backup"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
)

type backupCmd struct {
	File string `arg:"" help:"A file that does not exist yet, or - for standard output."`
}

func (c *backupCmd) Run(ctx context.Context) error {
	var summary *backup.Summary
	dump := func(to *os.File) error {
		return withDatabase(ctx, func(url string) (err error) {
			if summary, err = backup.Dump(ctx, url, to); err == nil && len(summary.LeftOut) > 0 {
				notice("These are not shelfrank's, and are left out: %s.", strings.Join(summary.LeftOut, ", "))
			}
			return err
		})
	}
	if c.File == "-" {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("a backup is not text: name a file, or redirect standard output")
		}
		return dump(os.Stdout)
	}
	if err := refuseExisting(c.File); err != nil {
		return err
	}
	// The file gets its name only once it is whole.
	draft, err := os.CreateTemp(filepath.Dir(c.File), filepath.Base(c.File)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(dump(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// Another backup may have taken the name meanwhile.
	if err := refuseExisting(c.File); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), c.File); err != nil {
		return err
	}
	notice("Wrote %s, and read back all %d rows of its %d tables. Images are not in it: copy their folder or bucket too.", c.File, summary.Rows, summary.Tables)
	return nil
}

func refuseExisting(file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists, and is left alone: name a new file", file)
	}
	return nil
}

type restoreCmd struct {
	File *os.File `arg:"" help:"What backup wrote, or - for standard input."`
}

func (c *restoreCmd) Run(ctx context.Context, p *process) error {
	return withDatabase(ctx, func(url string) error {
		if err := backup.Restore(ctx, url, c.File); err != nil {
			return err
		}
		if _, err := p.open(ctx); err != nil {
			return fmt.Errorf("the data is restored, but: %w", err)
		}
		notice("Restored. Images are not in a backup: put back their folder or bucket too.")
		return nil
	})
}

// withDatabase gives the database's URL, without migrating it as opening the app would.
func withDatabase(ctx context.Context, do func(url string) error) error {
	settings, err := app.ReadSettings(os.Environ())
	if err != nil {
		return err
	}
	if settings.DatabaseURL != "" {
		return do(settings.DatabaseURL)
	}
	server, err := embedded.Postgres(ctx, embedded.Options{Dir: settings.DataDir})
	if err != nil {
		return err
	}
	return errors.Join(do(server.URL()), server.Close())
}
