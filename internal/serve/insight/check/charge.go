package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// trade is how a visible product has sold, with its variants.
type trade dbgen.CheckTradeRow

// charges finds what is postage, a fee, a tip, a discount or an adjustment, the most sold first.
func (in *inspection) charges(ctx context.Context) (found []Check, err error) {
	var rows []dbgen.CheckTradeRow
	err = in.Rankings.Budget().Do(ctx, in.shop.ID, func() (err error) {
		rows, err = in.DB.Shop(in.shop.ID).CheckTrade(ctx)
		return err
	})
	for _, row := range rows {
		if why := trade(row).evidence(); why != "" {
			found = append(found, about(NotAProduct, row.ID, "%s looks like postage, a fee or an adjustment: %s. Hide it to keep it off every list.", titled(row.ID, row.Name), why))
		}
	}
	return found, err
}

// evidence says why it does not look like goods, or returns "".
func (t trade) evidence() string {
	// A line or two with no money are stock notes, whose words say nothing of the product.
	if t.Highest == 0 && t.Sales < 3 {
		return ""
	}
	words := wordsOf(t.Name)
	if namesCharge(words) {
		return "its name says so"
	}
	if len(words) <= 5 && slices.ContainsFunc(words, isChargeWord) {
		switch {
		case t.Refunds >= 5 && t.Refunds > t.Sales:
			return fmt.Sprintf("its name suggests it, and it was refunded %d times but sold on %d lines", t.Refunds, t.Sales)
		case t.Sales >= 10 && t.pricedByOrder():
			return fmt.Sprintf("its name suggests it, and its %d lines have %d different prices", t.Sales, t.Prices)
		}
	}
	// In any language, goods that no catalog knows are rarely sold one at a time, at a new price each time.
	if !t.Catalogued && t.Sales >= 30 && t.pricedByOrder() && 20*t.Singles >= 19*t.Sales && t.Highest >= 10*t.Lowest {
		return fmt.Sprintf("it is sold one at a time, and its %d lines have %d very different prices", t.Sales, t.Prices)
	}
	return ""
}

// pricedByOrder reports whether most of its lines have a price of their own.
func (t trade) pricedByOrder() bool { return 2*t.Prices > t.Sales }
