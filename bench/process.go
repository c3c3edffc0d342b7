package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"
)

// process is a program under measurement.
type process struct {
	address string

	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	// ended is closed once err is set.
	ended chan struct{}
	err   error
	peak  atomic.Int64
}

func (l *lab) start(environ []string, program string, args ...string) (*process, error) {
	p := &process{cmd: exec.Command(program, args...), ended: make(chan struct{})}
	p.cmd.Env = slices.Concat(os.Environ(), environ)
	p.cmd.Stdout = &p.stdout
	p.cmd.Stderr = &p.stderr
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	l.processes = append(l.processes, p)
	go func() {
		if err := p.cmd.Wait(); err != nil {
			p.err = fmt.Errorf("%s: %w\n%s%s", program, err, &p.stdout, &p.stderr)
		}
		close(p.ended)
	}()
	return p, nil
}

// command runs shelfrank to its end.
func (l *lab) command(ctx context.Context, environ []string, args ...string) (*process, error) {
	return l.commandOf(ctx, environ, l.binary, args...)
}

func (l *lab) commandOf(ctx context.Context, environ []string, program string, args ...string) (*process, error) {
	p, err := l.start(environ, program, args...)
	if err != nil {
		return nil, err
	}
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-p.ended:
			return p, p.err
		case <-time.After(20 * time.Millisecond):
			p.memory()
		}
	}
}

// listen starts a server on a free port, which it is told in the variable, and waits until it listens.
func (l *lab) listen(ctx context.Context, variable string, environ []string, program string, args ...string) (*process, error) {
	free, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := free.Addr().String()
	if err := free.Close(); err != nil {
		return nil, err
	}
	p, err := l.start(append(slices.Clone(environ), variable+"="+address), program, args...)
	if err != nil {
		return nil, err
	}
	p.address = address
	return p, until(ctx, func() (bool, error) {
		select {
		case <-p.ended:
			return false, errors.Join(fmt.Errorf("%s ended at once", program), p.err)
		default:
			// Any answer will do.
			_, err := p.operatorGet(ctx, "/healthz")
			return err == nil, nil
		}
	})
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// memory returns the most resident memory that the process has been seen to have. It is read from
// /proc, since what wait4 reports on Linux includes the memory of the parent.
func (p *process) memory() string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if m := highWater.FindSubmatch(status); m != nil {
		kB, _ := strconv.ParseInt(string(m[1]), 10, 64)
		p.peak.Store(kB)
	}
	if p.peak.Load() == 0 {
		return "peak memory unknown without /proc"
	}
	return fmt.Sprintf("peak %d MB", p.peak.Load()*1024/1e6)
}

// processorTime returns what a process's threads have used so far, or 0 without /proc.
func processorTime(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		var used time.Duration
		stat, _ := os.ReadFile(thread)
		_, _ = fmt.Sscan(string(stat), &used)
		total += used
	}
	return total
}

// reportMemory reports the peak beside its target, in MB.
func (p *process) reportMemory(target int64) {
	peak := p.memory()
	report("the server's memory", peak, fmt.Sprintf("target under %d MB: %s", target, verdict(p.peak.Load()*1024/1e6 < target)))
}

func (l *lab) stopProcesses() error {
	var errs []error
	for _, p := range l.processes {
		select {
		case <-p.ended:
			errs = append(errs, p.err)
		default:
			_ = p.cmd.Process.Signal(syscall.SIGTERM)
			<-p.ended
		}
	}
	l.processes = nil
	return errors.Join(errs...)
}

// until polls for a condition.
func until(ctx context.Context, condition func() (bool, error)) error {
	for {
		if holds, err := condition(); holds || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(2 * time.Millisecond):
		}
	}
}
