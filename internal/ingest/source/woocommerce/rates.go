package woocommerce

import (
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

// rateMetas are the keys under which plugins keep an order's rate, and the store's currency at the time. The rate is
// how much of the order's currency one unit of the store's was worth.
var rateMetas = []struct{ rate, base string }{
	{"_wcpay_multi_currency_order_exchange_rate", "_wcpay_multi_currency_order_default_currency"}, // WooPayments
	{"_woocs_order_rate", "_woocs_order_base_currency"},                                           // FOX, formerly WOOCS
}

func rateKeys() string {
	var keys []string
	for _, meta := range rateMetas {
		keys = append(keys, meta.rate, meta.base)
	}
	return strings.Join(keys, ",")
}

// rateOf returns an order's rate against the shop's currency, or zero. A store may once have had another currency, and
// the rates of that time are of no use.
func rateOf(item gjson.Result, currency string) decimal.Decimal {
	valueOf := func(key string) string { return source.Text(item.Get(`meta_data.#(key=="` + key + `").value`)) }
	for _, meta := range rateMetas {
		rate, _ := source.Amount(valueOf(meta.rate))
		if base := valueOf(meta.base); rate.IsPositive() && (base == "" || strings.EqualFold(base, currency)) {
			return rate
		}
	}
	return decimal.Zero
}
