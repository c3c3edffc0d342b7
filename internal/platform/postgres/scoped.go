package postgres

import (
	"context"
	"errors"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// scoped sends each statement in a batch behind the one that sets the shop. PostgreSQL runs a
// batch as one implicit transaction, so the setting lasts for just that statement.
type scoped struct {
	db     *DB
	shopID int32
}

func (s scoped) send(ctx context.Context, sql string, args []any) (pgx.BatchResults, error) {
	var batch pgx.Batch
	enter := "SELECT set_config('shelfrank.shop_id', $1, true)"
	if takesArray(args) {
		enter += ", " + planAnewCall
	}
	if shopID, timeout := strconv.Itoa(int(s.shopID)), statementTimeout(ctx); timeout == "" {
		batch.Queue(enter, shopID)
	} else {
		batch.Queue(enter+", set_config('statement_timeout', $2, true)", shopID, timeout)
	}
	batch.Queue(sql, args...)
	release, err := s.db.connections.Acquire(ctx, s.shopID)
	if err != nil {
		return nil, err
	}
	results := budgeted{s.db.pool.SendBatch(ctx, &batch), release}
	if _, err := results.Exec(); err != nil {
		_ = results.Close()
		return nil, err
	}
	return results, nil
}

// budgeted gives its slot of the budget back together with its connection.
type budgeted struct {
	pgx.BatchResults
	release func()
}

func (b budgeted) Close() error {
	defer b.release()
	return b.BatchResults.Close()
}

func (s scoped) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	results, err := s.send(ctx, sql, args)
	if err != nil {
		return pgconn.CommandTag{}, err
	}
	tag, err := results.Exec()
	return tag, firstError(err, results.Close())
}

func (s scoped) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	results, err := s.send(ctx, sql, args)
	if err != nil {
		return nil, err
	}
	rows, err := results.Query()
	if err != nil {
		_ = results.Close()
		return nil, err
	}
	return &batchRows{Rows: rows, results: results}, nil
}

func (s scoped) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return rowFunc(func(dest ...any) error {
		results, err := s.send(ctx, sql, args)
		if err != nil {
			return err
		}
		err = results.QueryRow().Scan(dest...)
		return firstError(err, results.Close())
	})
}

type rowFunc func(dest ...any) error

func (f rowFunc) Scan(dest ...any) error { return f(dest...) }

// batchRows ends its batch, and so commits, as soon as the rows are read.
type batchRows struct {
	pgx.Rows
	results  pgx.BatchResults
	closeErr error
}

func (r *batchRows) Next() bool {
	if r.Rows.Next() {
		return true
	}
	r.Close()
	return false
}

func (r *batchRows) Close() {
	if r.results != nil {
		r.Rows.Close()
		r.closeErr = r.results.Close()
		r.results = nil
	}
}

func (r *batchRows) Err() error { return firstError(r.Rows.Err(), r.closeErr) }

// firstError returns the statement's error if it has one, and otherwise that of closing its batch. A failure to close
// also wins over ErrNoRows, since the commit may have failed.
func firstError(statement, closing error) error {
	if closing != nil && (statement == nil || errors.Is(statement, pgx.ErrNoRows)) {
		return closing
	}
	return statement
}
