package console_test

import (
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/web/widget"
)

const keyNames = ".keys strong"

// createKey fills in the Keys page's form, and returns a client with the key that it shows.
func (f *fixture) createKey(name, role string) *Client {
	f.t.Helper()
	f.press("New key")
	f.enter("Name", name)
	f.use("[type=radio]", role, "(e) => e.click()")
	f.press("Create")
	f.read("it is shown only this once")
	// The only copy outlasts a look at another page.
	f.run(`location.hash = "#/api"`)
	f.see("h1", "API")
	f.run(`location.hash = "#/keys"`)
	f.see("h1", "Keys")
	client := *f.shop.Admin
	client.Key = f.value(`document.querySelector("dialog pre").textContent`)
	f.press("Done")
	return &client
}

func TestKeysAreCreatedAndRevokedInTheConsole(t *testing.T) {
	f := setUp(t)
	f.signIn(f.shop.Admin)
	f.press("Keys")
	f.see(keyNames, "Key 1", "Key 2", "Key 3")
	f.press("Revoke Key 3")
	f.read("This is the shop's last admin key.")
	f.press("Cancel")

	f.press("New key")
	f.enter("Name", f.shop.Backend.Key)
	f.press("Create")
	f.refused("name", "“Name” must not hold a key, since lists and the audit log show it")
	f.press("Cancel")

	buyer := f.createKey("<b>Buying</b>", "Viewer")
	Equal(t, buyer.Query("{ role }", nil).Text("role"), "VIEWER")
	f.see(keyNames, "Key 1", "Key 2", "Key 3", "<b>Buying</b>")
	f.await(call(`(key) => document.body.innerHTML.includes(key)`, buyer.Key), "false")
	f.press("Revoke <b>Buying</b>", "Revoke")
	f.see(".revoked strong", "<b>Buying</b>")
	Equal(t, buyer.Do("{ role }", nil).Code(), "UNAUTHENTICATED")

	f.press("Revoke Key 2")
	f.read("It stops working within a second")
	f.mutate(`keyRevoke(id: "2")`)
	f.press("Revoke")
	f.read("It has been revoked already.")
	f.press("Cancel")

	f.inspect("keys-revoked")

	successor := f.createKey("Successor", "Admin")
	f.press("Revoke Key 3")
	f.read("You are using this key, and will be signed out.")
	f.press("Revoke")
	f.see("h1", "Sign in")
	f.see("[role=alert]")
	f.enter("Key", successor.Key)
	f.press("Sign in")
	f.see(keyNames, "Key 1", "Successor")
}

func TestTheSnippetAndThePluginComeWithOneKeyThatWorks(t *testing.T) {
	const public = "https://rank.invalid/lists"
	f := setUp(t, "SHELFRANK_PUBLIC_URL="+public+"/")
	f.mutate(`shelfUpsert(input: {handle: "home", title: "Home"})`)
	f.signIn(f.shop.Admin)
	shown := func() *Client {
		f.open("/shelves")
		f.read("And this storefront key")
		client := *f.shop.Admin
		client.Key = f.value(`document.querySelectorAll(".copyable pre")[1].textContent`)
		f.see(".copyable pre", public, client.Key)
		f.press("Edit home")
		f.see(".copyable pre", widget.Snippet(public, "home", client.Key, false))
		Equal(t, client.Query(`{ role shelf(handle: "home") { title } }`, nil).Text("role"), "STOREFRONT")
		return &client
	}
	first := shown()
	Equal(t, shown().Key, first.Key)
	Equal(t, f.shop.Select("SELECT count(*) FROM api_keys"), "4")

	f.press("Keys", "Revoke Shelves and the WordPress plugin")
	f.read("The Shelves page will show a new one.")
	f.press("Revoke")
	f.see(".revoked strong", "Shelves and the WordPress plugin")
	Equal(t, first.Do("{ role }", nil).Code(), "UNAUTHENTICATED")
	shown()
}

func TestAViewerSeesFiguresAndNothingThatWouldFail(t *testing.T) {
	f := setUpWithWorkers(t)
	viewer := f.env.Client(f.shop.Shop, shop.Viewer)
	f.signIn(viewer)
	f.see(sections, "Rankings", "Shelves", "API")
	f.see("main a, main button, main pre")
	f.press("Shelves")
	f.read("The shop has no shelf yet.")

	f.mutate(`shelfUpsert(input: {handle: "home", title: "Home"})`)
	f.shop.Record(With(Order("lamp", yesterday, 1, "90"), Vars{"shelf": "home", "market": "de"}))
	f.shop.Record(append(crowd("kettle", "2026-04-01", 40, ""), crowd("lamp", today, 90, "")...)...)
	f.stock()
	f.sellTogether("lamp", "mug")
	f.addImage("lamp")

	for _, page := range []struct{ route, figure string }{
		{"/rankings", "Revenue"},
		{"/rankings?market=de&formula=units", "All markets"},
		{"/rankings/trending?last=1d", "Expected"},
		{"/rankings/groups", "Buyers"},
		{"/product?id=lamp", "Score"},
		{"/shelves", "$90.00"},
		{"/shelves/results?handle=home", "$90.00"},
	} {
		f.open(page.route)
		f.await(call(`(text) => document.querySelector("#app:not([aria-busy]) main").textContent.includes(text)`, page.figure), "true")
		f.see("[aria-busy], [role=alert], .toast")
		for link := range strings.FieldsSeq(f.value(`[...document.querySelectorAll("a[href^='#']")].map((a) => a.hash.split(/[/?]/)[1]).join(" ")`)) {
			if link != "rankings" && link != "product" && link != "shelves" && link != "api" {
				t.Errorf("%s links to %s", page.route, link)
			}
		}
		f.see("a[href*='/edit']")
	}
	f.open("/product?id=lamp")
	f.see(".heading button, .card button, [type=file]", "CSV")

	f.open("/api")
	for _, example := range strings.Fields(f.value(`[...document.querySelectorAll("option")].map((o) => o.value).join(" ")`)) {
		f.choose("Example", example)
		f.read(`"data"`)
		f.see(".badge.bad")
	}
	f.open("/keys")
	f.see(".heading p, [role=alert]", "It needs an admin key.")
}
