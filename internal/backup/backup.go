// Package backup dumps and restores the database with PostgreSQL's own programs. It adds what
// forced row-level security asks for, and keeps roles out of the dump, so that it can be restored
// under any user.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/jackc/pgx/v5"
)

// unreadable finds the tables of which the user would see only some rows, whatever the setting.
const unreadable = `SELECT relname::text FROM pg_class c
	WHERE relrowsecurity AND row_security_active(oid) AND NOT (
		pg_has_role('pg_database_owner', 'USAGE') AND EXISTS (SELECT FROM pg_policy WHERE polrelid = c.oid AND polname = 'backup'))
	ORDER BY 1`

// Dump writes every shop's data, as of one instant, in pg_dump's custom format. It does not migrate.
func Dump(ctx context.Context, url string, to io.Writer) error {
	d, err := connect(ctx, url)
	if err != nil {
		return err
	}
	defer d.close()
	var ours bool
	if err := d.QueryRow(ctx, "SELECT to_regclass('shops') IS NOT NULL").Scan(&ours); err != nil {
		return err
	} else if !ours {
		return errors.New("the database holds nothing of shelfrank's: check SHELFRANK_DATABASE_URL and SHELFRANK_DATA_DIR")
	}
	// With row security on, pg_dump leaves out what it cannot see, and says nothing.
	rows, _ := d.Query(ctx, unreadable)
	if tables, err := pgx.CollectRows(rows, pgx.RowTo[string]); err != nil {
		return err
	} else if len(tables) > 0 {
		return fmt.Errorf("row-level security would keep rows of %s out of the backup: connect as the database's owner", tables[0])
	}
	return d.run(ctx, nil, to, "pg_dump", "--format=custom", "--enable-row-security", "--no-privileges")
}

// Restore loads a dump into an empty database, whole or not at all. The service's role and its
// grants come with the next migration.
func Restore(ctx context.Context, url string, from *os.File) error {
	d, err := connect(ctx, url)
	if err != nil {
		return err
	}
	defer d.close()
	var used bool
	if err := d.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema())").Scan(&used); err != nil {
		return err
	} else if used {
		return errors.New("the database already has tables, and they are left alone: restore into a new database or a new SHELFRANK_DATA_DIR")
	}
	if err := d.run(ctx, from, nil, "pg_restore", "--single-transaction", "--no-owner", "--no-privileges"); err != nil {
		return err
	}
	// A dump has no planner statistics.
	_, err = d.Exec(ctx, "SET statement_timeout = 0; ANALYZE")
	return err
}
