package console_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/app/demo/picture"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/web/console"
)

const (
	today     = "2026-04-16"
	yesterday = "2026-04-15"
	// names selects the products of the rankings page's list.
	names = ".ranking .name"
	// conflict selects a form's lines on what others have changed.
	conflict = "form .notice li"
)

// fixture is a shop, and a browser that is closed before its server.
type fixture struct {
	*browser
	env  *Env
	shop *Shop
	// url is where the browser finds the console.
	url string
}

// setUp makes the test a parallel one, and returns its fixture. Its server works no jobs.
func setUp(t *testing.T, settings ...string) *fixture {
	t.Helper()
	t.Parallel()
	return newFixture(t, app.API, settings...)
}

// setUpWithWorkers is setUp for a test of imports, pictures, webhooks or whatever else takes a job.
func setUpWithWorkers(t *testing.T, settings ...string) *fixture {
	t.Helper()
	t.Parallel()
	return newFixture(t, app.Everything, settings...)
}

func newFixture(t *testing.T, part app.Part, settings ...string) *fixture {
	t.Helper()
	env := NewPart(t, part, slices.Concat([]string{"SHELFRANK_WEBHOOK_ALLOW_CIDRS=127.0.0.1", "SHELFRANK_OUTBOX_RETRY_DELAYS=10ms"}, settings)...)
	env.Clock.Set(today + "T13:00:00Z")
	return &fixture{env: env, shop: env.Shop("uk"), browser: newBrowser(t), url: env.URL}
}

// anotherTab opens a tab of the same browser, and signs in there as the admin.
func (f *fixture) anotherTab() *fixture {
	f.t.Helper()
	other := &fixture{env: f.env, shop: f.shop, browser: openTab(f.ctx, f.t), url: f.url}
	other.expected = f.expected
	other.signIn(f.shop.Admin)
	return other
}

// mutate makes a change behind the browser's back.
func (f *fixture) mutate(call string) {
	f.t.Helper()
	Equal(f.t, f.shop.Admin.Query("mutation { m: "+call+" { userErrors { message } } }", nil).Text("m.userErrors"), "[]")
}

// webhook subscribes the address to published lists, and returns its ID.
func (f *fixture) webhook(address string) string {
	f.t.Helper()
	f.mutate(fmt.Sprintf("webhookCreate(url: %q, topics: [RANKINGS_PUBLISHED])", address))
	return f.shop.Select("SELECT max(id) FROM webhooks")
}

// addImage gives a product an image, and waits for its preview.
func (f *fixture) addImage(productID string) {
	f.t.Helper()
	content, err := mugPicture()
	Must(f.t, err)
	_, err = f.env.Images.Add(f.t.Context(), f.shop.Shop, "", productID, preview.Upload{Content: bytes.NewReader(content), Size: int64(len(content))})
	Must(f.t, err)
	f.awaitState("product_images", "COMPLETED")
}

var mugPicture = sync.OnceValues(func() ([]byte, error) { return picture.PNG("Stoneware Mug") })

// stock sells three products. Yesterday's revenue ranks Lamp, Kettle, Mug; its units, the reverse.
func (f *fixture) stock() {
	f.t.Helper()
	kitchen := []Vars{{"id": "kitchen", "name": "Kitchen"}}
	f.shop.Upsert(
		Vars{"id": "lamp", "name": "Lamp", "brand": Vars{"id": "halfmoon", "name": "Halfmoon"}, "price": "90", "url": "/products/lamp"},
		Vars{"id": "kettle", "name": "Kettle", "categories": kitchen},
		Vars{"id": "mug", "name": "Mug", "categories": kitchen},
	)
	f.shop.Record(
		Order("mug", "2026-04-13", 100, "1000"), Order("kettle", "2026-04-14", 1, "40"), Order("lamp", "2026-04-14", 1, "30"),
		Order("lamp", yesterday, 1, "90"), Order("kettle", yesterday, 2, "80"), Order("mug", yesterday, 3, "30"),
	)
	f.shop.Refresh()
}

// sellTogether sells two products in three orders of three weeks ago, and in one of yesterday.
func (f *fixture) sellTogether(one, other string) {
	f.t.Helper()
	for i, day := range []string{"2026-03-25", "2026-03-25", "2026-03-25", yesterday} {
		f.shop.Sync(State(fmt.Sprint("pair-", i), day, day, Line(one, 1, "1"), Line(other, 1, "1")))
	}
	f.shop.Refresh()
}

// signIn follows the link that the demo prints.
func (f *fixture) signIn(c *Client) {
	f.t.Helper()
	f.visit(console.SignInURL(f.url, c.Key))
	f.see("h1", "Rankings")
}

func (f *fixture) open(route string) {
	f.t.Helper()
	f.visit(f.url + "/#" + route)
}

// pictureFile returns the path of a PNG.
func (f *fixture) pictureFile() string {
	f.t.Helper()
	content, err := mugPicture()
	Must(f.t, err)
	path := filepath.Join(f.t.TempDir(), "mug.png")
	Must(f.t, os.WriteFile(path, content, 0o600))
	return path
}

// loaded is an expression for whether the first picture that matches has loaded.
func loaded(selector string) string {
	return fmt.Sprintf("document.querySelector(%q).naturalWidth > 0", selector)
}
