package faults

import (
	"fmt"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// freeze stops a server with SIGSTOP. In a run of some duration it does so while the server holds a
// shop's ranking lock, and keeps it frozen until the other server has published in every shop.
func (r *round) freeze(s *server, lasting time.Duration) {
	// The other server's requests may be waiting for the frozen one's locks.
	defer r.outages.begin(r.servers...)()
	defer func() { Must(r.t, s.cmd.Process.Signal(syscall.SIGCONT)) }()
	if *duration == 0 {
		Must(r.t, s.cmd.Process.Signal(syscall.SIGSTOP))
		time.Sleep(lasting)
		return
	}
	r.freezeInLock(s)
	began := time.Now()
	for _, n := range r.tenants {
		published := fmt.Sprintf("SELECT id FROM ranking_runs WHERE state = 'COMPLETED' AND finished_at > '%s'", began.Add(time.Second).Format(time.RFC3339Nano))
		for len(query(r.rig, n.slug, pgx.RowTo[int64], published)) == 0 {
			time.Sleep(250 * time.Millisecond)
			if time.Since(began) > 2*time.Minute {
				r.t.Fatalf("%s has published nothing in the 2 minutes since a server froze", n.slug)
			}
		}
	}
	r.t.Logf("       every shop published again after %.0fs", time.Since(began).Seconds())
}

// freezeInLock stops and continues the server until it is caught with a ranking lock.
func (r *round) freezeInLock(s *server) {
	const stuck = `SELECT count(*) FROM pg_locks l JOIN pg_stat_activity a USING (pid)
		WHERE l.relation = 'ranking_state'::regclass AND l.mode = 'RowShareLock' AND a.state = 'idle in transaction' AND a.state_change < now() - $1::interval`
	conn, err := pgx.Connect(r.t.Context(), r.postgres.URL())
	Must(r.t, err)
	defer conn.Close(r.t.Context())
	held := func(since time.Duration) bool {
		var count int
		Must(r.t, conn.QueryRow(r.t.Context(), stuck, since).Scan(&count))
		return count > 0
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if !held(0) {
			continue
		}
		Must(r.t, s.cmd.Process.Signal(syscall.SIGSTOP))
		time.Sleep(500 * time.Millisecond)
		if held(400 * time.Millisecond) {
			return
		}
		Must(r.t, s.cmd.Process.Signal(syscall.SIGCONT))
	}
	r.t.Fatal("the server was never caught with a ranking lock")
}
