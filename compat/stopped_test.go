package compat

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// The recorded servers were stopped between jobs. This one is stopped in the middle of a preview, and
// with a periodic job waiting whose kind later releases lack.
func TestAServerThatWasStoppedAtWorkLeavesNothingStuck(t *testing.T) {
	t.Parallel()
	url := EmptyDatabase(t)
	_, err := connect(t, url).Exec(t.Context(), read(t, "testdata/v0.2.0", databaseFile))
	Must(t, err)
	conn := connect(t, url)
	_, err = conn.Exec(t.Context(), `SET shelfrank.shop_id = 1;
		INSERT INTO river_job (kind, queue, args, max_attempts) VALUES ('imports_recover', 'imports_recover', '{}', 1)`)
	Must(t, err)
	var image int64
	Must(t, conn.QueryRow(t.Context(), "UPDATE product_images SET work = 'running' WHERE work = 'queued' RETURNING id").Scan(&image))

	db, err := postgres.Open(t.Context(), url, nil)
	Must(t, err)
	db.Close()
	var work string
	var jobs int
	Must(t, conn.QueryRow(t.Context(), `SELECT work, (SELECT count(*) FROM river_job WHERE kind = 'imports_recover')
		FROM product_images WHERE id = $1`, image).Scan(&work, &jobs))
	Equal(t, work, "queued")
	Equal(t, jobs, 0)
}
