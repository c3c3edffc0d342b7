package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

const (
	magento = `item_id,order_id,parent_item_id,created_at,product_id,product_type,sku,name,qty_ordered,price,discount_amount,row_total
10,4,NULL,2025-03-03 10:00:00,51,bundle,KIT,Kit,1.0000,20.0000,2.0000,20.0000
11,4,10,2025-03-03 10:00:00,52,simple,PEN,Pen,2.0000,10.0000,0.0000,20.0000
12,4,0,2025-03-03 10:00:00,53,simple,INK,Ink,4.0000,5.0000,0.0000,20.0000
`
	amazon = "amazon-order-id\tpurchase-date\torder-status\tsales-channel\tproduct-name\tsku\tasin\titem-status\tquantity\tcurrency\titem-price\n" +
		"1\t2025-03-03T10:00:00+00:00\tShipped\tAmazon.co.uk\t\"Jumbo vase\tVASE\tB1\tShipped\t2\tGBP\t18.00\n" +
		"1\t2025-03-03T10:00:00+00:00\tShipped\tAmazon.co.uk\tTray 9\"\tTRAY\tB2\tCancelled\t1\tGBP\t4.00\n" +
		"2\t2025-03-04T10:00:00+00:00\tPending\tAmazon.co.uk\tTray 9\"\tTRAY\tB2\tUnshipped\t1\t\t\n" +
		"3\t2025-03-05T10:00:00+00:00\tCancelled\tAmazon.co.uk\tTray 9\"\tTRAY\tB2\t\t0\t\t\n" +
		"4\t2025-03-06T10:00:00+00:00\tShipped - Delivered to Buyer\tAmazon.co.uk\tTray 9\"\tTRAY\tB2\t\t1\tGBP\t4.00\n" +
		"S01\t2025-03-06T10:00:00+00:00\tShipped\tNon-Amazon\tTray 9\"\tTRAY\tB2\tShipped\t1\t\t\n"
	ebay = `
"Sales record number","Order number","Buyer name","Item number","Item title",Custom label,"Quantity","Sold for","Total price","Sale date","Paid on date","Transaction ID"
"","","","","","","","","","","",""
"7","05-1","Ada Byron","","","","3","£11.00","£14.00","27-Feb-25","28-Feb-25",""
"7","05-1","","3001","Vase","VASE","2","£4.00","","27-Feb-25","","901"
"7","05-1","","3002","Tray","","1","£3.00","","27-Feb-25","","902"
"8","","Bo Lee","3001","Vase","VASE","1","GBP 4.00","£6.00","28-Feb-25","","903"

2,record(s) downloaded,
Seller ID : pots
`
	square = `Date,Time,Time Zone,Category,Item,Qty,Price Point Name,SKU,Gross Sales,Discounts,Net Sales,Transaction ID,Payment ID,Event Type,Customer ID,Customer Name,Count
2025-03-31,22:00:00,Eastern Time (US & Canada),Drinks,Latte,3.0,Large,LATTE,£12.00,(£1.00),£11.00,t1,p1,Payment,,,3
2025-04-01,09:00:00,London,None,Scone,1.0,Regular,,£3.00,£0.00,£3.00,t2,p2,Payment,C1,Ada Byron,1
2025-04-01,09:00:00,London,None,Custom Amount,1.0,,,£7.00,£0.00,£7.00,t2,p2,Payment,C1,Ada Byron,1
2025-04-02,09:00:00,London,Drinks,Latte,-1.0,Large,LATTE,-£4.00,£0.00,-£4.00,t3,p1,Refund,,,-1
`
	analytics = `{"event_timestamp":"1740996000000000","event_name":"session_start","event_params":[{"key":"ga_session_id","value":{"int_value":"1"}}],"items":[]}
{"event_timestamp":"1740996060000000","event_name":"view_item","ecommerce":{"transaction_id":"(not set)"},"items":[{"item_id":"VASE","item_brand":"(not set)"}]}
{"event_timestamp":"1740996090000000","event_name":"begin_checkout","items":[{"item_id":"VASE","price":4}]}
{"event_timestamp":1740996120000000,"event_name":"purchase","user_id":"ann","ecommerce":{"transaction_id":"T1","purchase_revenue":14},"items":[{"item_id":"VASE","price":4,"quantity":"3","item_revenue":11},{"item_id":"(not set)","item_name":"Tray","price":3}]}
{"event_timestamp":"1741082520000000","event_name":"refund","ecommerce":{"transaction_id":"T1"},"items":[{"item_id":"VASE","price":4,"quantity":"1","item_revenue":null,"item_refund":3.5}]}
{"event_timestamp":"1741082580000000","event_name":"refund","ecommerce":{"transaction_id":"T0","refund_value":9},"items":[]}
`
	nested = `{"order_id":1,"event_id":"e","created_at":"2025-01-02","customer_id":"ann","total":8,"line_items":[{"sku":"A","quantity":1,"line_total":2},{"sku":"B","quantity":2,"line_total":6}]}`
)

func TestPlatformsExports(t *testing.T) {
	for _, c := range []struct{ file, events, notices string }{
		{magento, "ORDER KIT 03-03T10:00 1 1800; ORDER INK 03-03T10:00 4 2000", "1 left out as parts"},
		{amazon, "ORDER VASE 03-03T10:00 2 1800; ORDER TRAY 03-03T10:00 1 400; CANCEL TRAY 03-03T10:00 1 400; ORDER TRAY 03-06T10:00 1 400", "2 left out as pending or cancelled"},
		{ebay, "ORDER VASE 02-27T00:00 2 800; ORDER 3002 02-27T00:00 1 300; ORDER VASE 02-28T00:00 1 400", "1 left out as summaries of orders, whose lines count; 2 left out as totals"},
		{square, "ORDER LATTE 04-01T02:00 3 1100; ORDER Scone 04-01T08:00 1 300; CANCEL LATTE 04-02T08:00 1 400", "1 left out as custom amounts"},
		{analytics, "VIEW VASE 03-03T10:01 0 0; ORDER VASE 03-03T10:02 3 1100; ORDER Tray 03-03T10:02 1 300; CANCEL VASE 03-04T10:02 1 350", "1 left out as purchases or refunds that list no item"},
		{nested, "ORDER A 01-02T00:00 1 200; ORDER B 01-02T00:00 2 600", ""},
	} {
		r := read(t, uk, c.file, options{})
		equal(t, r.String(), c.events)
		contains(t, r.notices(), c.notices)
	}
	// Magento's type of product is no category.
	equal(t, fmt.Sprint(read(t, uk, magento, options{}).Mentions[0].Categories), "[]")
	events := read(t, uk, analytics, options{}).events
	equal(t, events[0].Order+events[1].Order+events[1].Member+events[3].Order, "T1annT1")
	equal(t, fmt.Sprint(read(t, uk, nested, options{}).events[1].Identified), "false")
}

// unsold spells the lines that sell nothing, and replace what an earlier export had.
func (r result) unsold() (lines string) {
	for _, e := range r.events {
		if e.Part == ledger.Unsold {
			lines += fmt.Sprintf("%s %s whole=%t;", e.Order, e.Product, e.Whole)
		}
	}
	return lines
}

func TestLinesThatSellNothing(t *testing.T) {
	r := read(t, uk, `Name,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Lineitem requires shipping
#1,2025-01-02,1,Tip,5,,false
#1,2025-01-02,1,Tip,2,,true
#1,2025-01-02,1,Tip,3,NIB-1,false
#1,2025-01-02,1,Tip jar,4,,false
`, options{})
	equal(t, strings.ReplaceAll(r.String(), " 01-02T00:00 1", ""), "ORDER Tip 200; ORDER NIB-1 300; ORDER Tip jar 400")
	equal(t, r.unsold(), "#1 Tip whole=true;")
	equal(t, read(t, uk, amazon, options{}).unsold(), "3 TRAY whole=false;")
	equal(t, read(t, uk, "order,sku,qty,price,date\n1,A,0,2,2025-01-02\n", options{}).unsold(), "1 A whole=false;")
}

func TestWooCommerceSalesAndBrands(t *testing.T) {
	equal(t, read(t, uk, `ID,Type,SKU,Name,Published,Date sale price starts,Date sale price ends,Sale price,Regular price,Brands
1,simple,,,1,2026-01-01 0:00:00,2026-05-31 23:59:59,5,8,"Acme\, Inc., Other"
2,simple,,,2,,2026-06-01,5,8,Group > B &amp; Q
3,simple,,,0,2026-06-02 0:00:00,,5,8,
`, options{}).products(), `
1 - {Acme, Inc. } - 800 - - available=- hidden=false
2 - {B & Q } - 500 - - available=- hidden=true
3 - - - 800 - - available=- hidden=true`)
}

func TestLoneSurrogatesAreRefused(t *testing.T) {
	line := func(id, note string) string {
		return `{"sku":"` + id + `","type":"view","ts":1751358600,"page":"` + note + `"}` + "\n"
	}
	r := read(t, uk, line(`c\ud800`, "")+line(`c\ud801`, "")+line(`c\ud83d\ude00`, `cut \ud83d`), options{})
	contains(t, r.String(), "line 1, column sku: the value has a lone surrogate", "line 2, column sku")
	equal(t, fmt.Sprint(r.Bad, r.events[0].Product), "2c😀")
}
