package console_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func (f *fixture) upload(paths ...string) {
	f.t.Helper()
	f.use("button", "Upload", "() => {}")
	f.attach(paths...)
}

func TestProductPage(t *testing.T) {
	// Previews' addresses are then on another origin than the console's.
	f := setUpWithWorkers(t, "SHELFRANK_PUBLIC_URL=http://cdn.invalid/shelfrank")
	f.stock()
	f.signIn(f.shop.Admin)
	f.press("Daily")
	f.keys("/")
	f.enter("Search", "kett")
	f.see(".matches:not([aria-busy]) span", "Kettle")
	f.keys(kb.Enter)
	f.see("h1", "Kettle")
	f.see(".chart circle title", "Kettle: rank 1 on Apr 14, 2026", "Kettle: rank 2 on Apr 15, 2026")
	// 0.7 × log10(1 + 8000) / 7
	f.see(".parts li", "Views0", "Likes0", "Revenue0.3903")

	f.upload(f.pictureFile())
	f.await(loaded(".gallery img"), "true")
	notes := filepath.Join(t.TempDir(), "notes.png")
	Must(t, os.WriteFile(notes, []byte("no picture"), 0o600))
	f.upload(notes)
	f.read("it is not a JPEG, PNG, WebP or GIF file")
	f.shop.Exec("DELETE FROM product_images WHERE work = 'failed' OR error IS NOT NULL")

	f.shop.Exec("UPDATE product_images SET work = 'failed', error = 'storage was away'")
	f.press("Operations", "Images")
	f.read("storage was away")
	f.press("Retry image " + f.shop.Select("SELECT id FROM product_images"))
	f.enter("Reason", "Storage is back.")
	f.press("Retry")
	f.read("No image has failed.")
	f.press("Change")
	f.enter("Opacity (%)", "60")
	f.use("input", "Logo", "() => {}")
	f.attach(f.pictureFile())
	f.press("Save")
	f.await(loaded(".logo"), "true")
	f.read("60%")

	f.press("Rankings", "Kettle", "Delete", "Delete")
	f.read("It has no uploaded images.")
	f.press("Hide from lists")
	f.read("This product is hidden")
	f.press("Rankings")
	f.see(names, "Mug", "Lamp")
	f.open("/product?id=kettle")
	f.press("Show in lists", "Rankings")
	f.see(names, "Mug", "Kettle", "Lamp")
}

func TestTagsReleaseTimesAndCategoriesAreEditedOnTheProductsPage(t *testing.T) {
	f := setUp(t)
	f.shop = f.env.ShopWith(shop.Spec{Slug: "us", TimeZone: "America/New_York", Currency: "USD"})
	f.stock()
	f.signIn(f.shop.Backend)
	f.press("Mug", "Edit details")
	f.await(`String(document.querySelector("[name=tags]") !== null)`, "true")
	f.run(`document.querySelector("[name=tags]").value = "Gift\n\nhalf, price", document.querySelector("[name=releasedAt]").value = "2026-03-08T04:30"`)
	f.press("Save")
	f.see(".facts .badge", "Gift", "half, price")
	Equal(t, f.shop.Admin.Query(`{ product(id: "mug") { releasedAt } }`, nil).Text("product.releasedAt"), "2026-03-08T08:30:00Z")

	// A parent is chosen by its name, and only the field that says so creates one.
	f.shop.Upsert(Vars{"id": "lamp", "categories": []Vars{{"id": "7", "name": "Garden"}}})
	f.press("Move or rename Kitchen")
	f.see("[name=parentId] option", "None", "Garden")
	f.enter("Or a new parent", "garden")
	f.press("Save")
	f.refused("newParent", "Garden exists already. Choose it above, or give another name.")
	f.enter("Or a new parent", "Home")
	f.mutate(`categoriesUpsert(categories: [{id: "kitchen", parentId: "7"}])`)
	f.press("Save")
	f.see(conflict, "The parent is now Garden.")
	f.press("Save anyway")
	f.see(".facts a", "Home › Kitchen")
	f.open("/rankings?category=Home")
	f.see(names, "Mug", "Kettle")
	f.press("Mug", "Move or rename Kitchen")
	f.choose("Parent", "7")
	f.press("Save")
	f.see(".facts a", "Garden › Kitchen")
}

func TestTwoTabsEditOneProduct(t *testing.T) {
	f := setUp(t)
	gate := f.gate()
	f.stock()
	f.signIn(f.shop.Admin)
	other := f.anotherTab()
	stored := func() string { return f.shop.Select("SELECT concat(name, ' ', url) FROM products WHERE id = 'mug'") }

	// Edits of different fields both stay.
	f.press("Mug", "Edit details")
	f.enter("Link", "www.shop.example/x")
	other.press("Mug", "Edit details")
	other.enter("Name", "Blue mug")
	other.press("Save")
	other.see("h1", "Blue mug")
	f.press("Save")
	f.see("h1, .facts .address", "Blue mug", "https://www.shop.example/x")

	// The other save comes while this one is on its way, so only the server can tell.
	f.press("Edit details")
	f.enter("Name", "Red mug")
	slow := gate.hold("Red mug")
	f.press("Save")
	slow.await()
	other.press("Edit details")
	other.enter("Name", "Green mug")
	other.enter("Link", "/green")
	other.press("Save")
	other.see("h1", "Green mug")
	slow.release()
	f.read("The name is now Green mug.")
	Equal(t, stored(), "Green mug /green")
	f.press("Save anyway")
	f.see("h1", "Red mug")
	Equal(t, stored(), "Red mug /green")
}

func TestADoubleClickIsOneChange(t *testing.T) {
	f := setUpWithWorkers(t)
	f.stock()
	f.addImage("mug")
	f.addImage("mug")
	f.signIn(f.shop.Admin)
	f.press("Mug")
	f.doubleClick("Put first", "The image is first now.")
	Equal(t, f.shop.Admin.Query(`{ product(id: "mug") { images { id } } }`, nil).Text("product.images.*.id"), "[2 1]")

	f.doubleClick("Hide from lists", "This product is hidden")
	Equal(t, f.shop.Select("SELECT hidden FROM products WHERE id = 'mug'"), "true")
	// However late the second click comes, no button is there to undo the first.
	f.see(".heading button:disabled", "Hidden from lists")

	f.shop.Upsert(Vars{"id": "mug", "hidden": false})
	f.press("Show in lists")
	f.told("info", "Mug was back in the lists already.")

	f.signIn(f.shop.Backend)
	f.press("Mug", "Hide from lists", "Hide")
	f.see(names, "Kettle", "Lamp")
}

func TestAnUploadShowsItsProgressAndOutcome(t *testing.T) {
	f := setUpWithWorkers(t)
	gate := f.gate()
	f.stock()
	f.signIn(f.shop.Admin)
	f.press("Mug")
	notes := filepath.Join(t.TempDir(), "notes.png")
	Must(t, os.WriteFile(notes, []byte("no picture"), 0o600))

	upload := gate.hold("productImageAdd")
	f.upload(f.pictureFile(), notes)
	f.see(".uploading small", "1 of 2: mug.png", "Sent")
	gate.answer("notes.png", 1, `{"data": {"payload": {"userErrors": [{"message": "the product has too many images"}]}}}`)
	upload.release()
	f.told("good", "Uploaded 1 of 2 images.")
	f.see(".toast.bad", "notes.png: the product has too many images")
	f.see(".uploading progress")
}

func TestAShopsTextStaysText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	f := setUpWithWorkers(t)
	id := markup + "&date=#?"
	f.shop.Upsert(Vars{"id": id, "name": markup, "brand": Vars{"id": "b", "name": markup}, "categories": []Vars{{"id": "c", "name": markup}}})
	// The API refuses such addresses, but the console does not count on it.
	f.shop.Exec("UPDATE products SET url = 'javascript:alert(1)', image_url = 'javascript:alert(1)'")
	f.shop.Record(Order(id, today, 1, "5"))
	f.signIn(f.shop.Admin)
	f.press("Daily")
	f.see(".ranking .name, .ranking small", markup, markup)
	f.see(".legend .name", markup)
	f.await(`document.querySelectorAll("main img").length`, "0")
	f.press(markup)
	f.see("h1", markup)
	f.await(`document.querySelectorAll("main img, a[href^=javascript]").length`, "0")

	// The policy would stop a slip, too.
	f.expected = []string{"TrustedHTML"}
	f.await(`(async () => { document.body.innerHTML = "<b>" })().catch((e) => e.name)`, "TypeError")

	for _, c := range []struct{ imageURL, url, want string }{
		{"https://shop.invalid/a.png", "", "https://shop.invalid/a.png"},
		{"/a.png", "https://shop.invalid/products/a", "https://shop.invalid/a.png"},
		{"/a.png", "/products/a", "null"},
		{"http://shop.invalid/a.png", "", "null"},
	} {
		f.await(call(`async (imageUrl, url) => (await import("/js/lib/urls.js")).pictureOf({ imageUrl, url, images: [] })`, c.imageURL, c.url), c.want)
	}
}
