package testenv

import (
	"context"
	"regexp"
	"sync"

	"github.com/jackc/pgx/v5"
)

// Statements records the names of the sqlc queries that an app runs.
type Statements struct {
	mu        sync.Mutex
	recording bool
	names     []string
}

var queryName = regexp.MustCompile(`^-- name: (\w+)`)

// cached are the queries that run again whenever a brief cache expires.
var cached = map[string]bool{"ShopBySlug": true, "KeyByHash": true, "FormulaList": true, "ExperimentArms": true}

// During returns the queries that ran while fn did, less River's and the look-ups of keys and
// formulas. Use it on an app that works no jobs.
func (s *Statements) During(fn func()) []string {
	s.mu.Lock()
	s.recording, s.names = true, nil
	s.mu.Unlock()
	fn()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recording = false
	return s.names
}

var riverQuery = regexp.MustCompile(`river_|pg_notify`)

func (s *Statements) record(sql string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.recording {
		return
	}
	if m := queryName.FindStringSubmatch(sql); m != nil && !cached[m[1]] && !riverQuery.MatchString(sql) {
		s.names = append(s.names, m[1])
	}
}

// TraceQueryStart implements pgx.QueryTracer.
func (s *Statements) TraceQueryStart(ctx context.Context, _ *pgx.Conn, data pgx.TraceQueryStartData) context.Context {
	s.record(data.SQL)
	return ctx
}

// TraceQueryEnd implements pgx.QueryTracer.
func (*Statements) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

// TraceBatchStart implements pgx.BatchTracer.
func (s *Statements) TraceBatchStart(ctx context.Context, _ *pgx.Conn, data pgx.TraceBatchStartData) context.Context {
	for _, query := range data.Batch.QueuedQueries {
		s.record(query.SQL)
	}
	return ctx
}

// TraceBatchQuery implements pgx.BatchTracer.
func (*Statements) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}

// TraceBatchEnd implements pgx.BatchTracer.
func (*Statements) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData) {}
