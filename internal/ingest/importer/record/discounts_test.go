package record_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const discountedHeader = "Name,Financial Status,Subtotal,Shipping,Discount Amount,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem discount\n"

// amounts spells each event's type, product and amount, sorted.
func (r result) amounts() string {
	if r.err != nil || r.Bad > 0 {
		return r.String()
	}
	var lines []string
	for _, e := range r.events {
		lines = append(lines, fmt.Sprint(e.Type, " ", e.Product, " ", e.Amount))
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestAShopifyOrdersDiscountComesOffItsLines(t *testing.T) {
	for name, c := range map[string]struct{ rows, want string }{
		"by their amounts":       {"#1,paid,36,5,4,@,3,A,10,0\n#1,,,,,@,1,B,10,0\n#2,paid,10,5,0,@,1,C,10,0", "ORDER A 2700; ORDER B 900; ORDER C 1000"},
		"to the cent":            {"#1,paid,2,0,1,@,1,A,1,0\n#1,,,,,@,1,B,1,0\n#1,,,,,@,1,C,1,0", "ORDER A 67; ORDER B 66; ORDER C 67"},
		"in any order":           {"#1,,,,,@,1,B,1,0\n#1,,,,,@,1,C,1,0\n#1,paid,2,0,1,@,1,A,1,0", "ORDER A 67; ORDER B 66; ORDER C 67"},
		"not for free shipping":  {"#1,paid,10,5,5,@,1,A,10,0", "ORDER A 1000"},
		"beside free shipping":   {"#1,paid,8,5,7,@,1,A,10,0", "ORDER A 800"},
		"a line's own only once": {"#1,paid,17,0,3,@,1,A,10,3\n#1,,,,,@,1,B,10,0", "ORDER A 700; ORDER B 1000"},
		"with no subtotal":       {"#1,paid,,0,5,@,1,A,13,3\n#1,,,,,@,1,B,10,0", "ORDER A 900; ORDER B 900"},
		"not off a tip":          {"#1,paid,8,0,2,@,1,A,10,0\n#1,,,,,@,1,Tip,10,0", "ORDER A 800; ORDER Tip 0"},
		"no more than they cost": {"#1,paid,0,5,15,@,1,A,10,0", "ORDER A 0"},
		"and its cancellation":   {"#1,refunded,8,0,2,@,1,A,10,0", "CANCEL A 800; ORDER A 800"},
		"or is a bad row":        {"#1,paid,8,0,two,@,1,A,10,0", `line 2, column Discount Amount: "two" is not a number`},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, read(t, uk, discountedHeader+strings.ReplaceAll(c.rows, "@", "2025-01-02"), options{}).amounts(), c.want)
		})
	}
}

func TestOtherPlatformsDiscounts(t *testing.T) {
	const squarespace = `Order ID,Subtotal,Shipping,Amount Refunded,Discount Amount,Created at,Lineitem quantity,Lineitem name,Lineitem price
1,20,5,0,2,2025-01-02,1,A,10
1,,,,,,1,B,10
2,10,5,0,5,2025-01-02,1,C,10
`
	equal(t, read(t, uk, squarespace, options{}).amounts(), "ORDER A 900; ORDER B 900; ORDER C 1000")
	contains(t, read(t, uk, squarespace, options{}).notices(), "1 whose order's discount equals its shipping")

	const magento = `item_id,order_id,parent_item_id,created_at,sku,qty_ordered,qty_refunded,price,row_total,discount_amount,discount_tax_compensation_amount
1,1,NULL,2025-01-02,REFUNDED,3,1,10,30,10,0
2,2,NULL,2025-01-02,TAXED,1,0,100,100,60,10
4,3,3,2025-01-02,PART,1,0,100,100,20,0
3,3,NULL,2025-01-02,BUNDLE,1,0,100,100,0,0
5,4,NULL,2025-01-02,SUMMED,1,0,100,100,20,NULL
6,4,5,2025-01-02,PART,1,0,100,100,20,0
`
	equal(t, read(t, uk, magento, options{}).amounts(), "CANCEL REFUNDED 667; ORDER BUNDLE 8000; ORDER REFUNDED 2000; ORDER SUMMED 8000; ORDER TAXED 5000")
	unreadable := read(t, uk, strings.Replace(magento, "PART,1,0,100,100,20,0", "PART,1,0,100,100,twenty,0", 1), options{})
	equal(t, fmt.Sprint(unreadable.Bad), "1")
	contains(t, unreadable.String(), "discount_amount", "twenty")

	const promoted = "amazon-order-id\tpurchase-date\tsku\tquantity\titem-price\titem-promotion-discount\n1\t2025-01-02\tA\t2\t18.00\t3.00\n"
	equal(t, read(t, uk, promoted, options{}).amounts(), "ORDER A 1500")
	equal(t, read(t, uk, promoted, options{Columns: []string{"discount="}}).amounts(), "ORDER A 1800")
}

func TestPlatformsSalePrices(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"Wix": {
			"handleId,fieldType,name,price,discountMode,discountValue\na,Product,A,30,PERCENT,10\nb,Product,B,30,AMOUNT,10\nc,Product,C,30,PERCENT,0.0\n",
			"a 2700 3000; b 2000 3000; c 3000",
		},
		"Wix's newer form": {"handle,fieldType,name,price,strikethroughPrice\na,PRODUCT,A,25,30\n", "a 2500 3000"},
		"Squarespace": {
			"Product ID [Non Editable],Title,SKU,Price,Sale Price,On Sale\na,A,SA,30,25,Yes\nb,B,SB,30,0.00,No\n",
			"a 2500 3000; b 3000",
		},
		"Magento": {
			"sku,name,product_online,price,special_price,special_price_from_date,special_price_to_date\n" +
				"a,A,1,30,25,5/20/26,\nb,B,1,30,25,,5/31/26\nc,C,1,30,35,,\nd,D,1,30,,1/2/26,\n",
			"a 2500 3000; b 3000; c 3000; d 3000",
		},
		"a Magento bundle, and dates that only another column settles": {
			"sku,name,product_online,product_type,price,special_price,special_price_from_date,created_at\n" +
				"a,A,1,bundle,200,80,,\nb,B,1,simple,200,80,5/7/26,\"1/23/26, 9:10 AM\"\n",
			"a 16000 20000; b 8000 20000",
		},
		"PrestaShop": {
			"ID;Active (0/1);Name *;Price tax included;Discount amount;Discount percent;Discount from (yyyy-mm-dd);Discount to (yyyy-mm-dd)\n" +
				"a;1;A;30;5;;0000-00-00;0000-00-00\nb;1;B;30;0;5.5;2026-05-01;2026-06-01\nc;1;C;30;5;;2026-06-02;\nd;1;D;30;5;;;2026-05-31\n",
			"a 2500 3000; b 2835 3000; c 3000; d 3000",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := read(t, uk, c.file, options{})
			equal(t, r.String(), "")
			var prices []string
			for _, p := range r.Products {
				switch {
				case p.ParentID != nil:
				case *p.RegularPrice > 0:
					prices = append(prices, fmt.Sprint(p.ID, " ", *p.Price, " ", *p.RegularPrice))
				default:
					prices = append(prices, fmt.Sprint(p.ID, " ", *p.Price))
				}
			}
			equal(t, strings.Join(prices, "; "), c.want)
		})
	}
}
