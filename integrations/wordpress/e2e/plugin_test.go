// Package e2e_test drives the plugin in a browser, on a real WordPress that it is given.
package e2e_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/integrations/wordpress"
)

const (
	pluginRoute = "/wp/v2/plugins/shelfrank/shelfrank"
	connected   = "Connected to the shop"
	// title must reach the page as the text that it is.
	title = `Mugs & <b>more</b> [products]`
)

func TestThePlugin(t *testing.T) {
	s := setUp(t)
	if !t.Run("install", s.install) || !t.Run("settings", s.settings) {
		return
	}
	t.Run("shelf", s.shelf)
	t.Run("category", s.category)
	t.Run("sorting", s.sorting)
	t.Run("badges", s.badges)
	t.Run("together", s.together)
	t.Run("earnings", s.earnings)
	t.Run("outage", s.outage)
}

// install deletes the plugin if the site has it, and uploads this one.
func (s *site) install(t *testing.T) {
	b := s.admin.in(t)
	if b.rest("GET", "/wp/v2/plugins", nil).Get(`#(plugin=="shelfrank/shelfrank")`).Exists() {
		b.rest("POST", pluginRoute, object{"status": "inactive"})
		b.rest("DELETE", pluginRoute, nil)
	}
	packed, err := wordpress.Zip()
	must(t, err)
	file := filepath.Join(t.TempDir(), "shelfrank.zip")
	must(t, os.WriteFile(file, packed, 0o644))
	b.visit(s.url + "/wp-admin/plugin-install.php?tab=upload")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#pluginzip"), []string{file}))
	b.follow("#install-plugin-submit")
	b.follow(".wrap a[href*='action=activate']")

	b.visit(s.url + "/wp-admin/admin.php?page=shelfrank")
	b.expect(`document.getElementsByName("shelfrank[key]")[0].value`, "")
}

func (s *site) settings(t *testing.T) {
	s.saveAndRead(t, object{"address": "rank example", "key": s.storefrontKey}, "the address must look like")
	s.saveAndRead(t, object{"address": s.serverURL, "key": s.storefrontKey + "X"}, "does not know this key")
	s.saveAndRead(t, object{"key": s.adminKey}, "Use a storefront key")
	s.admin.in(t).expect(call(`(key) => document.documentElement.outerHTML.includes(key)`, s.adminKey), "false")
	s.saveAndRead(t, object{"address": s.serverURL + "/#/shelves", "key": " " + s.storefrontKey}, connected)

	b := s.admin.in(t)
	b.photograph("settings")
	b.expect(`fetch(document.querySelector(".wrap form").action, { method: "POST" }).then((response) => response.status)`, "403")
}

// shelf has a Shop manager, whose scripts and custom elements WordPress would strip, publish the block and the shortcode.
func (s *site) shelf(t *testing.T) {
	pinned := strings.Split(s.ids(t, `{ rankings(period: MONTHLY, availableOnly: true) { entries { product { id } } } }`, "rankings.entries.#.product.id"), ",")[9]
	s.saveShelf(t, object{"handle": s.run, "title": title, "days": 30, "size": 4, "pins": []object{{"productId": pinned, "position": 2}}})
	want := s.shelfIDs(t, s.run, "size: 4")

	password := rand.Text()
	noDialogs := object{"core": object{"enableChoosePatternModal": false}, "core/edit-post": object{"welcomeGuide": false}}
	s.create(t, "/wp/v2/users", object{
		"username": s.run, "email": s.run + "@shop.example", "password": password, "roles": []string{"shop_manager"}, "meta": object{"persisted_preferences": noDialogs},
	})
	manager := s.signIn(t, s.run, password)
	manager.visit(s.url + "/wp-admin/post-new.php?post_type=page")
	manager.await(`document.querySelector("[name=editor-canvas], .is-root-container") !== null`, "true")
	manager.value(call(`(handle) => {
		const block = wp.blocks.createBlock("shelfrank/shelf");
		wp.data.dispatch("core/block-editor").insertBlocks([
			block,
			wp.blocks.createBlock("core/shortcode", { text: '[shelfrank handle="' + handle + '" limit="2" heading="Two"]' }),
		]);
		wp.data.dispatch("core/block-editor").selectBlock(block.clientId);
		wp.data.dispatch("core/edit-post").openGeneralSidebar("edit-post/block");
	}`, s.run))
	manager.await(call(`(handle) => {
		const picker = document.querySelector("option[value='" + handle + "']").closest("select");
		picker.value = handle;
		return picker.dispatchEvent(new Event("change", { bubbles: true }));
	}`, s.run), "true")
	const preview = `(document.querySelector("[name=editor-canvas]")?.contentDocument ?? document).querySelector("[data-type='shelfrank/shelf'] iframe")`
	manager.await(preview+`.contentDocument.querySelector("h2").textContent`, title)
	manager.await(cards(preview+".contentDocument", "main"), want)
	manager.await(preview+".offsetHeight > 200", "true")
	manager.photograph("editor")
	previewURL := manager.value(preview + ".src")
	saved := gjson.Parse(manager.value(`(async () => {
		wp.data.dispatch("core/editor").editPost({ title: "This week", status: "publish" });
		await wp.data.dispatch("core/editor").savePost();
		return JSON.stringify(wp.data.select("core/editor").getCurrentPost());
	})()`))
	s.deleteLater(t, "/wp/v2/pages", saved.Get("id").String())
	manager.visit(s.url + "/wp-admin/admin.php?page=shelfrank")
	manager.expect(`["address", "badges"].map((name) => document.getElementsByName("shelfrank[" + name + "]")[0].disabled)`, "true,false")

	b := s.newTab(t)
	b.visit(saved.Get("link").Str)
	b.photograph("shelf")
	b.expect(cards("document", ".shelfrank-shelf"), want+","+strings.Join(strings.Split(want, ",")[:2], ","))
	b.expect(text(".shelfrank-heading"), title+"|Two")
	b.expect(text(".wp-block-shelfrank-shelf .post-"+pinned+" .shelfrank-badge"), "Featured")
	b.expect(`document.querySelector(".shelfrank-shelf .add_to_cart_button") !== null`, "true")
	b.expect(`typeof shelfrankTracking`, "undefined")
	b.expect(call(`async (address) => (await fetch(address)).status`, previewURL), "403")

	b.do(chromedp.EmulateViewport(375, 800))
	b.visit(saved.Get("link").Str)
	b.photograph("phone")
	b.expect(`document.documentElement.scrollWidth <= 375`, "true")

	// A product that is hidden at the store leaves the kept list at once, and the next moves up.
	five := strings.Split(s.shelfIDs(t, s.run, "size: 5"), ",")
	admin := s.admin.in(t)
	route := "/wc/v3/products/" + five[0]
	defer admin.rest("POST", route, object{"catalog_visibility": admin.rest("GET", route, nil).Get("catalog_visibility").Str})
	admin.rest("POST", route, object{"catalog_visibility": "hidden"})
	b.visit(saved.Get("link").Str)
	b.expect(cards("document", ".wp-block-shelfrank-shelf"), strings.Join(five[1:], ","))
}

// largestCategory returns the ID and the address of the category with the most products.
func (s *site) largestCategory(t *testing.T) (id, link string) {
	term := s.admin.in(t).rest("GET", "/wp/v2/product_cat?orderby=count&order=desc", nil).Get("0")
	return term.Get("id").String(), term.Get("link").Str
}

func (s *site) category(t *testing.T) {
	id, link := s.largestCategory(t)
	s.saveShelf(t, object{"handle": s.run, "title": title, "days": 30})
	s.saveAndRead(t, nil, connected)
	s.saveAndRead(t, object{"category_shelf": s.run}, connected)
	defer s.save(t, object{"category_shelf": ""})

	// The page's own order is no concern of the shelf's.
	b := s.newTab(t)
	b.visit(link + "?orderby=price")
	b.photograph("category")
	b.expect(cards("document", ".shelfrank-shelf"), s.shelfIDs(t, s.run, fmt.Sprintf(`size: 4, categoryId: "woocommerce:%s"`, id)))
	b.expect(`document.querySelector("li.product:not(.shelfrank-shelf *)") !== null && document.querySelector("[name=orderby]").value`, "price")
}

// catalog returns the products of an archive and all its further pages.
func (b *tab) catalog(address string) (ids []string) {
	for address != "" {
		b.visit(address)
		ids = append(ids, strings.Split(b.value(cards("document", "main")), ",")...)
		address = b.value(`document.querySelector("a.next, a.wp-block-query-pagination-next")?.href ?? ""`)
	}
	return ids
}

func (s *site) sorting(t *testing.T) {
	s.saveAndRead(t, object{"default_order": "best_selling"}, connected)
	defer s.save(t, object{"default_order": ""})
	best := s.ids(t, `{ sortOrder { ids } }`, "sortOrder.ids")
	id, link := s.largestCategory(t)
	trending := s.ids(t, fmt.Sprintf(`{ sortOrder(list: TRENDING, categoryId: "woocommerce:%s") { ids } }`, id), "sortOrder.ids")
	// This product is newer than the orders that the plugin has kept.
	unknown := s.create(t, "/wc/v3/products", object{"name": s.run, "regular_price": "1"}).Get("id").String()

	b := s.newTab(t)
	shop := s.url + "/?post_type=product"
	all := b.catalog(shop + "&orderby=date")
	sorted := b.catalog(shop)
	b.expect(`document.querySelector("[name=orderby]").selectedOptions[0].text`, "Best selling")
	if !slices.Equal(slices.Sorted(slices.Values(sorted)), slices.Sorted(slices.Values(all))) {
		t.Errorf("sorted, the shop has %v, and otherwise %v", sorted, all)
	}
	shown := func(ids string) []string {
		return slices.DeleteFunc(strings.Split(ids, ","), func(id string) bool { return !slices.Contains(all, id) })
	}
	if want := append(shown(best), unknown); !slices.Equal(sorted, want) {
		t.Errorf("the best selling are %v, want %v", sorted, want)
	}
	if got := b.catalog(link + "?orderby=trending"); !slices.Equal(got, shown(trending)) {
		t.Errorf("the category's trending are %v, want %v", got, shown(trending))
	}
}

func (s *site) badges(t *testing.T) {
	b := s.newTab(t)
	b.visit(s.url + "/?post_type=product&orderby=best_selling")
	b.photograph("shop")
	ids := strings.Split(b.value(cards("document", "main")), ",")
	const query = `query($ids: [ID!]!) { productsById(ids: $ids) { id url badges(top: 3) { rank category { name } } } }`
	products := s.ask(t, s.storefrontKey, query, object{"ids": ids}).Get("productsById")
	wording := func(product gjson.Result) string {
		badge := product.Get("badges.0")
		switch {
		case !badge.Exists():
			return ""
		case badge.Get("category.name").Exists():
			return fmt.Sprintf("#%s in %s", badge.Get("rank"), badge.Get("category.name"))
		}
		return fmt.Sprintf("#%s best seller", badge.Get("rank"))
	}
	for _, product := range products.Array() {
		b.expect(text("main .post-"+product.Get("id").Str+" .shelfrank-badge"), wording(product))
	}
	holder := products.Get("#(badges.#>0)")
	if !holder.Exists() {
		t.Fatal("no best seller has a badge: the site needs three buyers of a product in the last week")
	}
	b.visit(holder.Get("url").Str)
	b.expect(text(".shelfrank-badge-line"), wording(holder))
}

func (s *site) together(t *testing.T) {
	s.saveShelf(t, object{"handle": s.run, "title": title, "list": "TOGETHER", "fill": false})
	s.saveAndRead(t, nil, connected)
	s.saveAndRead(t, object{"together_shelf": s.run}, connected)
	defer s.save(t, object{"together_shelf": "bought-together"})
	products := s.ask(t, s.storefrontKey, `{ rankings(period: MONTHLY, size: 100, availableOnly: true) { entries { product { id url boughtWith { id } } } } }`, nil).
		Get("rankings.entries.#.product")
	product := products.Get("#(boughtWith.#>1)")
	if !product.Exists() {
		t.Fatal("no best seller is bought with two others: the site needs more orders")
	}
	mine := "li.shelfrank-on-" + s.run
	shown := call(`(mine) => [...document.querySelectorAll(mine)].map((card) => card.className.match(/\bpost-(\d+)/)[1])`, mine)
	heading := call(`(mine) => document.querySelector(mine).closest(":has(h2:not(li *))").querySelector("h2").textContent`, mine)
	companions := func(most int) string {
		return s.shelfIDs(t, s.run, fmt.Sprintf(`size: %d, productIds: [%s]`, most, product.Get("id").Raw))
	}

	// The theme says how many related products there are.
	b := s.newTab(t)
	b.visit(product.Get("url").Str)
	b.photograph("product")
	b.expect(shown, companions(max(2, strings.Count(b.value(shown), ",")+1)))
	b.expect(heading, title)

	b.visit(s.url + "/?add-to-cart=" + product.Get("id").Str)
	for name, cart := range map[string]string{"cart": s.wooPage(t, "cart"), "classic-cart": s.page(t, "Classic cart", "[woocommerce_cart]")} {
		b.visit(cart)
		b.await(`document.querySelector(".wc-block-cart-item__product a, .cart_item") !== null`, "true")
		b.photograph(name)
		b.expect(shown, companions(4))
		b.expect(heading, title)
	}
	b.visit(s.wooPage(t, "cart"))
	b.await(`document.querySelectorAll(".wc-block-cart-item__product a, .cart_item").length`, "1")
	b.click(mine + " .ajax_add_to_cart")
	b.await(`document.querySelectorAll(".wc-block-cart-items__row, .cart_item").length`, "2")
	b.await(`(() => {
		document.querySelector(".wc-block-cart-item__remove-link, .cart_item .remove")?.click();
		return document.querySelector(".shelfrank-under-cart")?.checkVisibility() ?? false;
	})()`, "false")

	if lonely := products.Get("#(boughtWith.#==0)"); lonely.Exists() {
		b.visit(lonely.Get("url").Str)
		b.expect(shown, "")
		b.expect(`document.querySelector("li.product") !== null`, "true")
	}
}

// outage points the plugin at something that is no shelfrank.
func (s *site) outage(t *testing.T) {
	id, _ := s.largestCategory(t)
	s.saveShelf(t, object{"handle": s.run + "-kept", "title": "Kept", "days": 30, "size": 4})
	s.saveAndRead(t, nil, connected)
	want := s.shelfIDs(t, s.run+"-kept", "size: 4")
	link := s.page(t, "Outage", fmt.Sprintf(`[shelfrank handle="%s-kept"] [shelfrank handle="%[1]s-kept" category="%s"]`, s.run, id))

	s.saveAndRead(t, object{"address": s.url + "/wp-json"}, "pages show the last good lists")
	defer s.saveAndRead(t, object{"address": s.serverURL}, connected)
	b := s.newTab(t)
	b.visit(link)
	b.expect(text(".shelfrank-heading"), "Kept|Popular products")
	b.expect(cards("document", ".shelfrank-shelf:first-of-type"), want)
}
