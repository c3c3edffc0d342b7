package record_test

import (
	"fmt"
	"strings"
	"testing"
)

const short = "sku,qty,price,date\n"

func TestWhatCannotBeKnownIsAsked(t *testing.T) {
	for _, c := range []struct {
		name, content string
		opts          options
		wants         []string
	}{
		{"date order", short + "A,1,2,01/02/2025\n", options{}, []string{`"01/02/2025" (line 2, column date)`, "--date-order dmy or --date-order mdy"}},
		{"two date orders", short + "A,1,2,13/02/2025\nA,1,2,02/13/2025\n", options{}, []string{"line 2", "line 3", "--date-order"}},
		{"decimal mark", short + "A,1,1.234,2025-01-02\n", options{}, []string{`"1.234"`, "--decimal point or --decimal comma"}},
		{"two decimal marks", short + "A,1,1.5,2025-01-02\nA,1,\"1,5\",2025-01-02\n", options{}, []string{"line 2", "line 3", "--decimal"}},
		{"two products", "Product ID,SKU,qty,price,date\n", options{}, []string{"--column product='Product ID' or --column product=SKU"}},
		{"one name twice", "sku,qty,price,date,date\n", options{}, []string{"--column time=4 or --column time=5"}},
		{"only a ship date", "order id,sku,qty,price,Ship Date\n", options{}, []string{"--column time=COLUMN", `"Ship Date"`}},
		{"orders that lost their time", "sku,name,qty,price\nA,a,1,2\n", options{}, []string{"--column time=COLUMN", "--column stock=qty"}},
		{"an amount that may be a count", "sku,amount,price,date\n", options{}, []string{"--column quantity=COLUMN"}},
		{"a price in an unknown unit", "sku,qty,price (points),date\n", options{}, []string{"--column price=COLUMN"}},
		{"a catalog with a date", "sku,qty,price,created_at,image\n", options{}, []string{"--kind orders or --kind catalog"}},
		{"a stock list with a date", "sku,name,price,quantity,created_at\nA,a,2,30,2025-01-02\nB,b,2,7,2025-01-02\n", options{}, []string{"--kind orders or --kind catalog"}},
		{"a type of product", "sku,type,qty,price,date\nA,Basket,1,2,2025-01-02\nB,Rug,1,2,2025-01-02\nC,Pot,1,2,2025-01-02\n", options{}, []string{"--column type="}},
		{"a total on one line that may be its own", "order,sku,qty,price,total,date\n1,A,1,2,,2025-01-02\n1,B,2,3,7,2025-01-02\n", options{}, []string{"line 3", "order's total"}},
		{"one total for two lines of one worth", "order,sku,qty,price,total,date\n1,A,1,2,4,2025-01-02\n2,A,1,2,5,2025-01-02\n1,B,1,2,4,2025-01-02\n", options{}, []string{"--column amount= to leave it out"}},
		{"an order's total, and no price", "order,sku,qty,total,date\n1,A,1,8,2025-01-02\n1,B,1,8,2025-01-02\n2,A,1,5,2025-01-02\n2,C,1,5,2025-01-02\n", options{}, []string{"order's total"}},
		{"a rate as a discount", "sku,qty,price,Discount %,date\nA,3,5,20,2025-01-02\n", options{Columns: []string{"discount=Discount %"}}, []string{"is a rate"}},
		{"an unknown status", "sku,qty,price,date,status\nA,1,2,2025-01-02,Verloren\n", options{}, []string{`"Verloren" (1×)`, "--status verloren=cancelled"}},
		{"a flag for cancelled", "sku,qty,price,date,Cancelled\nA,1,2,2025-01-02,yes\n", options{}, []string{`"yes" (1×)`, "--status yes=cancelled"}},
		{"no known event", "item_id,behavior_type,time\nA,4,2025-01-02\n", options{}, []string{`"4" (1×)`, "--event-type"}},
		{"a heading's currency", "sku,qty,Price (EUR),date\n", options{}, []string{"not in the shop's currency, GBP"}},
		{"a column that is not there", short, options{Columns: []string{"product=code"}}, []string{"product=code names no column"}},
		{"a role that is none", short, options{Columns: []string{"colour=sku"}}, []string{"roles: product, name"}},
		{"a script as link", short, options{URLTemplate: "javascript:{id}"}, []string{"http or https"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := read(t, uk, c.content, c.opts)
			if r.err == nil {
				t.Fatalf("read as %s", r)
			}
			contains(t, r.err.Error(), c.wants...)
		})
	}
}

func TestALateRowSettlesAConvention(t *testing.T) {
	r := read(t, uk, "sku;qty;price;date\n"+strings.Repeat("A;1;1.234;01/02/2025\n", 5000)+"B;1;0,5;02/13/2025\n", options{})
	contains(t, r.String()[:40], "ORDER A 01-02T00:00 1 123400")
}

func TestWonHaveNoDecimalComma(t *testing.T) {
	equal(t, read(t, korea, "상품코드,수량,단가,주문일시\nA,2,\"12,000\",2025.01.02 09:00\n", options{}).String(), "ORDER A 01-02T00:00 2 24000")
}

func TestBadRows(t *testing.T) {
	for row, want := range map[string]string{
		"A,1,2":                                      "line 3: it has 3 of the 4 fields",
		"A,1,2,50,2025-01-02":                        "line 3: it has 5 fields",
		",1,2,2025-01-02":                            "line 3, column sku: the cell is empty",
		"#N/A,1,2,2025-01-02":                        `column sku: "#N/A" is no product`,
		"2.10381E+18,1,2,2025-01-02":                 "a spreadsheet rounded",
		"A,,2,2025-01-02":                            "column qty: the cell is empty",
		"A,20 g,2,2025-01-02":                        "is not a number of units",
		"A,3000000000,2,2025-01-02":                  "over the limit",
		"A,1,,2025-01-02":                            "column price: the cell is empty",
		"A,1,2k,2025-01-02":                          "is not a sum of money",
		"A,1,€2,2025-01-02":                          "not in the shop's currency",
		"A,9,999999999999,2025-01-02":                "over the limit",
		"A,1,2,":                                     "column date: the cell is empty",
		"A,1,2,1989-12-31":                           "from 1990",
		"A,1,2,2026-06-03":                           "one day ahead",
		"A,1,2,02/13/2025":                           "cannot be read with --date-order dmy",
		strings.Repeat("x", 201) + ",1,2,2025-01-02": "limit of 200 characters",
	} {
		r := read(t, uk, short+"G,1,2,2025-01-02\n"+row+"\nG,1,2,2025-01-02\n", options{DateOrder: "dmy"})
		contains(t, r.String(), want)
		if r.Bad != 1 || len(r.events) != 2 {
			t.Errorf("%s: %d bad rows and %d events, want 1 and 2", row, r.Bad, len(r.events))
		}
	}
	r := read(t, uk, short+strings.Repeat("A,x,2,2025-01-02\n", 25), options{})
	equal(t, fmt.Sprint(r.Bad, len(r.BadRows)), "25 20")
	contains(t, read(t, uk, "sku,qty,price,date,currency\nA,1,2,2025-01-02,USD\n", options{}).String(), `column currency: "USD" is not in the shop's currency`)
}

func TestAmounts(t *testing.T) {
	for row, want := range map[string]string{
		"A,3,0.335,2025-01-02":  "ORDER A 01-02T00:00 3 101",
		"A,-3,0.335,2025-01-02": "CANCEL A 01-02T00:00 3 101",
		"A,-3,0,2025-01-02":     "CANCEL A 01-02T00:00 3 0",
		"A,1,-5,2025-01-02":     "ORDER A 01-02T00:00 1 0; CANCEL A 01-02T00:00 0 500",
		"A,0,5,2025-01-02":      "",
	} {
		equal(t, read(t, uk, short+row, options{}).String(), want)
	}
	discounted := "sku,qty,price,discount,date\nA,2,5,1,2025-01-02\n"
	contains(t, read(t, uk, discounted, options{}).notices(), "--column discount=discount")
	equal(t, read(t, uk, discounted, options{Columns: []string{"discount=discount"}}).String(), "ORDER A 01-02T00:00 2 900")
}

func TestStatuses(t *testing.T) {
	const file = "order,sku,qty,price,date,status\n1,A,1,2,2025-01-02,Completed\n2,B,1,3,2025-01-02,wc-refunded\n2,C,1,4,2025-01-02,\n" +
		"3,D,1,5,2025-01-02,FAILED\n4,E,1,6,2025-01-02,Retour\n"
	r := read(t, uk, file, options{Statuses: []string{"retour=return"}})
	equal(t, strings.ReplaceAll(r.String(), " 01-02T00:00", ""), "ORDER A 1 200; ORDER B 1 300; CANCEL B 1 300; ORDER C 1 400; CANCEL C 1 400; CANCEL E 1 600")
	var totals []string
	for _, s := range r.Statuses {
		totals = append(totals, fmt.Sprint(s.Value, " ", s.Rows, " ", s.Amount, " ", s.Effect))
	}
	equal(t, strings.Join(totals, "; "), "Completed 1 200 sale; wc-refunded 2 700 cancelled; FAILED 1 500 skip; Retour 1 -600 return")
	contains(t, read(t, uk, file, options{Statuses: []string{"retour=skip", "failed=sale"}}).String(), "ORDER D")
}

func TestABlankStatusContinuesItsOrdersCancellation(t *testing.T) {
	r := read(t, uk, "order,sku,qty,price,date,status,cancelled at\n1,A,1,2,2025-01-02,paid,2025-01-05\n1,B,1,2,2025-01-02,,\n2,C,1,2,2025-01-02,,\n", options{})
	equal(t, strings.ReplaceAll(r.String(), "T00:00 1 200", ""), "ORDER A 01-02; CANCEL A 01-05; ORDER B 01-02; CANCEL B 01-05; ORDER C 01-02")
}

func TestAColumnOfRefundsThatIsNotReadGetsANotice(t *testing.T) {
	r := read(t, uk, "sku,qty,price,date,status,Is refunded\nA,1,2,2025-01-02,shipped,yes\n", options{})
	contains(t, r.notices(), `column "Is refunded" is not taken off`)
}

func TestABadCellNamesTheFlagThatAvoidsIt(t *testing.T) {
	for file, want := range map[string]string{
		"sku,Item name,event type,date\n,Mug,view,2025-01-02\n": "--column product='Item name'",
		"id,name,status\nA,Mug,seasonal\n":                      "--column visible=",
		"id,name,image\nA,Mug,ftp://x\n":                        "--column image=",
	} {
		contains(t, read(t, uk, file, options{}).String(), want)
	}
}

const behaviour = `event_time,event_type,product_id,category_id,category_code,brand,price,user_id
2025-01-02 10:00:00 UTC,view,A,21,home.kitchen,acme,3.50,7
2025-01-02 10:01:00 UTC,Add to cart,A,21,home.kitchen,acme,3.50,7
2025-01-02 10:02:00 UTC,fav,A,21,home.kitchen,acme,,7
2025-01-02 10:03:00 UTC,remove_from_cart,A,21,home.kitchen,acme,3.50,7
2025-01-02 10:04:00 UTC,purchase,A,21,home.kitchen,acme,3.50,7
2025-01-02 10:05:00 UTC,refund,A,21,home.kitchen,acme,3.50,7
`

func TestBehaviourEvents(t *testing.T) {
	r := read(t, uk, behaviour, options{})
	equal(t, strings.ReplaceAll(r.String(), " A 01-02T10", ""), "VIEW:00 0 0; CART:01 0 0; LIKE:02 0 0; ORDER:04 1 350; CANCEL:05 1 350")
	equal(t, fmt.Sprint(r.UnknownTypes[0].Value, " ", r.UnknownTypes[0].Rows), "remove_from_cart 1")
	equal(t, fmt.Sprint(r.Mentions[0].Brand, r.Mentions[0].Categories[0][0]), "{acme } {21 home.kitchen false }")

	r = read(t, uk, "7,A,9,pv,1735812000\n7,A,9,4,1735812000\n", options{Columns: []string{"member=1", "product=2", "type=4", "time=5"}, EventTypes: []string{"4=order"}})
	equal(t, r.String(), "VIEW A 01-02T10:00 0 0; ORDER A 01-02T10:00 1 0")
	contains(t, r.notices(), "add no revenue")
}

func TestOnlyRealIDsIdentifyEvents(t *testing.T) {
	for id, want := range map[string]bool{"1": false, "evt-1": true} {
		if r := read(t, uk, "id,type,sku,date\n"+id+",view,A,2025-01-02\n", options{}); r.events[0].Identified != want {
			t.Errorf("id %s: identified is %t", id, !want)
		}
	}
}

func TestNamesWithTwoMeanings(t *testing.T) {
	for file, want := range map[string]string{
		"sku,qty,price,date,state\nA,2,3,2025-01-02,failed\n":                                 "",
		"sku,qty,price,date,state\nA,2,3,2025-01-02,Ohio\n":                                   "ORDER A 01-02T00:00 2 600",
		"order id,item name,qty,item cost,date\n1,A,2,3,2025-01-02\n":                         "ORDER A 01-02T00:00 2 600",
		"order id,item name,qty,item cost,price,date\n1,A,2,1,3,2025-01-02\n":                 "ORDER A 01-02T00:00 2 600",
		"sku,qty,price,created_at\nA,2,3,2025-01-02\nA,1,3,2025-01-03\n":                      "ORDER A 01-02T00:00 2 600; ORDER A 01-03T00:00 1 300",
		"order,sku,qty,price,total,date\n1,A,1,2,2,2025-01-02\n1,B,2,3,,2025-01-02\n":         "ORDER A 01-02T00:00 1 200; ORDER B 01-02T00:00 2 600",
		"sku,qty,item price,date\nA,2,3,2025-01-02\n":                                         "ORDER A 01-02T00:00 2 600",
		"amazon-order-id\tsku\tquantity\titem-price\tpurchase-date\n1\tA\t2\t3\t2025-01-02\n": "ORDER A 01-02T00:00 2 300",
	} {
		equal(t, read(t, uk, file, options{}).String(), want)
	}
}

func TestBuyersAreNotTakenForProductsOrMembers(t *testing.T) {
	r := read(t, uk, "name,email,customer,sku,qty,price,date\nAda Byron,ada@example.com,Ada Byron,A,1,2,2025-01-02\n", options{})
	equal(t, r.Mentions[0].Name+r.events[0].Member, "")
}

func TestAProductIsNamedByItsFirstPositiveLine(t *testing.T) {
	r := read(t, uk, "sku,description,qty,price,date\nA,damaged,-1,0,2025-01-02\nA,Mug,1,2,2025-01-02\nA,Cup,1,2,2025-01-02\n", options{})
	equal(t, r.Mentions[0].Name, "Mug")
}

func TestAnyColumnOfAddressesNamesTheGuestAndNoFaultQuotesOne(t *testing.T) {
	for _, heading := range []string{"E-mail,Billing email", "Email (Billing),Note", "Customer,Note"} {
		r := read(t, uk, heading+",sku,qty,price,date\nada@example.com,,A,1,2,2025-01-02\n,,A,ada@example.com,2,2025-01-02\n", options{})
		equal(t, fmt.Sprint(r.events[0].Guest), fmt.Sprint(uk.Guest("ada@example.com", r.events[0].Day)))
		equal(t, strings.Fields(r.BadRows[0].Cause)[0], `"***************"`)
	}
}
