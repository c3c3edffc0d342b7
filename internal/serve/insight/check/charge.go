package check

import (
	"context"
	"fmt"
	"strings"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/serve/charge"
)

// trade is how a visible product has sold, with its variants.
type trade dbgen.CheckTradeRow

// charges finds what is postage, a fee, a tip, a discount or an adjustment, the most sold first.
func (in *inspection) charges(ctx context.Context) (found []Check, err error) {
	var rows []dbgen.CheckTradeRow
	err = in.Rankings.Budget().Do(ctx, in.shop.ID, func() error {
		q := in.DB.Shop(in.shop.ID)
		keys, err := suspects(ctx, q)
		if err == nil && len(keys) > 0 {
			rows, err = q.CheckTrade(ctx, keys)
		}
		return err
	})
	for _, row := range rows {
		if why := trade(row).evidence(); why != "" {
			found = append(found, notAProduct(row.ID, row.Name, why))
		}
	}
	return found, err
}

// suspects returns the visible products whose names say or suggest that they are charges. The ledger is read for them alone.
func suspects(ctx context.Context, q *dbgen.Queries) ([]int32, error) {
	return charge.Find(ctx, q, func(name string) bool { return charge.Names(name) || charge.Suggests(name) })
}

const byName = "its name says so"

func notAProduct(id, name, why string) Check {
	remedy := "Hide it to keep it off every list."
	if why == byName {
		remedy = "Shelves and badges pass over it until this check is dismissed. " + remedy
	}
	return about(NotAProduct, id, "%s looks like postage, a fee or an adjustment: %s. %s", titled(id, name), why, remedy)
}

// unlistedCharge returns the check with an ID if its product is named as a charge, or else nil. Shelves pass over such
// a product even if it has sold too little to be listed, so its check can be dismissed all the same.
func unlistedCharge(ctx context.Context, q *dbgen.Queries, checkID string) (*Check, error) {
	id, isCharge := strings.CutPrefix(checkID, charge.CheckPrefix)
	if !isCharge || strings.ContainsRune(id, 0) {
		return nil, nil
	}
	products, err := q.ProductsByID(ctx, []string{id})
	if len(products) == 0 || products[0].Hidden || !charge.Names(products[0].Name) {
		return nil, err
	}
	return new(notAProduct(id, products[0].Name, byName)), nil
}

// evidence says why it does not look like goods, or returns "".
func (t trade) evidence() string {
	// A line or two with no money are stock notes, whose words say nothing of the product.
	if t.Highest == 0 && t.Sales < 3 {
		return ""
	}
	switch {
	case charge.Names(t.Name):
		return byName
	case !charge.Suggests(t.Name):
		// Prices alone prove nothing: grapes that are weighed at the till also have a new one on each line.
	case t.Refunds >= 5 && t.Refunds > t.Sales:
		return fmt.Sprintf("its name suggests it, and it was refunded %d times but sold on %d lines", t.Refunds, t.Sales)
	case t.Sales >= 10 && t.pricedByOrder():
		return fmt.Sprintf("its name suggests it, and its %d lines have %d different prices", t.Sales, t.Prices)
	}
	return ""
}

// pricedByOrder reports whether most of its lines have a price of their own.
func (t trade) pricedByOrder() bool { return 2*t.Prices > t.Sales }
