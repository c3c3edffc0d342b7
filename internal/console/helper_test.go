package console_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/shelfrank/shelfrank/internal/console"
	"github.com/shelfrank/shelfrank/internal/demo/picture"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	today     = "2026-04-16"
	yesterday = "2026-04-15"
	// names selects the products of the rankings page's list.
	names = ".ranking .name"
)

// fixture is a shop, and a browser that is closed before its server.
type fixture struct {
	*browser
	env  *Env
	shop *Shop
}

func setUp(t *testing.T, settings ...string) *fixture {
	t.Helper()
	t.Parallel()
	env := New(t, slices.Concat([]string{"SHELFRANK_WEBHOOK_ALLOW_CIDRS=127.0.0.1", "SHELFRANK_OUTBOX_RETRY_DELAYS=10ms"}, settings)...)
	env.Clock.Set(today + "T13:00:00Z")
	return &fixture{env: env, shop: env.Shop("uk"), browser: newBrowser(t)}
}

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

// signIn follows the link that the demo prints.
func (f *fixture) signIn(c *Client) {
	f.t.Helper()
	f.visit(console.SignInURL(f.env.URL, c.Key))
	f.see("h1", "Rankings")
}

func (f *fixture) open(route string) {
	f.t.Helper()
	f.visit(f.env.URL + "/#" + route)
}

// pictureFile returns the path of a PNG.
func (f *fixture) pictureFile() string {
	f.t.Helper()
	content, err := picture.PNG("Stoneware Mug")
	Must(f.t, err)
	path := filepath.Join(f.t.TempDir(), "mug.png")
	Must(f.t, os.WriteFile(path, content, 0o600))
	return path
}

// loaded is an expression for whether the first picture that matches has loaded.
func loaded(selector string) string {
	return fmt.Sprintf("document.querySelector(%q).naturalWidth > 0", selector)
}
