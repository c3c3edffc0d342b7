package check

import "testing"

func TestNamesThatAreAndAreNotCharges(t *testing.T) {
	for want, names := range map[bool][]string{
		true: {
			"Shipping", "SHIPPING_FEE", "Next Day Carriage", "Royal Mail 1st Class postage", "Standard delivery (3 days)", "Free shipping",
			"Postage & packing", "Shipping protection", "Marketplace fee", "Bank charges", "COD fee", "Tip", "Gratuity", "Discount code",
			"Manual", "Adjust bad debt", "Rounding", "Versandkosten", "Bearbeitungsgebu\u0308hr", "Frais de port", "Gastos de envío", "代引手数料", "배송비",
			"Shipping to Germany", "Versand DHL Paket", "Discount code SAVE10", "Shipping Protection by Route", "Porto und Verpackung", "Card fee", "Szállítás",
		},
		false: {
			"Coffee", "Toffee", "Carriage clock", "Baby carriage", "Owner's manual", "Manual coffee grinder", "Filter tips", "Shipping box, large",
			"Postage stamp album", "Mug with free shipping", "Mug + postage", "Teapot (incl. shipping)", "Fast charge cable", "Kiki's Delivery Service",
			"Seat height adjustment", "Lamp, 20% discount", "Packing tape", "Express", "Port", "Royal Mail van", "22423", "", "マグカップ 送料込み",
			"Tawny Porto 10", "Cod", "Service manual", "Special Delivery card", "Duty to Warn", "The Da Vinci Code", "Shipping box to go", "Portrait commission",
			"Kleine Fee", "Kostüm Blaue Fee", "Cream charges", "Victorian postage",
		},
	} {
		for _, name := range names {
			if got := (trade{Name: name, Sales: 5, Prices: 1, Highest: 500}).evidence(); (got != "") != want {
				t.Errorf("%q gave %q", name, got)
			}
		}
	}
}

func TestHowALineBehavesDecidesWhereItsNameDoesNot(t *testing.T) {
	for _, c := range []struct {
		what string
		trade
		want bool
	}{
		{"mostly refunded", trade{Name: "Loyalty discount", Sales: 1, Refunds: 9, Prices: 1, Highest: 500}, true},
		{"goods that are mostly refunded", trade{Name: "Cracked mug", Sales: 1, Refunds: 9, Prices: 1, Highest: 500}, false},
		{"priced by the order", trade{Name: "Pallet freight", Sales: 12, Prices: 9, Highest: 500}, true},
		{"one price", trade{Name: "Freight train", Sales: 12, Prices: 2, Highest: 500}, false},
		{"weighed goods", trade{Name: "Red grapes", Sales: 40, Prices: 40, Highest: 5000}, false},
		{"weighed goods with no name", trade{Name: "4023", Sales: 400, Prices: 300, Highest: 5000}, false},
		{"weighed goods with a charge's word", trade{Name: "Sirloin tips", Sales: 40, Prices: 40, Highest: 5000}, false},
		{"a stock note", trade{Name: "adjustment", Sales: 1}, false},
		{"free, and on many orders", trade{Name: "Shipping", Sales: 3}, true},
	} {
		if got := c.evidence(); (got != "") != c.want {
			t.Errorf("%s gave %q", c.what, got)
		}
	}
}
