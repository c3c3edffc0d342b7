package e2e_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

type object = map[string]any

// site is a WordPress with WooCommerce, and the shelfrank server that it is connected to as a source.
type site struct {
	url, serverURL, adminKey, storefrontKey string
	// run tells what this run makes from what an earlier one left.
	run      string
	chromium context.Context
	admin    *tab
}

func setUp(t *testing.T) *site {
	if os.Getenv("WORDPRESS_URL") == "" {
		t.Skip("WORDPRESS_URL names no site to test against: see docs/development.md")
	}
	setting := func(name string) string {
		if os.Getenv(name) == "" {
			t.Fatalf("%s must be set along with WORDPRESS_URL: see docs/development.md", name)
		}
		return os.Getenv(name)
	}
	s := &site{
		url:           strings.TrimRight(setting("WORDPRESS_URL"), "/"),
		serverURL:     strings.TrimRight(setting("WORDPRESS_SERVER_URL"), "/"),
		adminKey:      setting("WORDPRESS_ADMIN_KEY"),
		storefrontKey: setting("WORDPRESS_STOREFRONT_KEY"),
		run:           fmt.Sprint("test-", time.Now().Unix()),
		chromium:      startChromium(t),
	}
	s.admin = s.signIn(t, setting("WORDPRESS_USER"), setting("WORDPRESS_PASSWORD"))
	return s
}

func (s *site) signIn(t *testing.T, user, password string) *tab {
	t.Helper()
	b := s.newTab(t)
	b.visit(s.url + "/wp-login.php")
	b.fill(object{"log": user, "pwd": password, "redirect_to": s.url + "/wp-admin/profile.php"})
	b.follow("#wp-submit")
	b.await(`document.querySelector("#wpadminbar") !== null`, "true")
	return b
}

// ask sends a query to shelfrank, and returns its data.
func (s *site) ask(t *testing.T, key, query string, variables object) gjson.Result {
	t.Helper()
	body, err := json.Marshal(object{"query": query, "variables": variables})
	must(t, err)
	request, err := http.NewRequest(http.MethodPost, s.serverURL+"/graphql", bytes.NewReader(body))
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+key)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(t, err)
	if gjson.GetBytes(answer, "errors").Exists() || gjson.GetBytes(answer, "data.*.userErrors.0").Exists() {
		t.Fatalf("%s\ngave %s", query, answer)
	}
	return gjson.GetBytes(answer, "data")
}

// ids returns the IDs that a storefront key finds at a path of its answer, joined by commas.
func (s *site) ids(t *testing.T, query, path string) string {
	t.Helper()
	var ids []string
	for _, id := range s.ask(t, s.storefrontKey, query, nil).Get(path).Array() {
		ids = append(ids, id.String())
	}
	return strings.Join(ids, ",")
}

func (s *site) shelfIDs(t *testing.T, handle, arguments string) string {
	t.Helper()
	return s.ids(t, fmt.Sprintf(`{ shelf(handle: %q, %s) { items { product { id } } } }`, handle, arguments), "shelf.items.#.product.id")
}

// saveShelf saves a shelf until the test ends.
func (s *site) saveShelf(t *testing.T, shelf object) {
	t.Helper()
	s.ask(t, s.adminKey, `mutation($shelf: ShelfInput!) { shelfUpsert(input: $shelf) { userErrors { message } } }`, object{"shelf": shelf})
	t.Cleanup(func() {
		s.ask(t, s.adminKey, `mutation($handle: String!) { shelfDelete(handle: $handle) { userErrors { message } } }`, object{"handle": shelf["handle"]})
	})
}

// rest calls WordPress's REST API as the user who is signed in.
func (b *tab) rest(method, route string, body object) gjson.Result {
	b.t.Helper()
	return gjson.Parse(b.value(call(`async (site, method, route, body) => {
		const nonce = await (await fetch(site + "/wp-admin/admin-ajax.php?action=rest-nonce")).text();
		const response = await fetch(site + "/wp-json" + route, {
			method, headers: { "X-WP-Nonce": nonce, "Content-Type": "application/json" }, body: body && JSON.stringify(body),
		});
		const answer = await response.text();
		if (!response.ok) throw new Error(route + ": " + answer);
		return answer;
	}`, b.site, method, route, body)))
}

// create makes something that is deleted when the test ends.
func (s *site) create(t *testing.T, route string, body object) gjson.Result {
	t.Helper()
	made := s.admin.in(t).rest("POST", route, body)
	s.deleteLater(t, route, made.Get("id").String())
	return made
}

func (s *site) deleteLater(t *testing.T, route, id string) {
	t.Cleanup(func() { s.admin.in(t).rest("DELETE", route+"/"+id+"?force=true&reassign=0", nil) })
}

// page publishes a page until the test ends, and returns its address.
func (s *site) page(t *testing.T, title, content string) string {
	t.Helper()
	return s.create(t, "/wp/v2/pages", object{"title": title, "content": content, "status": "publish"}).Get("link").Str
}

// wooPage returns the address of WooCommerce's page for "cart" or "checkout".
func (s *site) wooPage(t *testing.T, name string) string {
	t.Helper()
	id := s.admin.in(t).rest("GET", "/wc/v3/settings/advanced/woocommerce_"+name+"_page_id", nil).Get("value").String()
	return s.url + "/?page_id=" + id
}

// save changes the plugin's settings, and returns what its page then says.
func (s *site) save(t *testing.T, settings object) string {
	t.Helper()
	b := s.admin.in(t)
	b.visit(s.url + "/wp-admin/admin.php?page=shelfrank")
	for name, value := range settings {
		b.fill(object{"shelfrank[" + name + "]": value})
	}
	b.follow("#submit")
	return b.value(text("#shelfrank-findings .notice"))
}

func (s *site) saveAndRead(t *testing.T, settings object, want string) {
	t.Helper()
	if got := s.save(t, settings); !strings.Contains(got, want) {
		t.Fatalf("after saving %v the page says %q, want %q", settings, got, want)
	}
}
