package source

import (
	"regexp"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// currencyCode also takes the longer codes that plugins add, such as USDT.
var currencyCode = regexp.MustCompile(`^[A-Z0-9]{3,10}$`)

// MoneyLeftOut sums the orders in one other currency whose units and buyers count, but whose money does not.
type MoneyLeftOut struct {
	Currency string
	Orders   int64
	// Amount is in major units of that currency, net of refunds.
	Amount string
}

// convert rewrites the order's amounts in the shop's currency, rounded to its minor unit. With no rate they become 0,
// and it returns the currency and the net amount that are left out.
func (o *OrderUpdate) convert(to money.Currency) (currency, leftOut string) {
	rate := o.Rate
	if o.Currency == to.Code {
		rate = decimal.NewFromInt(1)
	}
	rewrite := func(lines []*order.Line) (total decimal.Decimal) {
		for _, l := range lines {
			amount, err := decimal.NewFromString(l.Amount)
			if err != nil {
				// The order is refused for it when it is stored.
				continue
			}
			total = total.Add(amount)
			l.Amount = "0"
			if rate.IsPositive() {
				l.Amount = amount.DivRound(rate, to.Digits).StringFixed(to.Digits)
			}
		}
		return total
	}
	net := rewrite(o.Lines)
	for _, refund := range o.Refunds {
		net = net.Sub(rewrite(refund.Lines))
	}
	if rate.IsPositive() || o.Status != ledger.Placed || !net.IsPositive() {
		return "", ""
	}
	digits := int32(2)
	if own, err := money.Lookup(o.Currency); err == nil {
		digits = own.Digits
	}
	return o.Currency, net.StringFixed(digits)
}
