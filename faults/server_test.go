package faults

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync/atomic"
	"syscall"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// server is a `shelfrank serve` that can be started again.
type server struct {
	rig           *rig
	args, environ []string
	// url is nil while it is down: its port may then be anyone's.
	url    atomic.Pointer[string]
	cmd    *exec.Cmd
	exited chan struct{}
	log    string
}

var servingAt = regexp.MustCompile(`serving.*?(http://127\.0\.0\.1:\d+)`)

func (r *rig) serve(args ...string) *server { return r.serveWith(nil, args...) }

func (r *rig) serveWith(environ []string, args ...string) *server {
	s := &server{rig: r, environ: environ, args: append([]string{"serve"}, args...)}
	s.start()
	r.t.Cleanup(func() {
		_ = s.cmd.Process.Kill()
		<-s.exited
		if r.t.Failed() {
			r.t.Logf("a server's log ends:\n%s", s.logEnd())
		}
	})
	return s
}

func (s *server) start() {
	t := s.rig.t
	s.log = filepath.Join(t.TempDir(), "log")
	log, err := os.Create(s.log)
	Must(t, err)
	defer log.Close()
	cmd, exited := s.rig.command(s.args...), make(chan struct{})
	cmd.Env = append(cmd.Env, s.environ...)
	cmd.Stderr = log
	Must(t, cmd.Start())
	s.cmd, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait()
		s.url.Store(nil)
		close(exited)
	}()
	Eventually(t, "a server listens", func() bool {
		s.mustRun()
		text, err := os.ReadFile(s.log)
		Must(t, err)
		if found := servingAt.FindSubmatch(text); found != nil {
			s.url.Store(new(string(found[1])))
		}
		return s.url.Load() != nil
	})
}

// mustRun fails the test if the server has ended unasked, as it does on a data race.
func (s *server) mustRun() {
	select {
	case <-s.exited:
		s.rig.t.Fatalf("a server ended by itself (%s):\n%s", s.cmd.ProcessState, s.logEnd())
	default:
	}
}

// end waits for the signal to end the server, which after SIGTERM must exit cleanly.
func (s *server) end(signal syscall.Signal) {
	s.mustRun()
	s.url.Store(nil)
	Must(s.rig.t, s.cmd.Process.Signal(signal))
	<-s.exited
	if signal == syscall.SIGTERM && !s.cmd.ProcessState.Success() {
		s.rig.t.Fatalf("a server did not shut down cleanly (%s):\n%s", s.cmd.ProcessState, s.logEnd())
	}
}

func (s *server) logEnd() []byte {
	text, _ := os.ReadFile(s.log)
	return text[max(0, len(text)-4000):]
}
