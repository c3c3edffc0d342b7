package record

import (
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// totalCheck notices a "line total" that is really the order's: repeated on each of its lines, or
// written on one of them alone.
type totalCheck struct {
	// The last line that had an amount. It is explained if that was its quantity times its price.
	order            string
	quantity, amount int64
	explained        bool
	place            Place
	// blankOrder is the order of the last line that had none.
	blankOrder string
	// varies is set once two lines of one order have different amounts.
	varies bool
	// suspect says why the amounts may be orders' totals.
	suspect string
}

func (c *totalCheck) see(r *row, order string, quantity, amount int64) {
	if c.varies || order == "" || r.err != nil {
		return
	}
	explained := false
	if n, err := r.number(r.index(column.Price)); r.has(column.Price) && err == nil {
		explained = slices.ContainsFunc(n.Values[:], func(price value.Decimal) bool {
			product, err := price.Times(quantity, int(r.sheet.file.reader.shop.Currency.Digits))
			return err == nil && product == amount
		})
	}
	if order == c.order {
		c.varies = amount != c.amount
		differ := quantity != c.quantity
		if r.has(column.Price) {
			differ = !explained && !c.explained
		}
		if differ && amount != 0 && c.suspect == "" {
			c.suspect = r.quote(r.index(column.Amount)) + " is the same on every line of its order"
		}
	}
	c.order, c.quantity, c.amount, c.explained, c.place = order, quantity, amount, explained, r.place()
	c.seeBlank(c.blankOrder)
}

// seeBlank takes in a line that has a price and no amount.
func (c *totalCheck) seeBlank(order string) {
	if c.blankOrder = order; order != "" && order == c.order && !c.explained && c.suspect == "" {
		c.suspect = fmt.Sprintf("the amount on %s is not its quantity times its price, and another line of its order has none", c.place)
	}
}

func (c *totalCheck) verdict(l *column.Layout) error {
	if c.varies || c.suspect == "" || l.Chosen(column.Amount) {
		return nil
	}
	return fmt.Errorf("%s, so it may be the order's total: give %s if it is the line's, or --column amount= to leave it out",
		c.suspect, l.Flag(column.Amount, l.Index[column.Amount]))
}
