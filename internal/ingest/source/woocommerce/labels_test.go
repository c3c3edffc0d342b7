package woocommerce_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func (f *fixture) category(id int64, name string, parent int64) {
	f.store.Put(woo.Categories, woo.Object{"id": id, "name": name, "parent": parent})
}

// filed puts a product in the store's category of the same number.
func (f *fixture) filed(id int64) {
	f.store.Put(woo.Products, woo.With(woo.Product(id, "Thing", day), woo.Object{"categories": []woo.Object{{"id": id, "name": "Listed"}}}))
}

// filing returns each product's categories as "ID=name", with "<" and the parent's ID if there is one.
func (f *fixture) filing() string {
	return f.shop.Select(`SELECT string_agg(concat(p.id, ':', c.id, '=', c.name, '<' || c.parent_id), ', ' ORDER BY p.id, pc.position)
		FROM products p JOIN product_categories pc ON pc.product_key = p.key JOIN categories c ON c.id = pc.category_id WHERE NOT p.hidden`)
}

func (f *fixture) importCatalog(csv string) {
	f.t.Helper()
	summary, err := f.Imports.Import(f.t.Context(), f.shop.Shop, importer.Request{Paths: []string{importer.Stdin}, Actor: "test", Stdin: strings.NewReader(csv)})
	Must(f.t, err)
	Must(f.t, summary.Files[0].Err)
}

func TestACategoryKeepsItsIDWhileItsNameAndParentFollowTheStore(t *testing.T) {
	f := setUp(t, woo.New())
	f.category(1, "Men", 0)
	f.category(2, "Shirts", 1)
	f.filed(2)
	f.connect()
	Equal(t, f.filing(), "2:Men=Men, 2:Shirts=Shirts<Men")
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() { f.category(2, "Shirts", 0) }, "2:Shirts=Shirts"},
		{func() { f.category(3, "Women", 0); f.category(2, "Tops", 3) }, "2:Women=Women, 2:Shirts=Tops<Women"},
		{func() { f.category(2, "Tops", 0); f.category(3, "Women", 2); f.filed(3) }, "2:Shirts=Tops, 3:Shirts=Tops, 3:Women=Women<Shirts"},
		// A new category has the name that another began with.
		{func() { f.store.Delete(woo.Products, 3); f.category(4, "Shirts", 0); f.filed(4) }, "2:Shirts=Tops, 4:> Shirts=Shirts"},
		// One that is deleted and made anew gets its ID back.
		{func() {
			f.store.Delete(woo.Products, 4)
			f.store.Delete(woo.Categories, 4)
			f.category(5, "Shirts", 0)
			f.filed(5)
		}, "2:Shirts=Tops, 5:> Shirts=Shirts"},
		{func() { f.category(5, "Polos", 0); f.category(6, "Shirts", 0); f.filed(6) }, "2:Shirts=Tops, 5:> Shirts=Polos, 6:> Shirts (6)=Shirts"},
	} {
		step.change()
		f.sync()
		Equal(t, f.filing(), step.want)
	}

	// Connecting again changes nothing.
	const state = "SELECT version FROM catalog_state"
	before := f.filing() + f.shop.Select(state)
	Must(t, f.Stores.Remove(t.Context(), f.shop.Shop, "test", f.src.ID))
	f.connect()
	Equal(t, f.filing()+f.shop.Select(state), before)
}

func TestANameAtTheTopAndBelowIsTwoCategoriesInTheStoreAndItsExport(t *testing.T) {
	const (
		first = "ID,Type,SKU,Name,Categories,Brands,Parent\n2,simple,,Thing,Men > Shirts,,\n"
		both  = first + "3,simple,,Thing,Shirts,,\n"
	)
	for name, bring := range map[string]func(*fixture){
		"by files":            func(f *fixture) { f.importCatalog(both) },
		"by connecting":       (*fixture).connect,
		"by both, file last":  func(f *fixture) { f.connect(); f.importCatalog(both) },
		"by both, store last": func(f *fixture) { f.importCatalog(both); f.connect() },
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, woo.New())
			f.importCatalog(first)
			f.category(1, "Men", 0)
			f.category(2, "Shirts", 1)
			f.category(3, "Shirts", 0)
			f.filed(2)
			f.filed(3)
			bring(f)
			Equal(t, f.filing(), "2:Men=Men, 2:Shirts=Shirts<Men, 3:> Shirts=Shirts")
		})
	}
}

func TestABrandKeepsItsIDWhileItsNameFollowsTheStore(t *testing.T) {
	f := setUp(t, woo.New())
	branded := func(product, brand int64, name string) {
		f.store.Put(woo.Products, woo.With(woo.Product(product, "Thing", day), woo.Object{"brands": []woo.Object{{"id": brand, "name": name}}}))
	}
	storeHas := func(brands string) {
		f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			if strings.HasSuffix(r.URL.Path, "/brands") {
				_, _ = io.WriteString(w, brands)
			} else {
				store.ServeHTTP(w, r)
			}
		})
	}
	brands := func() string {
		return f.shop.Select("SELECT string_agg(concat(p.id, ':', b.id, '=', b.name), ', ' ORDER BY p.id) FROM products p JOIN brands b ON b.id = p.brand_id")
	}
	branded(2, 30, "Acme")
	branded(3, 40, "Bolt")
	f.connect()

	branded(2, 30, "Zenith")
	branded(1, 31, "Acme")
	branded(3, 41, "Bolt")
	storeHas(`[{"id": 30}, {"id": 31}, {"id": 41}]`)
	f.sync()
	Equal(t, brands(), "1:Acme (31)=Acme, 2:Acme=Zenith, 3:Bolt=Bolt")

	// The store has no list of brands.
	f.store.Intercept(nil)
	branded(4, 42, "Bolt")
	f.sync()
	contains(t, brands(), "3:Bolt=Bolt, 4:Bolt (42)=Bolt")
}

func TestAListOfCategoriesThatFailsHoldsUpNoOrder(t *testing.T) {
	f := setUp(t, woo.New())
	f.category(1, "Men", 0)
	f.category(2, "Shirts", 1)
	f.filed(2)
	f.connect()
	f.store.Intercept(func(w http.ResponseWriter, r *http.Request, store http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/categories") {
			woo.Refuse(w, http.StatusForbidden, "rest_forbidden", "Not for you")
		} else {
			store.ServeHTTP(w, r)
		}
	})
	f.store.Put(woo.Orders, woo.Order(100, day, woo.Line(2, 3, "6.00")))
	f.sync()
	Equal(t, f.figures()+" "+f.filing(), "2:3:600 2:Shirts=Listed<Men")
}

func TestAVariationThatIsTurnedOffInAFileKeepsNoProductInStock(t *testing.T) {
	f := setUp(t, woo.New())
	f.importCatalog("ID,Type,SKU,Name,Published,In stock?,Parent\n10,variable,,Shirt,1,1,\n11,variation,,Small,1,0,id:10\n12,variation,,Large,0,1,id:10\n")
	Equal(t, f.shop.Admin.Query(`{ product(id: "10") { available } }`, nil).Text("product.available"), "false")
}
