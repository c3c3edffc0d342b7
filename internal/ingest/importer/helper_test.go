package importer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// fixture is a shop to import into.
type fixture struct {
	*Shop
	env *Env
	t   testing.TB
	// req holds the options of the next imports.
	req importer.Request
	// stepSize, if it is not 0, makes files count as large from that many rows.
	stepSize int
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	env := NewPart(t, app.API)
	return &fixture{Shop: env.Shop("shop"), env: env, t: t}
}

// another returns a second shop of the same app.
func (f *fixture) another(slug string) *fixture {
	return &fixture{Shop: f.env.Shop(slug), env: f.env, t: f.t}
}

// inSteps returns the shop with transactions that store about so many rows.
func (f fixture) inSteps(size int) *fixture {
	f.stepSize = size
	return &f
}

func (f *fixture) imports() *importer.Service {
	if f.stepSize == 0 {
		return f.env.Imports
	}
	return f.env.Imports.WithStepSize(f.stepSize)
}

func (f *fixture) request(contents ...string) importer.Request {
	req, dir := f.req, f.t.TempDir()
	for i, content := range contents {
		req.Paths = append(req.Paths, filepath.Join(dir, fmt.Sprint(i, ".csv")))
		Must(f.t, os.WriteFile(req.Paths[i], []byte(content), 0o600))
	}
	req.Actor = "test"
	return req
}

// try imports files with these contents in one command.
func (f *fixture) try(contents ...string) *importer.Summary {
	f.t.Helper()
	summary, err := f.imports().Import(f.t.Context(), f.Shop.Shop, f.request(contents...))
	Must(f.t, err)
	return summary
}

// store is try for files that must not be refused.
func (f *fixture) store(contents ...string) *importer.Summary {
	f.t.Helper()
	summary := f.try(contents...)
	for _, file := range summary.Files {
		if file.Err != nil {
			f.t.Fatal(file.Err, file.BadRows)
		}
	}
	return summary
}

func (f *fixture) undo(id int64) bulk.Undone {
	f.t.Helper()
	undone, err := f.imports().Undo(f.t.Context(), f.Shop.Shop, "test", id)
	Must(f.t, err)
	return undone
}

// sales spells the metrics as "product day units revenue", with variants rolled up.
func (f *fixture) sales() string {
	f.t.Helper()
	return f.Select(`SELECT coalesce(string_agg(concat_ws(' ', id, to_char(day, 'MM-DD'), units, revenue), '; ' ORDER BY id, day), '') FROM (
		SELECT root.id, m.day, sum(m.units) AS units, sum(m.revenue) AS revenue
		FROM product_metrics m JOIN products p ON p.key = m.product_key JOIN products root ON root.key = coalesce(p.parent_key, p.key)
		GROUP BY 1, 2) sums`)
}

// product returns some fields of a product as the API has them.
func (f *fixture) product(id, fields string) string {
	f.t.Helper()
	text, err := json.Marshal(f.Admin.Query(`query($id: ID!) { product(id: $id) { `+fields+` } }`, Vars{"id": id}).Get("product"))
	Must(f.t, err)
	return string(text)
}

func counts(s *importer.Summary) string {
	return fmt.Sprintf("%d new, %d duplicates", s.Added, s.Duplicates)
}

// mentions counts the books, and the rows of their index, that hold a member's ID.
func (f *fixture) mentions(member string) string {
	return f.Select(`SELECT (SELECT count(*) FROM books WHERE position(convert_to($1, 'UTF8') IN reports) > 0 OR position($1 IN entries::text) > 0)
		+ (SELECT count(*) FROM book_members WHERE member_id = $1)`, member)
}
