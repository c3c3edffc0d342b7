package woocommerce

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

const (
	// storefrontRoute is in the public Store API. Its prices are as they are shown, where the REST API's are as they
	// were entered, which may be without tax.
	storefrontRoute = "/wc/store/v1/products"
	aboutPrices     = "prices"
	// patientFailures is how many turns in a row may fail for the Store API, before products are stored with no price.
	patientFailures = 2
)

// shown has products and variations as a shopper sees them, by ID.
type shown map[int64]gjson.Result

// readShown asks the Store API for those of the products and variations that are published. If it will not answer, they
// get no price and an admin gets a notice: orders must not wait for prices.
func (w *worker) readShown(ctx context.Context, items []gjson.Result, variations map[int64][]gjson.Result) (shown, error) {
	found := shown{}
	err := w.addShown(ctx, found, items)
	if err == nil {
		// The variations of a product that a shopper cannot see are not asked for.
		visible := maps.Clone(variations)
		maps.DeleteFunc(visible, func(id int64, _ []gjson.Result) bool { return !found[id].Exists() })
		err = w.addShown(ctx, found, slices.Concat(slices.Collect(maps.Values(visible))...), "type", "variation")
	}
	f := failureOf(err)
	if f == nil {
		return found, err
	}
	mayPass := !f.Lasting && w.Failures < patientFailures && !w.HasNotice(aboutPrices)
	if mayPass || f.RetryAfter > 0 || f.timedOut && w.PageSize > minPage {
		return nil, err
	}
	cause := "it gave no usable answer"
	if f.status >= 300 {
		cause = "it answered HTTP " + idText(int64(f.status))
	}
	w.Notice(aboutPrices, "Some products have no price, since the store's public /wp-json"+storefrontRoute+" could not be read: "+cause+". Let visitors who are not signed in reach it, and sync.")
	return found, nil
}

func (w *worker) addShown(ctx context.Context, found shown, items []gjson.Result, filter ...string) error {
	query := with(url.Values{"_fields": {"id,prices,images,is_password_protected"}}, filter...)
	// A store that hides what is out of stock gives that only when it is asked for by its stock status.
	for _, query := range []url.Values{query, with(query, "stock_status", "outofstock")} {
		var ids []int64
		for _, item := range items {
			fits := !query.Has("stock_status") || item.Get("stock_status").Str == "outofstock"
			if fits && item.Get("status").Str == "publish" && !found[idOf(item)].Exists() {
				ids = append(ids, idOf(item))
			}
		}
		listed, err := w.api.asShopper().byID(ctx, storefrontRoute, query, ids, w.PageSize)
		if err != nil {
			return err
		}
		for _, item := range listed {
			found[idOf(item)] = item
		}
	}
	return nil
}

// describe gives a product or a variation its prices and thumbnail.
func (s shown) describe(p *catalog.Patch, item gjson.Result, currency money.Currency) {
	seen := s[idOf(item)]
	p.ThumbnailURL = source.Link(cmp.Or(source.Text(item.Get("images.0.thumbnail")), source.Text(seen.Get("images.0.thumbnail"))))
	prices := seen.Get("prices")
	read := func(name string) int64 {
		minor, ok := source.Amount(source.Text(prices.Get(name)))
		digits := prices.Get("currency_minor_unit")
		// The Store API says 0 for a product with no price, and a plugin may choose the currency by where the request came from.
		if !ok || source.Text(item.Get("price")) == "" || prices.Get("currency_code").Str != currency.Code || digits.Type != gjson.Number || digits.Uint() > 18 {
			return catalog.NoPrice
		}
		return source.Price(minor.Shift(-int32(digits.Uint())).String(), currency)
	}
	price := read("price")
	if prices.Get("price_range").IsObject() {
		price = read("price_range.min_amount")
	}
	p.Price = &price
	p.MaxPrice = new(read("price_range.max_amount"))
	p.RegularPrice = new(catalog.NoPrice)
	// A group's regular price is an old price of one of its members.
	regular := read("regular_price")
	if regular > price && item.Get("type").Str != "grouped" {
		p.RegularPrice = &regular
	}
}

// followVariations corrects a variable product's prices by its variations'.
func followVariations(p *source.Product) {
	if *p.Price == catalog.NoPrice || len(p.Variants) == 0 {
		return
	}
	// With no range the catalog would make one of all variations, even of those that the store hides for being sold out.
	p.MaxPrice = new(max(*p.Price, *p.MaxPrice))
	// The Store API gives the lowest regular price of any variation. With one at 10, and one at 8 down from 20, that
	// would read as 8 down from 10.
	for _, v := range p.Variants {
		if v.Price != nil && *v.Price == *p.Price {
			p.RegularPrice = v.RegularPrice
			return
		}
	}
}
