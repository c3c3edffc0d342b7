package postgres

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
)

// A process that freezes, or loses its network, leaves its transactions open with their locks. PostgreSQL's timeouts do
// not cover that: a connection may be stuck in mid-statement, and each of its connections that waited for a lock would
// get it and start a new timeout. So processes watch each other. Every connection holds an advisory lock that
// identifies its process, called its mark. Every 5 seconds each process ends the transactions of any mark that has
// begun no statement for 30 seconds. That query is also its own heartbeat.
const (
	// FrozenAfter is how long a process may be silent before the others end its transactions.
	FrozenAfter   = 30 * time.Second
	watchInterval = FrozenAfter / 6

	// A mark is a shared advisory lock, whose keys are this and a number that the process draws.
	// A migration finds the processes of older releases by it, so it never changes.
	markClass = 0x7368656c
)

// keepAliveSQL has the server notice within a minute that a single connection is gone.
const keepAliveSQL = `SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3`

func markSQL(mark int32) string {
	return fmt.Sprintf("SELECT pg_advisory_lock_shared(%d, %d)", markClass, mark)
}

// endFrozenSQL leaves alone a statement that is still computing. Once it finishes, its connection waits for the client,
// and a later check ends it.
const endFrozenSQL = `
	WITH marked AS MATERIALIZED (
		SELECT a.pid, a.xact_start, a.wait_event_type, max(a.query_start) OVER (PARTITION BY l.objid) AS last_heard
		FROM pg_locks l JOIN pg_stat_activity a ON a.pid = l.pid
		WHERE l.locktype = 'advisory' AND l.classid = $1 AND l.objsubid = 2 AND l.mode = 'ShareLock'
		  AND a.datname = current_database() AND a.usename = session_user)
	SELECT count(pg_terminate_backend(pid)) FROM marked
	WHERE last_heard < now() - $2::interval AND xact_start IS NOT NULL AND wait_event_type IN ('Client', 'Lock')`

// EndFrozen ends the transactions of processes that have been silent for so long, and counts them.
func (db *DB) EndFrozen(ctx context.Context, silence time.Duration) (ended int, err error) {
	// Only the configured user may see and end its own connections.
	err = pgx.BeginTxFunc(ctx, db.probe, pgx.TxOptions{BeginQuery: "BEGIN; SET LOCAL ROLE NONE"}, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, endFrozenSQL, uint32(markClass), silence).Scan(&ended)
	})
	return ended, err
}

// Watch is this process's heartbeat, and its watch over the others. It returns when ctx ends.
func (db *DB) Watch(ctx context.Context, log *slog.Logger) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchInterval):
		}
		lookCtx, cancel := context.WithTimeout(ctx, watchInterval)
		ended, err := db.EndFrozen(lookCtx, FrozenAfter)
		cancel()
		if ended > 0 {
			log.Warn("ended the transactions of a process that has stopped answering", "connections", ended, "silent_for", FrozenAfter)
		} else if err != nil && Code(err) != "" {
			// An error with no code is an outage, which probes and jobs report.
			log.Warn("could not look for frozen processes", "error", err)
		}
	}
}
