package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// totalCheck notices a "line total" that is really the order's: repeated on each of its lines, or
// written on one of them alone.
type totalCheck struct {
	// last is the last line that had an amount. first holds the first line of the earliest orders,
	// whose other lines may be far away in a file that is sorted by product.
	last  totalLine
	first map[string]totalLine
	// blankOrder is the order of the last line that had no amount.
	blankOrder string
	// shared is the last amount that two products of one order had, with no price to explain it.
	shared int64
	// varies is set once two lines of one order have different amounts.
	varies bool
	// suspect says why the amounts may be orders' totals.
	suspect string
}

type totalLine struct {
	order, product string
	quantity       value.Decimal
	amount         int64
	// explained is set if the amount is the quantity times the price.
	explained bool
	place     Place
}

const rememberedOrders = 10_000

func (c *totalCheck) see(r *row, order, product string, quantity value.Decimal, amount int64) {
	if c.varies || order == "" || r.err != nil {
		return
	}
	line := totalLine{order: order, product: product, quantity: quantity, amount: amount, place: r.place()}
	if n, err := r.number(r.index(column.Price)); err == nil {
		line.explained = slices.ContainsFunc(n.Values[:], func(price value.Decimal) bool {
			times, err := price.TimesDecimal(quantity, r.scale(r.index(column.Price)))
			return err == nil && times == amount
		})
	}
	if other, ok := c.lineOf(order); ok {
		c.compare(r, line, other)
	} else if len(c.first) < rememberedOrders {
		if c.first == nil {
			c.first = map[string]totalLine{}
		}
		line.order, line.product = strings.Clone(order), strings.Clone(product)
		c.first[line.order] = line
	}
	c.last = line
	c.seeBlank(c.blankOrder)
}

func (c *totalCheck) lineOf(order string) (totalLine, bool) {
	if order == c.last.order {
		return c.last, order != ""
	}
	line, ok := c.first[order]
	return line, ok
}

// compare takes in two lines of one order.
func (c *totalCheck) compare(r *row, line, other totalLine) {
	// A refund is no line of the sale, and has its own total.
	if (line.amount < 0) != (other.amount < 0) {
		return
	}
	c.varies = line.amount != other.amount
	if c.varies || line.amount == 0 || c.suspect != "" {
		return
	}
	odd := line.quantity != other.quantity
	if r.has(column.Price) {
		odd = !line.explained && !other.explained
	} else if line.product != other.product {
		// A shop with one price has the same amount in every order too.
		odd, c.shared = odd || c.shared != 0 && c.shared != line.amount, line.amount
	}
	if odd {
		c.suspect = r.quote(r.index(column.Amount)) + " is the same on every line of its order"
	}
}

// seeBlank takes in a line that has a price and no amount.
func (c *totalCheck) seeBlank(order string) {
	c.blankOrder = order
	if other, ok := c.lineOf(order); ok && !other.explained && c.suspect == "" {
		c.suspect = fmt.Sprintf("the amount on %s is not its quantity times its price, and another line of its order has none", other.place)
	}
}

// verdict returns a question if the amounts may be orders' totals. If the user has named their column, it is only a notice.
func (c *totalCheck) verdict(s *sheet) error {
	l := s.layout
	if c.varies || c.suspect == "" || l.Settled(column.Amount) && !l.Chosen(column.Amount) {
		return nil
	}
	text := c.suspect + ", so it may be the order's total and not the line's"
	leave := column.Without(column.Amount, "It is the order's total: leave it out")
	if l.Chosen(column.Amount) {
		s.file.offer(text, leave)
		return nil
	}
	keep := l.Choice(column.Amount, l.Index[column.Amount])
	keep.Label = "It is each line's own total"
	q := ask.New(text, leave, keep)
	q.Hint = fmt.Sprintf("%s to leave it out, or %s only if it is each line's own", leave, keep)
	if !l.Has(column.Price) {
		// Leaving it out would leave no revenue, so a column of prices comes first.
		q.Choices[0].Label = "It is the order's total: count units alone"
		q.Choices = slices.Concat(l.PriceChoices, q.Choices)
		q.Hint = fmt.Sprintf("--column price=COLUMN if a column has the price of a unit, or %s to count units alone, or %s only if it is each line's own", leave, keep)
	}
	return q
}
