package upload_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	header = "order,sku,qty,price,date,customer\n"
	mugs   = header + "1,MUG,2,4.50,2025-03-01,ada\n"
	cups   = header + "2,CUP,1,3,2025-03-02,bo\n"
)

// fixture is a shop whose jobs stay in their queue until the test works them.
type fixture struct {
	*Shop
	t     *testing.T
	env   *Env
	blobs string
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	blobs := t.TempDir()
	env := NewPart(t, app.API, "SHELFRANK_BLOB_URL="+blobs)
	return &fixture{Shop: env.Shop("shop"), t: t, env: env, blobs: blobs}
}

const create = `mutation($files: [Upload!]!, $options: ImportOptionsInput! = {}) {
	r: importJobCreate(files: $files, options: $options) { job { id } userErrors { code field } } }`

func (f *fixture) send(vars Vars, contents ...string) *Response {
	f.t.Helper()
	files := make([]File, len(contents))
	for i, content := range contents {
		files[i] = File{Name: string(rune('a'+i%26)) + ".csv", Content: content}
	}
	resp, err := f.Admin.Upload(create, vars, files...)
	Must(f.t, err)
	Equal(f.t, resp.Code(), "")
	return resp
}

// read uploads files, has them read, and returns their job's ID.
func (f *fixture) read(contents ...string) string {
	f.t.Helper()
	id := f.send(nil, contents...).Text("r.job.id")
	f.work()
	return id
}

func (f *fixture) work() {
	f.t.Helper()
	Must(f.t, f.env.Uploads.Work(f.t.Context(), f.Shop.Shop))
}

func (f *fixture) sweep() {
	f.t.Helper()
	Must(f.t, f.env.Uploads.Sweep(f.t.Context(), f.Shop.Shop))
}

// job returns some fields of a job, as JSON.
func (f *fixture) job(id, fields string) string {
	f.t.Helper()
	data := string(f.Admin.Query(`query($id: ID!) { j: importJob(id: $id) { `+fields+` } }`, Vars{"id": id}).Data)
	return data[len(`{"j":`) : len(data)-1]
}

// at returns the arguments that name a job as it is now.
func (f *fixture) at(id string) string {
	return "id: " + id + ", version: " + f.Select("SELECT version FROM import_jobs WHERE id = "+id)
}

// try sends a mutation, and returns the codes of its refusals.
func (f *fixture) try(call string) string {
	f.t.Helper()
	return f.Admin.Query("mutation { r: "+call+" { userErrors { code } } }", nil).Text("r.userErrors.*.code")
}

// do sends a mutation that must be taken, and works what follows from it.
func (f *fixture) do(call string) {
	f.t.Helper()
	Equal(f.t, f.try(call), "[]")
	f.work()
}

func (f *fixture) keptFiles() (n int) {
	Must(f.t, filepath.WalkDir(f.blobs, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			n++
		}
		return err
	}))
	return n
}

func (f *fixture) listed() string {
	f.t.Helper()
	return f.Backend.Query(`{ rankings(period: MONTHLY, date: "2025-03-02") { entries { product { id } } } }`, nil).Text("rankings.entries.*.product.id")
}
