package wordpress_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/shelfrank/shelfrank/integrations/wordpress"
	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestTheServerOffersEveryFileOfThePlugin(t *testing.T) {
	t.Parallel()
	response, err := http.Get(NewPart(t, app.API).URL + wordpress.Route)
	Must(t, err)
	defer response.Body.Close()
	packed, err := io.ReadAll(response.Body)
	Must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	Must(t, err)

	got := map[string]string{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		Must(t, err)
		got[file.Name] = string(content)
		Equal(t, file.Mode(), 0o644)
	}
	want := map[string]string{}
	Must(t, filepath.WalkDir("shelfrank", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		want[path] = string(content)
		return err
	}))
	Equal(t, got, want)
}

// seed returns a shop that sold the mug 11 with the tray 12 three weeks ago, and many of the lamp 13 yesterday.
func seed(t *testing.T) (*Env, *Shop) {
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-17T12:00:00Z")
	s := env.Shop("shop")
	s.Upsert(Vars{"id": "11", "name": "Mug"}, Vars{"id": "12"}, Vars{"id": "13", "categories": []Vars{{"id": "lamps", "name": "Lamps"}}})
	var orders []Vars
	sell := func(productID, day, amount, order string) {
		orders = append(orders, With(Order(productID, day, 1, amount), Vars{"orderId": order, "memberId": order}))
	}
	for i := range 4 {
		sell("11", "2026-03-27", "9", fmt.Sprint("set", i))
		sell("12", "2026-03-27", "5", fmt.Sprint("set", i))
	}
	for i := range 30 {
		sell("13", "2026-04-16", "40", fmt.Sprint("lamp", i))
	}
	s.Record(orders...)
	s.Refresh()
	s.Admin.Query(`mutation {
		home: shelfUpsert(input: {handle: "home", title: "Home", pins: [{productId: "12", position: 1}]}) { shelf { version } }
		with: shelfUpsert(input: {handle: "with", title: "With", list: TOGETHER}) { shelf { version } }
		trackingSet(enabled: true) { shop { tracking } } }`, nil)
	return env, s
}

func TestThePluginsOwnTests(t *testing.T) {
	t.Parallel()
	env, s := seed(t)
	phpunit := exec.CommandContext(t.Context(), "phpunit", "--fail-on-skipped")
	phpunit.Env = append(os.Environ(), "PLUGIN_SERVER_URL="+env.URL, "PLUGIN_STOREFRONT_KEY="+s.Storefront.Key, "PLUGIN_ADMIN_KEY="+s.Admin.Key)
	if output, err := phpunit.CombinedOutput(); err != nil {
		t.Fatalf("phpunit (scripts/install php installs it): %v\n%s", err, output)
	}

	// The script's beacons get no answer, so nothing else would notice one that the schema had left behind.
	script, err := os.ReadFile("shelfrank/assets/track.js")
	Must(t, err)
	beacons := regexp.MustCompile(`"(mutation\(.*)",`).FindAllSubmatch(script, -1)
	Equal(t, len(beacons), 2)
	variables := Vars{"visitor": "v", "events": []Vars{{"type": "CART", "productId": "11"}}, "handle": "home", "productId": "11"}
	for _, beacon := range beacons {
		Equal(t, bytes.Contains(s.Storefront.Query(string(beacon[1]), variables).Data, []byte(`"userErrors":[]`)), true)
	}
}
