package embedded

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// draftDir is where a cluster is made. It gets its real name only when it is
// whole, so an interruption leaves nothing that looks like data.
const draftDir = clusterDir + ".new"

// The owner has the rights that a managed service gives, and so cannot bypass
// row-level security.
const bootstrapSQL = `CREATE ROLE shelfrank LOGIN CREATEROLE CREATEDB
CREATE DATABASE shelfrank OWNER shelfrank STRATEGY file_copy
`

func makeCluster(ctx context.Context, s *supervisor) error {
	if err := os.RemoveAll(draftDir); err != nil {
		return err
	}
	if err := s.Account.mkdir(draftDir); err != nil {
		return err
	}
	run := func(input, program string, args ...string) error {
		cmd := s.child(ctx, filepath.Join(filepath.Dir(s.Program), program), args...)
		cmd.Stdin = strings.NewReader(input)
		cmd.Stdout = nil
		err := s.start(cmd)
		if err == nil {
			err = cmd.Wait()
		}
		if err != nil {
			return fmt.Errorf("create the database: %s: %w", program, err)
		}
		return nil
	}

	// initdb passes the path through a shell, so it gets a relative one with no special characters.
	err := run("", "initdb", "-D", draftDir, "--username=postgres", "--encoding=UTF8", "--locale=C",
		"--auth-local=trust", "--auth-host=reject", "--no-sync")
	if err != nil {
		return err
	}
	err = run(bootstrapSQL, "postgres", "--single", "-D", draftDir, "-F", "-c", "exit_on_error=on", "-c", "log_checkpoints=off", "postgres")
	if err != nil {
		return err
	}
	if s.Settings["fsync"] != "off" {
		if err := run("", "initdb", "-D", draftDir, "--sync-only"); err != nil {
			return err
		}
	}
	if err := os.Rename(draftDir, clusterDir); err != nil {
		return err
	}
	// If a power cut undid the rename, the next start would discard the data as a draft.
	dir, err := os.Open(".")
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
