package woostore

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"
)

// shownProducts is in the public Store API, which takes no key.
const shownProducts = "/wc/store/v1/products"

// showProducts lists the published products, or variations, whose IDs are asked for.
func (s *Store) showProducts(w http.ResponseWriter, query url.Values) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	kind := Products
	if query.Get("type") == "variation" {
		kind = Variations
	}
	shown := []Object{}
	for text := range strings.SplitSeq(query.Get("include"), ",") {
		id, _ := strconv.ParseInt(text, 10, 64)
		if at, found := s.find(kind, id); found && s.isShown(s.tables[kind][at], query.Get("stock_status")) {
			shown = append(shown, s.show(s.tables[kind][at]))
		}
	}
	_, _ = io.WriteString(w, encode(shown))
}

func (s *Store) isShown(it item, stockStatus string) bool {
	stock := gjson.Get(it.json, "stock_status").Str
	if stockStatus != "" {
		return it.status == "publish" && stock == stockStatus
	}
	return it.status == "publish" && (!s.HidesSoldOut || stock != "outofstock")
}

// show gives prices in cents. A product with variations has the lowest of their prices, and of their regular prices.
func (s *Store) show(it item) Object {
	var prices, regulars []int64
	add := func(it item) {
		price := s.withTax(gjson.Get(it.json, "price"))
		prices = append(prices, price)
		regulars = append(regulars, max(price, s.withTax(gjson.Get(it.json, "regular_price"))))
	}
	for _, variation := range s.tables[Variations] {
		if variation.parent == it.id && s.isShown(variation, "") {
			add(variation)
		}
	}
	if prices == nil {
		add(it)
	}
	shown := Object{
		"price": fmt.Sprint(slices.Min(prices)), "regular_price": fmt.Sprint(slices.Min(regulars)), "price_range": nil,
		"currency_code": s.Currency, "currency_minor_unit": 2,
	}
	if slices.Max(prices) > slices.Min(prices) {
		shown["price_range"] = Object{"min_amount": fmt.Sprint(slices.Min(prices)), "max_amount": fmt.Sprint(slices.Max(prices))}
	}
	return Object{"id": it.id, "prices": shown, "is_password_protected": gjson.Get(it.json, "post_password").Str != ""}
}

// withTax returns cents, which are 0 for no price.
func (s *Store) withTax(entered gjson.Result) int64 {
	price, _ := decimal.NewFromString(entered.String())
	return price.Mul(decimal.NewFromInt(100 + s.TaxPercent)).Round(0).IntPart()
}

func (s *Store) showCategories(w http.ResponseWriter) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	shown := []Object{}
	for _, it := range s.tables[Categories] {
		shown = append(shown, Object{"id": it.id, "permalink": fmt.Sprint("https://shop.example/c/", it.id)})
	}
	_, _ = io.WriteString(w, encode(shown))
}
