package embedded

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// account is the user that root runs PostgreSQL as. A nil account is the caller's own.
type account syscall.Credential

// accountFor returns the account to serve dataDir as: for root, its owner or a
// well-known unprivileged user.
func accountFor(dataDir string) (*account, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	if info, err := os.Stat(dataDir); err == nil {
		if a := owner(info); a.Uid != 0 {
			return a, nil
		}
		return nil, fmt.Errorf("%s belongs to root, and PostgreSQL refuses to run as root: give it to another user, as with chown -R postgres: %q", dataDir, dataDir)
	}
	for _, name := range []string{"postgres", "_postgres", "nobody"} {
		u, err := user.Lookup(name)
		if err != nil {
			continue
		}
		// macOS spells nobody as -2.
		uid, uidErr := strconv.ParseInt(u.Uid, 10, 64)
		gid, gidErr := strconv.ParseInt(u.Gid, 10, 64)
		return &account{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr) //nolint:gosec // IDs are 32 bits wide.
	}
	return nil, errors.New("PostgreSQL refuses to run as root, and there is no user postgres or nobody to run it as")
}

func owner(info fs.FileInfo) *account {
	stat := info.Sys().(*syscall.Stat_t)
	return &account{Uid: stat.Uid, Gid: stat.Gid}
}

func userName(uid uint32) string {
	id := strconv.FormatUint(uint64(uid), 10)
	if u, err := user.LookupId(id); err == nil {
		return "user " + u.Username
	}
	return "user " + id
}

// command returns a command that runs as the account, without the caller's
// secrets, locale or PG* variables.
func (a *account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...) //nolint:gosec // Running installed servers is this package's job.
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: (*syscall.Credential)(a)}
	return cmd
}

// barrier returns the outermost folder that keeps the account out of dir, or "" if it can enter. It starts a shell
// there as that account, since the folders' modes alone would miss ACLs.
func (a *account) barrier(ctx context.Context, dir string) string {
	cmd := a.command(ctx, "/bin/sh", "-c", ":")
	cmd.Dir = dir
	if !errors.Is(cmd.Run(), fs.ErrPermission) {
		return ""
	}
	if parent := filepath.Dir(dir); parent != dir {
		if outer := a.barrier(ctx, parent); outer != "" {
			return outer
		}
	}
	return dir
}

// admit lets the account pass through the data directory and the home.
func (a *account) admit(ctx context.Context, h home) error {
	if a == nil {
		return nil
	}
	if err := errors.Join(allowSearch(filepath.Dir(h.dir)), allowSearch(h.dir)); err != nil {
		return err
	}
	if closed := a.barrier(ctx, h.dir); closed != "" {
		return fmt.Errorf("PostgreSQL refuses to run as root, and %s cannot enter %s: set SHELFRANK_DATA_DIR to a folder outside it, such as /var/lib/shelfrank, or run chmod o+x %q",
			userName(a.Uid), closed, closed)
	}
	return nil
}

// mkdir makes a folder that only the account can enter.
func (a *account) mkdir(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil || a == nil {
		return err
	}
	return os.Chown(dir, int(a.Uid), int(a.Gid))
}
