package record_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var timeOfEvent = regexp.MustCompile(` \d\d-\d\dT\d\d:\d\d`)

// figures spells the result without its times.
func (r result) figures() string { return timeOfEvent.ReplaceAllString(r.String(), "") }

func TestLinesAsPlatformsExportThem(t *testing.T) {
	for what, c := range map[string]struct{ file, want string }{
		"refunded and cancelled units": {
			"order,date,sku,qty,qty_canceled,Quantity refunded,row_total\n1,2025-01-02,A,4,1,-2,10\n2,2025-01-02,B,1,1,1,3\n3,2025-01-02,C,1,0,,3\n",
			"ORDER A 4 1000; CANCEL A 3 750; ORDER B 1 300; CANCEL B 1 300; ORDER C 1 300",
		},
		"a refunded line of a cancelled order": {"order,date,sku,qty,refunded qty,price,status\n1,2025-01-02,A,4,1,2,cancelled\n", "ORDER A 4 800; CANCEL A 4 800"},
		"a quantity that is net already":       {"order,date,sku,net quantity,returned quantity,price\n1,2025-01-02,A,3,1,2\n", "ORDER A 3 600"},
		"a total that is net already":          {"order,date,sku,qty,refunded qty,price,line total\n1,2025-01-02,A,3,1,2,4\n", "ORDER A 3 400; CANCEL A 1 0"},
		"PrestaShop's details": {
			"id_order_detail;id_order;date_add;product_id;product_name;product_quantity;product_quantity_refunded;product_quantity_return;product_price;product_reference;total_price_tax_incl;total_price_tax_excl;unit_price_tax_excl\n" +
				"1;7;2025-01-02;3;Bol;5;1;2;9.000000;R3;48.000000;40.000000;8.000000\n",
			"ORDER 3 5 4000; CANCEL 3 3 2400",
		},
		"fractions": {
			"date;sku;qty;price;refunded qty\n2025-01-02;A;2,5;3,10;0,25\n2025-01-02;B;-0,5;4;\n",
			"ORDER A 3 775; CANCEL A 0 78; CANCEL B 1 200",
		},
		"deleted products": {
			"order,date,product id,item name,qty,price\n1,2025-01-02,0,Lamp,1,2\n1,2025-01-02,NULL,Rug,1,3\n1,2025-01-02,,Mat,1,4\n1,2025-01-02,7,Pot,1,5\n",
			"ORDER Lamp 1 200; ORDER Rug 1 300; ORDER Mat 1 400; ORDER 7 1 500",
		},
		"cents":             {"date,sku,qty,unit_price_cents\n2025-01-02,A,2,1250\n", "ORDER A 2 2500"},
		"pence":             {"date,sku,qty,Price,Line total (in pence)\n2025-01-02,A,2,12.50,2400\n", "ORDER A 2 2400"},
		"cents in camel":    {`{"createdOn":"2025-01-02","sku":"A","quantity":2,"priceInCents":99}`, "ORDER A 2 198"},
		"merged cells":      {"order,date,sku,qty,price,status\n1,2025-01-02,A,1,2,failed\n,,B,1,3,\n2,2025-01-03,A,1,2,paid\n2,,B,1,3,\n,,C,1,4,\nTotal,,,5,14,\n", "ORDER A 1 200; ORDER B 1 300; ORDER C 1 400"},
		"a line sorted off": {"order,date,sku,qty,price\n1,2025-01-02,A,1,2\n2,,B,1,3\n", "line 3, column date: the cell is empty"},
		"Squarespace": {
			"Order ID,Financial Status,Subtotal,Amount Refunded,Total,Discount Amount,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku\n" +
				"01,REFUNDED,7,9,9,0,2025-01-02 10:00:00 -0500,2,Jam,2,J\n01,,,,,,,1,Honey,3,\n",
			"ORDER J 2 400; CANCEL J 2 400; ORDER Honey 1 300; CANCEL Honey 1 300",
		},
		"Odoo": {
			"Order Reference,Order Date,Status,Order Lines/Product,Order Lines/Quantity,Order Lines/Unit Price,Order Lines/Discount (%),Total\n" +
				"S1,2025-01-02 10:00:00,Sales Order,,0,0,0,11\n,,,Peg,2.0,1.5,0,\n,,,Rail,1.0,10.0,20,\nS2,2025-01-03 10:00:00,Quotation,Peg,9,1.5,0,23.5\n,,,Rail,1,10,0,\n",
			"ORDER Peg 2 300; ORDER Rail 1 800",
		},
		"Shopify's test order, sorted": {
			"Name,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem price,Payment Method\n" +
				"#2,,2025-01-02,5,Ink,1,\n#1,paid,2025-01-02,1,Pen,2,Shopify Payments\n#2,paid,2025-01-02,5,Pen,2,(for testing) Bogus Gateway\n",
			"ORDER Pen 1 200",
		},
		"a flag for tests":               {"order,date,sku,qty,price,is_test\n1,2025-01-02,A,1,2,TRUE\n1,2025-01-02,C,1,2,\n2,2025-01-02,B,1,3,FALSE\n", "ORDER B 1 300"},
		"an order's totals on each line": {"order,sku,qty,price,total,net amount,date\n1,A,1,2,8,7,2025-01-02\n1,B,2,3,8,7,2025-01-02\n", "ORDER A 1 200; ORDER B 2 600"},
		"an order's total on one line":   {"order,sku,qty,price,total,date\n1,A,1,2,8,2025-01-02\n1,B,2,3,,2025-01-02\n", "ORDER A 1 200; ORDER B 2 600"},
		"an order's total, and zeros":    {"order,sku,qty,price,total,date\n1,A,1,2,8,2025-01-02\n1,B,2,3,0,2025-01-02\n", "ORDER A 1 200; ORDER B 2 600"},
		"a gift at its list price":       {"order,sku,qty,price,total,date\n1,A,1,2,2,2025-01-02\n1,B,2,3,0,2025-01-02\n", "ORDER A 1 200; ORDER B 2 0"},
		"lines' own totals":              {"order,sku,qty,price,total,date\n1,A,1,2,1.5,2025-01-02\n1,B,2,3,5,2025-01-02\n", "ORDER A 1 150; ORDER B 2 500"},
		"a purchase in rows, sent twice": {
			"event_date,event_name,event_timestamp,transaction_id,item_id,quantity,price\n" +
				"20250303,purchase,1740996120000000,T1,A,1,2\n20250303,purchase,1740996125000000,T1,A,1,2\n20250303,purchase,1740996125000000,T2,A,1,3\n",
			"ORDER A 1 200; ORDER A 1 300",
		},
	} {
		equal(t, what+": "+read(t, uk, c.file, options{}).figures(), what+": "+c.want)
	}
}

func TestAPurchaseThatWasSentAgainCountsWhenItWasFirstSent(t *testing.T) {
	purchase := func(minute int, order string) string {
		return fmt.Sprintf(`{"event_timestamp":"%d","event_name":"purchase","ecommerce":{"transaction_id":%q},"items":[{"item_id":"A","price":4},{"item_id":"A","price":5}]}`+"\n",
			1740996000000000+minute*60_000_000, order)
	}
	r := read(t, uk, purchase(9, "T1")+purchase(1, "T1")+purchase(1, "T1")+purchase(2, "(not set)")+purchase(3, "(not set)"), options{})
	equal(t, strings.ReplaceAll(r.String(), "ORDER A 03-03T10:", ""), "01 1 400; 01 1 500; 02 1 400; 02 1 500; 03 1 400; 03 1 500")
	contains(t, r.notices(), "4 left out as purchases that were sent again")
}

func TestPlainHeadingsOfATime(t *testing.T) {
	for _, heading := range []string{"Created Time", "Creation Date", "created_on", "Date of order", "Order placed at", "date_add", "transaction_timestamp", "Bestelldatum"} {
		equal(t, read(t, uk, heading+",sku,qty,price\n2025-01-02 10:30,A,1,2\n", options{}).String(), "ORDER A 01-02T10:30 1 200")
	}
	equal(t, read(t, uk, "Created Date,Created Time,sku,qty,price\n2025-01-02,10:30,A,1,2\n", options{}).String(), "ORDER A 01-02T10:30 1 200")
}

func TestStatusesThatAreBareNumbersAreAsked(t *testing.T) {
	const lines = "order_id,sku,qty,price\n1,A,1,2\n2,B,1,3\n"
	for _, heading := range []string{"status", "state", "order_status_id", "current_state", "orders_status"} {
		orders := "order_id,date_added,total," + heading + "\n1,2025-01-02,2,5\n2,2025-01-02,3,7\n"
		contains(t, readAll(t, uk, options{}, lines, orders)[0].String(), `status "5"`, `status "7"`)
		equal(t, readAll(t, uk, options{Statuses: []string{"5=sale", "7=skip"}}, lines, orders)[0].figures(), "ORDER A 1 200")
	}
}

func TestPrestaShopsTwoTables(t *testing.T) {
	const details = "id_order_detail,id_order,product_id,product_name,product_quantity,product_quantity_refunded,product_price,unit_price_tax_excl\n1,7,3,Bol,5,1,9,8\n2,8,4,Pot,1,0,2,2\n"
	const orders = "id_order,reference,id_customer,current_state,total_paid,total_products,invoice_number,invoice_date,valid,date_add\n" +
		"7,XKB,2,5,48,40,1,2025-01-04 10:00:00,1,2025-01-02 10:00:00\n8,OHS,3,8,2,2,0,0000-00-00 00:00:00,0,2025-01-03 10:00:00\n"
	contains(t, readAll(t, uk, options{}, details, orders)[0].String(), `status "5"`, `status "8"`)
	equal(t, readAll(t, uk, options{Statuses: []string{"5=sale", "8=skip"}}, details, orders)[0].String(), "ORDER 3 01-02T10:00 5 4000; CANCEL 3 01-02T10:00 1 800")
}

func TestADraftIsHiddenHoweverASpreadsheetWritesMinusOne(t *testing.T) {
	for _, published := range []string{"-1", "'-1", "\u22121", "(1)", "1-", "-1,00"} {
		contains(t, read(t, uk, "ID;Type;SKU;Name;Published;Parent\n1;simple;;Hat;"+published+";\n", options{}).products(), "hidden=true")
	}
}

func TestWooCommercesCatalogInOtherLanguages(t *testing.T) {
	const rows = "\n10,variable,CAPE,Cape,1,visible,1,,Coats,\n11,variation,CAPE,Cape - Red,1,visible,1,30,,CAPE\n12,simple,,Hat,-1,visible,0,5,\"Hats, Sale\",\n"
	want := read(t, uk, "ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Regular price,Categories,Parent"+rows, options{}).products()
	contains(t, want, "\n11>10\n", "\nCAPE>10\n", "12 Hat - [Hats Sale] 500", "available=false hidden=true")
	for _, header := range []string{
		"ID,Type,UGS,Nom,Publié,Visibilité dans le catalogue,En stock\u00a0?,Tarif régulier,Catégories,Parent",
		"ID,Tipo,SKU,Nombre,Publicado,Visibilidad en el catálogo,¿Existencias?,Precio normal,Categorías,Superior",
		"ID,Тип,Артикул,Имя,Опубликован,Видимость в каталоге,В наличии?,Базовая цена,Категории,Родительский",
		"Kimlik,Tür,Stok kodu (SKU),İsim,Yayımlanmış,Katalogda görünürlük,Stokta?,Normal fiyat,Kategoriler,Ebeveyn",
		"ID,タイプ,SKU,名前,公開済み,カタログでの表示,在庫の有無,標準価格,カテゴリー,親",
	} {
		equal(t, read(t, uk, header+rows, options{}).products(), want)
	}

	// A full export goes by the places of its columns, with or without those that later releases added.
	for _, added := range [][2]string{{"", ""}, {"", ","}, {",", ","}} {
		row := func(id, kind, sku, name, published, inStock, price, categories, parent string) string {
			return fmt.Sprintf("\n%s,%s,%s,%s%s,%s,0,visible,,,,,taxable,,%s,,%s0,0,,,,,1,,,%s,%s,,,,,,%s,,,,,,0",
				id, kind, sku, added[0], name, published, inStock, added[1], price, categories, parent)
		}
		body := row("10", "variable", "CAPE", "Cape", "1", "1", "", "Coats", "") + row("11", "variation", "CAPE", "Cape - Red", "1", "1", "30", "", "CAPE") +
			row("12", "simple", "", "Hat", "-1", "0", "5", `"Hats, Sale"`, "")
		header := "ID" + strings.Repeat(",Oszlop", 37+len(added[0])+len(added[1]))
		equal(t, read(t, uk, header+body, options{}).products(), want)
	}
}

func TestOtherPlatformsCatalogs(t *testing.T) {
	for file, wants := range map[string][]string{
		"handleId,fieldType,name,productImageUrl,collection,sku,price,visible,inventory\n" +
			"p1,Product,Smock,a~mv2.jpg;b.jpg,Tops;Sale,,30.0,true,InStock\np1,Variant,,,,S,,true,0\np1,Variant,,,,L,,false,4\n": {
			"p1 Smock - [Tops Sale] 3000", "https://static.wixstatic.com/media/a~mv2.jpg available=false hidden=false", "S>p1", "L>p1",
		},
		"handle,fieldType,name,visible,media,price,inventory,sku\np1,PRODUCT,Smock,TRUE,,30,IN_STOCK,S\np1,MEDIA,,,a.png,,,\n": {"media/a.png available=true hidden=false", "S>p1"},
		"Product ID;Active (0/1);Name *;Categories (x,y,z...);Price tax excluded;Reference #;Quantity;Visibility;Unit price\n" +
			"1;1;Bol;Cuisine,Table;5;B1;10;both;99\n2;1;Plat;;6;;0;none;\n3;0;Pot;;7;;1;both;\n": {
			"1 Bol - [Cuisine Table] 500 - - available=true hidden=false", "600 - - available=false hidden=true", "700 - - available=true hidden=true", "B1>1",
		},
		"Product ID;Image;Name;Reference;Category;Price (tax excl.);Price (tax incl.);Quantity;Status\n1;;Bol;B1;Table;5.000000;6;3;0\n": {"600 - - available=true hidden=true", "B1>1"},
		"Product ID [Non Editable],Title,SKU,Price,Stock,Visible\nq1,Jam,J1,8,0,Yes\n,,J2,6,Unlimited,\n":                                {"600 - - available=true hidden=false", "J2>q1"},
	} {
		r := read(t, uk, file, options{})
		equal(t, r.String(), "")
		contains(t, r.products(), wants...)
	}
}
