package backup

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/jackc/pgx/v5"
)

// target gives the schema that new tables go to, and whether it has tables other than an extension's.
const target = `SELECT coalesce(current_schema(), ''), EXISTS (SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
	WHERE n.nspname = current_schema() AND c.relkind IN ('r', 'p')
		AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'))`

//go:embed move.sql
var moveSQL string

// Restored says what came back besides the rows.
type Restored struct {
	// Pictures counts the images' files that the backup held.
	Pictures int
	// PicturesElsewhere is set if there are images and it held no files: it was made of a bucket, or by v0.2.0 or before.
	PicturesElsewhere bool
}

// Restore loads a backup into an empty database, whole or not at all, and its pictures into the
// location of the blobs. The tables go to the schema that the user's search path prefers, whichever
// they came from. The service's role and its grants come with the next migration.
func Restore(ctx context.Context, url, blobs string, from io.Reader) (*Restored, error) {
	s, err := begin(ctx, url, "BEGIN")
	if err != nil {
		return nil, err
	}
	defer s.close()
	dump := newDumpReader(from)
	if err := s.restoreRows(ctx, dump); err != nil {
		return nil, err
	}
	// pg_restore need not have read to the end.
	if _, err := io.Copy(io.Discard, dump); err != nil {
		return nil, err
	}
	var restored Restored
	if dump.hasPictures {
		// They are stored before the commit, so that no image is ever without its files.
		restored.Pictures, err = restorePictures(ctx, dump.file, blobs)
	} else {
		restored.PicturesElsewhere, err = s.hasImages(ctx)
	}
	if err != nil {
		return nil, err
	}
	if _, err := s.Exec(ctx, "COMMIT"); err != nil {
		return nil, err
	}
	// A dump has no planner statistics.
	_, err = s.Exec(ctx, "ANALYZE")
	return &restored, err
}

func (s *session) hasImages(ctx context.Context) (found bool, err error) {
	if _, err := s.Exec(ctx, "SET LOCAL shelfrank.backup = on"); err != nil {
		return false, err
	}
	err = s.QueryRow(ctx, "SELECT EXISTS (SELECT FROM product_images)").Scan(&found)
	return found, err
}

// restoreRows loads a dump, and leaves the transaction open.
func (s *session) restoreRows(ctx context.Context, from io.Reader) error {
	var schema string
	var used bool
	if err := s.QueryRow(ctx, target).Scan(&schema, &used); err != nil {
		return err
	} else if used || s.installed != "" {
		return errors.New("the database already has tables, and they are left alone: restore into a new database or a new SHELFRANK_DATA_DIR")
	} else if schema == "" {
		return errors.New("the user's search_path names no schema that exists, so the tables have nowhere to go")
	}

	// The table of contents comes first, and a pipe can be read only once.
	var head bytes.Buffer
	var listing strings.Builder
	if err := s.run(ctx, io.TeeReader(from, &head), &listing, "pg_restore", "--list"); err != nil {
		return err
	}
	source, entries, err := ourEntries(listing.String())
	if err != nil {
		return err
	}
	if err := s.load(ctx, io.MultiReader(&head, from), entries, source, schema); err != nil {
		return err
	}
	return s.checkShopsHaveRows(ctx)
}

// load restores the entries into the schema that they came from, and moves them if that is not the one wanted.
func (s *session) load(ctx context.Context, archive io.Reader, entries, source, schema string) error {
	list, err := os.CreateTemp("", "shelfrank-")
	if err != nil {
		return err
	}
	defer os.Remove(list.Name())
	_, err = list.WriteString(entries)
	if err := errors.Join(err, list.Close()); err != nil {
		return err
	}
	var exists bool
	if err := s.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1)", source).Scan(&exists); err != nil {
		return err
	} else if !exists {
		if _, err := s.Exec(ctx, "CREATE SCHEMA "+pgx.Identifier{source}.Sanitize()); err != nil {
			return err
		}
	}
	err = s.lend(ctx, archive, nil, "pg_restore", "--exit-on-error", "--no-owner", "--no-privileges", "--no-publications", "--no-security-labels",
		"--no-tablespaces", "--schema="+source, "--use-list="+list.Name())
	if err != nil {
		return err
	}
	// pg_restore has emptied the search path.
	if _, err := s.Exec(ctx, "SELECT set_config('search_path', quote_ident($1), false), set_config('shelfrank.source', $2, true)", schema, source); err != nil || source == schema {
		return err
	}
	if _, err := s.Exec(ctx, moveSQL); err != nil || exists {
		return err
	}
	_, err = s.Exec(ctx, "DROP SCHEMA "+pgx.Identifier{source}.Sanitize())
	return err
}

// checkShopsHaveRows refuses the dump that v0.1.0 made behind a pooler, which names the shops and
// has none of their rows. Every shop has a formula.
func (s *session) checkShopsHaveRows(ctx context.Context) error {
	if _, err := s.Exec(ctx, "SET LOCAL row_security = on; SELECT set_config('shelfrank.shop_id', min(id)::text, true) FROM shops"); err != nil {
		return err
	}
	var hollow bool
	if err := s.QueryRow(ctx, "SELECT EXISTS (SELECT FROM shops) AND NOT EXISTS (SELECT FROM formulas)").Scan(&hollow); err != nil || !hollow {
		return err
	}
	return errors.New("the backup names shops but holds none of their data, as those do that v0.1.0 made through a connection pooler: nothing is restored")
}
