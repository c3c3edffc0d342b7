package embedded

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// What a supervisor is started with.
const (
	supervisorName = "shelfrank-supervisor"
	planVariable   = "SHELFRANK_SUPERVISOR_PLAN"
	lockFD         = 3
	listenerFD     = 4
)

// stopTimeout is how long a server may take to stop before it is killed, which
// costs PostgreSQL a recovery and no data.
const stopTimeout = 2 * time.Minute

// init turns the process into a supervisor if it was started as one. Doing so
// here lets any executable that imports the package, a test too, supervise. It
// also keeps to the main thread, whose death Linux reports to the server.
func init() {
	if len(os.Args) == 0 || os.Args[0] != supervisorName {
		return
	}
	if err := supervise(); err != nil {
		fmt.Fprintln(os.Stderr, supervisorName+":", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// supervisor runs a server once. Starting it again is up to the users, who have
// to be able to replace a dead supervisor anyway.
type supervisor struct {
	plan
	engine     engine
	serverLock *os.File
}

func supervise() error {
	s := &supervisor{}
	if err := json.Unmarshal([]byte(os.Getenv(planVariable)), &s.plan); err != nil {
		return fmt.Errorf("read the plan: %w", err)
	}
	i := slices.IndexFunc(engines, func(e engine) bool { return e.name() == s.Engine })
	if i < 0 {
		return fmt.Errorf("unknown server %q", s.Engine)
	}
	s.engine = engines[i]

	syscall.CloseOnExec(lockFD)
	inherited := os.NewFile(listenerFD, controlSocket)
	listener, err := net.FileListener(inherited)
	if err := errors.Join(err, inherited.Close()); err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	started := make(chan struct{})
	users := admitUsers(listener, stop, func() bool {
		<-started
		for !s.engine.ready(ctx) {
			if sleep(ctx, pollInterval) != nil {
				return false
			}
		}
		return true
	})

	offset := logSize(os.Stderr)
	err = s.run(ctx, started)
	if ctx.Err() != nil {
		err = nil
	}
	stop()
	var failure string
	if err != nil {
		failure = fmt.Sprintf("%v; %s ends:\n%s", err, filepath.Join(s.Home, logFile), logTail(os.Stderr, offset))
	}
	_ = listener.Close()
	_ = syscall.Close(lockFD)
	users.dismiss(failure)
	return err
}

// run returns when the server has ended, by itself or because ctx has. It
// returns an error only if the server could not start.
func (s *supervisor) run(ctx context.Context, started chan<- struct{}) error {
	if err := s.takeOver(ctx); err != nil {
		return err
	}
	defer s.serverLock.Close()
	cmd, err := s.engine.command(ctx, s)
	if err != nil {
		return err
	}
	if err := s.start(cmd); err != nil {
		return err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	for !s.engine.ready(ctx) {
		select {
		case <-exited:
			return fmt.Errorf("%s did not start (%s)", filepath.Base(cmd.Path), cmd.ProcessState)
		case <-time.After(pollInterval):
		}
	}
	close(started)
	<-exited
	return nil
}

// takeOver takes the server lock, after ending whatever an earlier supervisor left.
func (s *supervisor) takeOver(ctx context.Context) (err error) {
	for signalled := false; ; signalled = true {
		s.serverLock, err = tryLock(serverLock)
		if err != nil {
			return err
		} else if s.serverLock != nil {
			return s.serverLock.Truncate(0)
		}
		// The lock is held, so the recorded process ID is not from before a reboot. The signal goes to its process
		// group, since the ID alone may just have been reused by an unrelated process.
		if pid := readPID(serverLock); pid > 1 && !signalled {
			_ = syscall.Kill(-pid, stopSignal)
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
}

// child returns a command that logs to the log, holds the server lock, and is
// stopped when ctx or the supervisor ends.
func (s *supervisor) child(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := s.Account.command(ctx, program, args...)
	cmd.Dir = s.Home
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.ExtraFiles = []*os.File{s.serverLock}
	cmd.SysProcAttr.Setpgid = true
	stopWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, stopSignal) }
	cmd.WaitDelay = stopTimeout
	return cmd
}

// start starts a child and records its ID for takeOver.
func (s *supervisor) start(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	// Without the ID, which a full disk can cause, the server still works.
	_, _ = s.serverLock.WriteAt(fmt.Appendf(nil, "%-10d\n", cmd.Process.Pid), 0)
	return nil
}

// readPID returns the number on a file's first line, or 0.
func readPID(path string) int {
	text, _ := os.ReadFile(filepath.Clean(path))
	line, _, _ := strings.Cut(string(text), "\n")
	pid, _ := strconv.Atoi(strings.TrimSpace(line))
	return pid
}
