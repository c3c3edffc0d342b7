// Package backup dumps and restores the database with PostgreSQL's own programs. It adds what
// forced row-level security asks for, proves that a dump is whole, and keeps to what is
// shelfrank's, so that a dump can be restored under any user and into any schema. The pictures
// of a folder follow the dump in the same file.
package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
)

// relations lists what the schema $1 holds, but for sequences that belong to a table. A relation is hidden
// if row-level security would keep some of its rows from this session, which pg_dump would pass over in silence.
const relations = `SELECT format('%I.%I', n.nspname, c.relname), c.relname::text,
		ARRAY(SELECT format('%I.%I', n.nspname, s.relname) FROM pg_depend d JOIN pg_class s ON s.oid = d.objid AND s.relkind = 'S'
			WHERE d.classid = 'pg_class'::regclass AND d.refobjid = c.oid AND d.deptype IN ('a', 'i')),
		c.relkind = 'r',
		EXISTS (SELECT FROM pg_policy WHERE polrelid = c.oid AND polname = 'own_shop'),
		EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'),
		row_security_active(c.oid) AND (
			NOT pg_has_role('pg_database_owner', 'USAGE')
			OR NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = c.oid AND polcmd = 'r' AND polroles = ARRAY['pg_database_owner'::regrole::oid]
				AND pg_get_expr(polqual, polrelid) = $$(current_setting('shelfrank.backup'::text, true) = 'on'::text)$$)
			OR EXISTS (SELECT FROM pg_policy WHERE polrelid = c.oid AND NOT polpermissive AND polcmd IN ('r', '*')))
	FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
	WHERE n.nspname = $1 AND c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S')
		AND NOT (c.relkind = 'S' AND EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype IN ('a', 'i')))
	ORDER BY 1`

type relation struct {
	// Name is quoted and has the schema's before it, as pg_dump writes it.
	Name string
	Bare string
	// Sequences are the table's own, named as it is.
	Sequences []string

	HasRows, OwnedByShops, OfExtension, Hidden bool
}

// Summary says what a backup holds.
type Summary struct {
	Tables int
	Rows   int64
	// LeftOut names other programs' tables that share shelfrank's schema.
	LeftOut []string
	// Of the files that the images have, Pictures are in the backup, PicturesInBucket are left where
	// they are, and PicturesMissing were not in the folder.
	Pictures, PicturesInBucket, PicturesMissing int
}

// Dump writes every shop's data, as of one instant, in pg_dump's custom format, and then its pictures
// if the location of the blobs is a folder. It does not migrate. After an error, what it has written
// lacks its end and cannot be restored.
func Dump(ctx context.Context, url, blobs string, to io.Writer) (*Summary, error) {
	s, err := begin(ctx, url, "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL shelfrank.backup = on; SET LOCAL row_security = on")
	if err != nil {
		return nil, err
	}
	defer s.close()
	if s.installed == "" {
		return nil, errors.New("the database holds nothing of shelfrank's: check SHELFRANK_DATABASE_URL and SHELFRANK_DATA_DIR")
	}
	rows, _ := s.Query(ctx, relations, s.installed)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[relation])
	if err != nil {
		return nil, err
	}
	summary, counts := &Summary{}, map[string]int64{}
	args := []string{"--format=custom", "--enable-row-security", "--no-privileges", "--no-publications", "--no-security-labels",
		"--no-tablespaces", "--schema=" + pgx.Identifier{s.installed}.Sanitize()}
	for _, r := range found {
		switch {
		case !isOurs(r.Bare) && !r.OwnedByShops:
			// A newer shelfrank's table has a name that this one does not know, but the same policy.
			for _, name := range append(r.Sequences, r.Name) {
				args = append(args, "--exclude-table="+name)
			}
			if !r.OfExtension {
				summary.LeftOut = append(summary.LeftOut, r.Name)
			}
		case r.Hidden:
			return nil, fmt.Errorf("row-level security would keep rows of %s out of the backup: connect as the database's owner, and leave shelfrank's policies as they were made", r.Bare)
		case r.HasRows:
			var count int64
			if err := s.QueryRow(ctx, "SELECT count(*) FROM ONLY "+r.Name).Scan(&count); err != nil {
				return nil, err
			}
			counts[r.Name], summary.Tables, summary.Rows = count, summary.Tables+1, summary.Rows+count
		}
	}
	pictures, err := s.pictures(ctx)
	if err != nil {
		return nil, err
	}
	out := &heldBack{to: to}
	if err := s.dump(ctx, args, counts, out); err != nil {
		return nil, err
	}
	// The snapshot holds up vacuuming, and copying files has no need of it.
	s.close()
	if folder, isFolder := blobstore.Folder(blobs); !isFolder {
		summary.PicturesInBucket = len(pictures)
	} else if len(pictures) > 0 {
		if err := writePictures(ctx, out, folder, pictures, summary); err != nil {
			return nil, err
		}
	}
	return summary, out.release()
}

// dump reads pg_dump's output back as it comes, and fails unless it has the rows that were counted.
func (s *session) dump(ctx context.Context, args []string, counts map[string]int64, out *heldBack) error {
	readBack, copied := io.Pipe()
	var group errgroup.Group
	group.Go(func() error {
		err := s.checkRows(ctx, readBack, counts)
		// pg_dump must be able to finish, so that its own error is the one reported.
		_, _ = io.Copy(io.Discard, readBack)
		return err
	})
	err := s.lend(ctx, nil, io.MultiWriter(out, copied), "pg_dump", args...)
	_ = copied.Close()
	if checkErr := group.Wait(); err != nil {
		return cmp.Or(out.err, err)
	} else if checkErr != nil {
		return fmt.Errorf("the backup is not whole: %w", checkErr)
	}
	return nil
}
