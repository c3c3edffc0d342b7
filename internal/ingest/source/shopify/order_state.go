package shopify

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// orderState is what is kept of an order, and what one webhook says of it. It is stored as JSON, so its keys never
// change. Amounts stay as they were written, so that a bad one sets the order aside and loses nothing.
type orderState struct {
	Stamp stamp  `json:"stamp,omitzero"`
	Name  string `json:"name,omitempty"`
	// Member must keep this key, under which an erasure finds it.
	Member string `json:"member,omitempty"`
	// HadMember tells an order whose member was erased from a guest's.
	HadMember bool       `json:"hadMember,omitempty"`
	Guest     shop.Guest `json:"guest,omitempty"`
	Market    string     `json:"market,omitempty"`
	Currency  string     `json:"currency,omitempty"`
	Status    string     `json:"status,omitempty"`
	Created   time.Time  `json:"created,omitzero"`
	// Processed is when reports count the order. One that was migrated from another platform has it before Created.
	Processed   time.Time `json:"processed,omitzero"`
	Cancelled   time.Time `json:"cancelled,omitzero"`
	Test        bool      `json:"test,omitempty"`
	TaxIncluded bool      `json:"taxIncluded,omitempty"`
	Lines       []line    `json:"lines"`
	Refunds     []refund  `json:"refunds,omitempty"`
	Deleted     bool      `json:"deleted,omitempty"`
}

type line struct {
	ID int64 `json:"id"`
	// Alias is the SKU, or else the name. Product is 0 for a custom item, and for a product that no version of the order has named.
	Alias    string `json:"alias"`
	Product  int64  `json:"product,omitempty"`
	Name     string `json:"name,omitempty"`
	Vendor   string `json:"vendor,omitempty"`
	Quantity int64  `json:"quantity"`
	// Current is what refunds and edits have left of Quantity. Older versions of the API lack it.
	Current   *int64   `json:"current,omitempty"`
	Price     string   `json:"price"`
	Discounts []string `json:"discounts,omitempty"`
	Taxes     []string `json:"taxes,omitempty"`
	// Tracked says whether the store counts the stock of the line's Variant. It is nil if the line does not tell.
	Variant int64 `json:"variant,omitempty"`
	Tracked *bool `json:"tracked,omitempty"`
	// Shelf is all that is kept of the line's properties, in which shoppers write engravings and the like.
	Shelf string `json:"shelf,omitempty"`
}

type refund struct {
	ID    int64        `json:"id"`
	At    time.Time    `json:"at,omitzero"`
	Lines []refundLine `json:"lines,omitempty"`
}

type refundLine struct {
	Line     int64  `json:"line"`
	Quantity int64  `json:"quantity"`
	Subtotal string `json:"subtotal"`
	Tax      string `json:"tax,omitempty"`
}

func (o *orderState) placedAt() time.Time { return cmp.Or(o.Processed, o.Created) }

// take applies one webhook to the state. The newer version's fields win. Refunds and a deletion are kept from either
// version, since Shopify can neither delete a refund nor restore an order.
func (o *orderState) take(news orderState) {
	refunds := slices.Concat(o.Refunds, news.Refunds)
	deleted := o.Deleted || news.Deleted
	// A line loses its product_id when the product is deleted.
	products := map[int64]int64{}
	for _, l := range slices.Concat(o.Lines, news.Lines) {
		products[l.ID] = cmp.Or(l.Product, products[l.ID])
	}
	if next, newer := o.Stamp.next(news.Stamp); newer {
		refunds = slices.Concat(news.Refunds, o.Refunds)
		news.HadMember = news.Member != ""
		if o.HadMember && o.Member == "" {
			news.Member = ""
			news.Guest = 0
			news.HadMember = true
		}
		*o = news
		o.Stamp = next
	}
	for i, l := range o.Lines {
		o.Lines[i].Product = cmp.Or(l.Product, products[l.ID])
	}
	slices.SortStableFunc(refunds, func(a, b refund) int { return cmp.Compare(a.ID, b.ID) })
	o.Refunds = slices.CompactFunc(refunds, func(a, b refund) bool { return a.ID == b.ID })
	o.Deleted = deleted
}

// shopMoney reads an amount in the store's own currency, whichever the customer paid in.
func shopMoney(item gjson.Result, name string) string {
	return cmp.Or(source.Text(item.Get(name+"_set.shop_money.amount")), source.Text(item.Get(name)))
}

// aliasOf reads a SKU or a title as an import of the exports does.
func aliasOf(text string) string {
	id, _ := value.ParseID(text)
	return cmp.Or(id, text)
}

var tipName = regexp.MustCompile(`(?i)^(` + value.ShopifyTips + `)$`)

func isTip(item gjson.Result) bool {
	return item.Get("tip").IsObject() || item.Get("tip_payment_gateway").Exists() ||
		tipName.MatchString(item.Get("name").Str) && source.Text(item.Get("sku")) == "" && !item.Get("requires_shipping").Bool()
}

func readOrder(sh *shop.Shop, item gjson.Result, at stamp) orderState {
	o := orderState{
		Stamp: at, Name: aliasOf(source.Text(item.Get("name"))), Member: source.Text(item.Get("customer.id")),
		Market:   cmp.Or(source.Text(item.Get("shipping_address.country_code")), source.Text(item.Get("billing_address.country_code"))),
		Currency: source.Text(item.Get("currency")), Status: source.Text(item.Get("financial_status")),
		Created: timeOf(item.Get("created_at").Str), Cancelled: timeOf(item.Get("cancelled_at").Str),
		Processed: timeOf(item.Get("processed_at").Str),
		Test:      item.Get("test").Bool(), TaxIncluded: item.Get("taxes_included").Bool(),
	}
	if o.Member == "" {
		o.Guest = sh.Guest(cmp.Or(source.Text(item.Get("email")), source.Text(item.Get("contact_email"))), sh.Day(o.placedAt()))
	}
	if lines := item.Get("line_items"); lines.IsArray() {
		o.Lines = []line{}
		for _, l := range slices.DeleteFunc(lines.Array(), isTip) {
			o.Lines = append(o.Lines, readLine(l))
		}
	}
	for _, r := range item.Get("refunds").Array() {
		o.Refunds = append(o.Refunds, readRefund(r))
	}
	return o
}

func readLine(item gjson.Result) line {
	l := line{
		ID: item.Get("id").Int(), Product: item.Get("product_id").Int(), Name: cmp.Or(source.Text(item.Get("name")), source.Text(item.Get("title"))),
		Vendor: source.Text(item.Get("vendor")), Quantity: item.Get("quantity").Int(), Price: shopMoney(item, "price"),
	}
	l.Alias = aliasOf(cmp.Or(source.Text(item.Get("sku")), l.Name))
	l.Shelf = field.HandleOrNone(source.Text(item.Get(`properties.#(name=="` + source.ShelfProperty + `").value`)))
	if current := item.Get("current_quantity"); current.Type == gjson.Number {
		l.Current = new(current.Int())
	}
	l.Variant = item.Get("variant_id").Int()
	if tracker := item.Get("variant_inventory_management"); tracker.Exists() && l.Variant > 0 {
		l.Tracked = new(tracker.Str != "")
	}
	// The allocations hold the line's own discount too, and its share of the order's.
	for _, discount := range item.Get("discount_allocations").Array() {
		l.Discounts = append(l.Discounts, shopMoney(discount, "amount"))
	}
	if own := shopMoney(item, "total_discount"); l.Discounts == nil && own != "" {
		l.Discounts = []string{own}
	}
	for _, tax := range item.Get("tax_lines").Array() {
		l.Taxes = append(l.Taxes, shopMoney(tax, "price"))
	}
	return l
}

func readRefund(item gjson.Result) refund {
	r := refund{ID: item.Get("id").Int(), At: timeOf(cmp.Or(item.Get("processed_at").Str, item.Get("created_at").Str))}
	for _, l := range item.Get("refund_line_items").Array() {
		r.Lines = append(r.Lines, refundLine{
			cmp.Or(l.Get("line_item_id").Int(), l.Get("line_item.id").Int()), l.Get("quantity").Int(), shopMoney(l, "subtotal"), shopMoney(l, "total_tax"),
		})
	}
	return r
}
