package importer_test

import (
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAProductNeverSplitsWhicheverFileComesFirst(t *testing.T) {
	f := newFixture(t)
	for name, c := range map[string]struct{ catalog, orders, root string }{
		"shopify": {
			"Handle,Title,Vendor,Option1 Value,Variant SKU\ntee,Tee,Acme,S,TEE-S\ntee,,,M,\n",
			"TEE-S|Tee - M|Tee|tee", "tee",
		},
		"odd-names": {
			"Handle,Title,Vendor,Option1 Value,Variant SKU\ntee,Tee,Acme,None,'TEE-S\ntee,,,M,'-1\n",
			"TEE-S|Tee - None|-1|'-1", "tee",
		},
		"woo": {
			"ID,Type,SKU,Name,Parent\n7,variable,TEE,Tee,\n8,variation,TEE-S,Tee - S,TEE\n9,variation,,Tee - M,id:7\n",
			"TEE-S|Tee - M|TEE|9", "7",
		},
	} {
		orders := header + "1,UNKNOWN,1,1,2025-03-01\n"
		for id := range strings.SplitSeq(c.orders, "|") {
			orders += "1," + id + ",1,1,2025-03-01\n"
		}
		for order, files := range map[string][]string{"-after": {orders, c.catalog}, "-before": {c.catalog, orders}} {
			s := f.another(name + order)
			s.store(files[0])
			Equal(t, s.store(files[1]).Unmatched, map[string]int64{"UNKNOWN": 1})
			Equal(t, strings.Trim(strings.Replace(s.sales(), "UNKNOWN 03-01 1 100", "", 1), "; "), c.root+" 03-01 4 400")
			Equal(t, s.product(c.root, "name"), `{"name":"Tee"}`)
			again := s.store(files...)
			Equal(t, again.Added+again.Edited+int64(again.Changed+again.Moved), 0)
		}
	}
}

func TestAVariationFindsItsParentFromAnEarlierExport(t *testing.T) {
	f := newFixture(t)
	const woo = "ID,Type,SKU,Name,Parent\n"
	f.store(woo+"7,variable,TEE,Tee,\n", woo+"8,variation,TEE-S,Tee - S,TEE\n", header+"1,TEE-S,1,1,2025-03-01\n")
	Equal(t, f.sales(), "7 03-01 1 100")
}

func TestOrderFilesFillBlanksAndOverwriteNothing(t *testing.T) {
	f := newFixture(t)
	f.Upsert(Vars{"id": "A", "name": "By hand", "brand": Vars{"id": "own"}})
	const heads, fields = "sku,description,brand,category,qty,price,date\n", "name brand { id } categories { id }"
	f.store(
		heads+"A,Mug,Acme,Home > Mugs,1,2,2025-03-01\nB,lost,,,-1,0,2025-03-01\n",
		heads+"B,Cup,Acme,,1,2,2025-03-02\n",
	)
	f.store(heads + "B,Beaker,Other,Glass,1,2,2025-03-03\n")
	Equal(t, f.product("A", fields), `{"brand":{"id":"own"},"categories":[{"id":"Home"},{"id":"Mugs"}],"name":"By hand"}`)
	Equal(t, f.product("B", fields), `{"brand":{"id":"Acme"},"categories":[{"id":"Glass"}],"name":"Cup"}`)

	f.store("id,name\nB,Tumbler\n")
	Equal(t, f.product("B", "name"), `{"name":"Tumbler"}`)
}

func TestAnImportNeverShowsWhatWasHiddenByHand(t *testing.T) {
	f := newFixture(t)
	hiding := f.store("id,visible\nA,no\nB,no\nC,no\n")
	f.Upsert(Vars{"id": "A", "hidden": true})
	hidden := func() string { return f.Select(`SELECT string_agg(id, '' ORDER BY id) FROM products WHERE hidden`) }
	f.store("id,visible\nA,yes\nB,yes\n")
	Equal(t, hidden(), "AC")
	f.undo(hiding.ID)
	// The import created C hidden, so its undo does not show it either.
	Equal(t, hidden(), "AC")
}

func TestARowThatTheCatalogRefusesIsABadRow(t *testing.T) {
	f := newFixture(t)
	const chain = "id,name,parent\nX,x,\nY,y,X\nZ,z,Y\n"
	s := f.try(header+lineA, chain)
	Equal(t, strings.HasPrefix(s.Files[1].BadRows[0].Error(), `line 4: "Y" is a variant of "X"`), true)
	Equal(t, f.Select(`SELECT string_agg(id, '') FROM products`), "A")

	f.req.SkipBadRows = true
	Equal(t, f.store(chain).Skipped, 1)
	Equal(t, f.Select(`SELECT string_agg(id, '' ORDER BY id) FROM products`), "AXY")
}

func TestUndoRestoresWhatNothingHasChangedSince(t *testing.T) {
	f := newFixture(t)
	const fields = "name price brand { id } categories { id }"
	named := f.store("sku,description,qty,price,date\nA,Mug,1,2,2025-03-01\nB,Cup,1,2,2025-03-01\n")
	f.store("id,price,category\nA,2,Home\n")
	before := f.product("A", fields)

	mistake := f.store("id,name,price,brand,category,parent\nA,Wrong,99,Wrong,Wrong,B\nB,Wrong,99,,,\n")
	f.Upsert(Vars{"id": "B", "price": "3.00"})
	Equal(t, f.sales(), "B 03-01 2 400")
	Equal(t, f.undo(mistake.ID).Products, 2)
	Equal(t, f.product("A", fields), before)
	Equal(t, f.product("B", "name price"), `{"name":"Cup","price":"3.00"}`)
	Equal(t, f.sales(), "A 03-01 1 200; B 03-01 1 200")

	// A name from a wrong column goes with its import, unless another import has the product too.
	f.store(header + lineB)
	f.undo(named.ID)
	Equal(t, f.product("A", "name")+f.product("B", "name"), `{"name":"A"}{"name":"Cup"}`)
}

func TestAFileBringsWhatACardNeeds(t *testing.T) {
	f := newFixture(t)
	card := func(id string) string {
		r := f.Backend.Query(`query($id: ID!) { p: product(id: $id) { price regularPrice maxPrice thumbnailUrl categories { url } } }`, Vars{"id": id})
		return strings.Join([]string{r.Text("p.price"), r.Text("p.regularPrice"), r.Text("p.maxPrice"), r.Text("p.thumbnailUrl"), r.Text("p.categories.*.url")}, " ")
	}
	const heading = "ID,Price,Regular price,Max price,Image,Thumbnail,Category,Category URL\n"
	f.store(heading + "mug,8,10,12,/a.jpg,/a-small.jpg,Kitchen > Mugs,/mugs\ncup,,6,,,,,\n")
	const onSale = "8.00 10.00 12.00 /a-small.jpg [<nil> /mugs]"
	Equal(t, []string{card("mug"), card("cup")}, []string{onSale, "6.00 <nil> <nil> <nil> []"})

	later := f.store(heading + "mug,9,,,/b.jpg,,Kitchen > Mugs,/c/mugs\n")
	Equal(t, card("mug"), "9.00 <nil> <nil> <nil> [<nil> /c/mugs]")
	f.undo(later.ID)
	Equal(t, card("mug"), onSale)

	f.store("Handle,Title,Variant SKU,Variant Price,Variant Compare At Price,Image Src\n" +
		"hat,Hat,H1,20,25,https://cdn.shopify.com/hat.jpg?v=1\nhat,,H2,15,18,https://cdn.shopify.com/back.jpg\nhat,,H3,17,,\n")
	Equal(t, card("hat"), "15.00 18.00 20.00 https://cdn.shopify.com/hat.jpg?v=1&width=400 []")

	f.store("ID,Type,SKU,Name,Parent,Regular price,Sale price,Visibility in catalog\n" +
		"1,variable,,Coat,,,,visible\n2,variation,,Coat S,id:1,50,40,visible\n3,variation,,Coat L,id:1,60,,visible\n4,simple,,Spare,,5,,search\n")
	Equal(t, card("1"), "40.00 50.00 60.00 <nil> []")
	Equal(t, f.Admin.Query(`{ product(id: "4") { hidden } }`, nil).Text("product.hidden"), "true")
}
