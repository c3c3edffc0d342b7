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
	// current is the order of the row above.
	current string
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
	// within is set if it is no more than that, as after a discount, and free if the price is 0.
	within, free bool
	place        Place
}

const rememberedOrders = 10_000

// orderOf returns what the lines of a row's order share: its ID, or in a sheet with no IDs its time and buyer.
// A row with no ID and no time goes on with the order above it.
func (c *totalCheck) orderOf(r *row, id string) string {
	l := r.sheet.layout
	switch {
	case id != "" || l.Kind == column.Events || l.Index[column.Time] >= column.Joined:
		c.current = id
	case !r.has(column.Time):
	case l.Has(column.Order) || !strings.Contains(r.timeText(column.Time), ":"):
		c.current = ""
	default:
		c.current = r.timeText(column.Time) + "\x00" + r.cell(r.index(column.Member)) + r.cell(r.index(column.Guest))
	}
	return c.current
}

func (c *totalCheck) see(r *row, order, product string, quantity value.Decimal, amount int64) {
	if c.varies || r.err != nil {
		return
	}
	order = c.orderOf(r, order)
	if order == "" {
		return
	}
	line := totalLine{order: order, product: product, quantity: quantity, amount: amount, place: r.place()}
	if n, err := r.number(r.index(column.Price)); err == nil {
		for mark, price := range n.Values {
			times, err := price.TimesDecimal(quantity, r.scale(r.index(column.Price)))
			if err == nil && n.Possible.Has(mark) {
				line.explained = line.explained || times == amount
				line.within = line.within || times >= amount
				line.free = times == 0
			}
		}
	}
	if other, ok := c.lineOf(order); ok {
		c.compare(r, line, other)
		if amount == 0 {
			// The order's next line is compared with one that has an amount.
			return
		}
	} else if len(c.first) < rememberedOrders {
		if c.first == nil {
			c.first = map[string]totalLine{}
		}
		line.order, line.product = strings.Clone(order), strings.Clone(product)
		c.first[line.order] = line
	}
	c.last = line
	c.checkBlank()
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
	if (line.amount == 0) != (other.amount == 0) {
		c.compareWithZero(r, line, other)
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

// compareWithZero takes in two lines of one order, of which one has the amount 0. That is a gift, or the other has the order's total.
func (c *totalCheck) compareWithZero(r *row, paid, zero totalLine) {
	if paid.amount == 0 {
		paid, zero = zero, paid
	}
	if c.suspect == "" && !paid.within && !zero.free && zero.quantity.Digits > 0 && !r.sheet.layout.NamesLineTotal() {
		c.suspect = fmt.Sprintf("the amount on %s is the only one of its order that is not 0", paid.place)
	}
}

// seeBlank takes in a line that has no amount.
func (c *totalCheck) seeBlank(r *row, order string) {
	if !c.varies && r.err == nil {
		c.blankOrder = c.orderOf(r, order)
		c.checkBlank()
	}
}

func (c *totalCheck) checkBlank() {
	if other, ok := c.lineOf(c.blankOrder); ok && !other.explained && c.suspect == "" {
		c.suspect = fmt.Sprintf("the amount on %s is not explained by a price, and another line of its order has none", other.place)
	}
}

// askShipping returns a question if the amounts may include shipping.
func askShipping(l *column.Layout) error {
	if l.Shipping == column.None {
		return nil
	}
	off := l.Choice(column.Discount, l.Shipping)
	off.Label = "It does: take the shipping off"
	keep := l.Choice(column.Amount, l.Index[column.Amount])
	keep.Label = "It does not"
	q := ask.New(fmt.Sprintf("column %q may include the cost in column %q", l.Label(l.Index[column.Amount]), l.Label(l.Shipping)), off, keep)
	q.Hint = fmt.Sprintf("%s to take that off, or %s if it does not", off, keep)
	return q
}

// verdict returns a question if the amounts may be orders' totals. If the user has named their column, it is only a notice.
func (c *totalCheck) verdict(s *sheet) error {
	l := s.layout
	if c.varies || c.suspect == "" || l.Settled(column.Amount) && !l.Chosen(column.Amount) {
		return askShipping(l)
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
		q.Hint += l.CentsHint
	}
	return q
}
