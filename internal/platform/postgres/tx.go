package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// Tx is a transaction for one shop. Pass its Tx field to River.
type Tx struct {
	pgx.Tx
	*dbgen.Queries
}

const rollbackTimeout = 5 * time.Second

// InShop runs fn in a transaction for the shop, and commits if it returns nil.
// Inside fn, use no other connection: a full pool would wait for itself.
func (db *DB) InShop(ctx context.Context, shopID int32, fn func(Tx) error) error {
	return db.transact(ctx, "BEGIN", shopID, fn)
}

// Snapshot runs fn in a read-only transaction whose statements all see the same instant.
func (db *DB) Snapshot(ctx context.Context, shopID int32, fn func(Tx) error) error {
	return db.transact(ctx, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", shopID, fn)
}

// AsOwner is InShop as the configured user, who may also delete shops and append-only rows.
func (db *DB) AsOwner(ctx context.Context, shopID int32, fn func(Tx) error) error {
	return db.transact(ctx, "BEGIN; SET LOCAL ROLE NONE", shopID, fn)
}

// Enter makes the rest of the transaction work for another shop, such as one it has just created.
func (tx Tx) Enter(ctx context.Context, shopID int32) error {
	_, err := tx.Exec(ctx, setShop(shopID))
	return err
}

// Redoable has the commit not wait for the disk. It is for work that is done again if a crash of
// PostgreSQL loses it. Any later commit that does wait takes this one to the disk too.
func (tx Tx) Redoable(ctx context.Context) error {
	_, err := tx.Exec(ctx, "SET LOCAL synchronous_commit = off")
	return err
}

func setShop(shopID int32) string { return fmt.Sprintf("SET LOCAL shelfrank.shop_id = %d", shopID) }

func (db *DB) transact(ctx context.Context, begin string, shopID int32, fn func(Tx) error) error {
	begin += "; SET LOCAL " + planAnew
	if timeout := statementTimeout(ctx); timeout != "" {
		begin += "; SET LOCAL statement_timeout = " + timeout
	}
	release, err := db.connections.Acquire(ctx, shopID)
	if err != nil {
		return err
	}
	defer release()
	tx, err := db.pool.BeginTx(ctx, pgx.TxOptions{BeginQuery: begin + "; " + setShop(shopID)})
	if err != nil {
		return err
	}
	defer func() {
		// A cancelled context would close the connection instead of returning it to the pool.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rollbackTimeout)
		defer cancel()
		_ = tx.Rollback(ctx)
	}()
	if err := fn(Tx{tx, dbgen.New(tx)}); err != nil {
		return err
	}
	return tx.Commit(ctx)
}
