package record

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// convention is a choice that holds for a whole file: its date order, or its decimal mark.
// Each value rules out the ways in which it could not have been written.
type convention struct {
	flag, what string
	names      []string
	// roles are the columns that follow it, and ways returns those in which a cell can be read.
	roles []column.Role
	ways  func(r *row, role column.Role) value.Conventions
	// left holds the ways that are not ruled out.
	left value.Conventions
	// chosen is set if the user gave the flag.
	chosen bool
	// witness describes the value that last ruled something out.
	witness  string
	surveyed bool
	// asked is set once it is a question. Any reading of a cell will then do.
	asked bool
}

var (
	dateOrders = convention{
		flag: "date-order", what: "date order", names: []string{value.DMY: "dmy", value.MDY: "mdy", value.YMD: "ymd"},
		roles: []column.Role{column.Time, column.CancelledAt, column.OrderedAt, column.SaleFrom, column.SaleUntil, column.OtherTime},
		ways: func(r *row, role column.Role) value.Conventions {
			readings, _ := r.times(role).Parse(r.timeText(role))
			return readings.Possible
		},
	}
	decimalMarks = convention{
		flag: "decimal", what: "decimal mark", names: []string{value.Point: "point", value.Comma: "comma"},
		roles: []column.Role{column.Quantity, column.KeptQuantity, column.RefundedQuantity, column.CancelledQuantity, column.DiscountRate,
			column.Price, column.Amount, column.Discount, column.DiscountTax, column.OrderDiscount, column.OrderSubtotal, column.OrderShipping,
			column.SalePrice, column.SaleCut, column.SaleCutRate, column.RegularPrice, column.MaxPrice},
		ways: func(r *row, role column.Role) value.Conventions {
			n, _ := r.number(r.index(role))
			return n.Possible
		},
	}
)

// given returns the convention as the flag's value, which may be empty, leaves it.
func (c convention) given(name string) (convention, error) {
	c.left = value.Only(len(c.names)) - 1
	c.chosen = name != ""
	if c.chosen {
		i := slices.Index(c.names, strings.ToLower(name))
		if i < 0 {
			return c, fmt.Errorf("--%s must be %s, not %q", c.flag, strings.Join(c.names, " or "), name)
		}
		c.left = value.Only(i)
	}
	return c, nil
}

var wayLabels = map[string]string{
	"dmy": "Day first: 31/12/2025", "mdy": "Month first: 12/31/2025", "ymd": "Year first: 25/12/31",
	"point": "A point before the decimals: 1,234.50", "comma": "A comma before the decimals: 1.234,50",
}

// choices returns the answers that choose among some ways.
func (c *convention) choices(ways value.Conventions) (choices []ask.Choice) {
	for i, name := range c.names {
		if ways.Has(i) {
			choices = append(choices, ask.Choice{Label: wayLabels[name], Flag: c.flag, Value: name})
		}
	}
	return choices
}

// narrow rules out the ways that a cell cannot be read. It reports false if that would leave none.
func (c *convention) narrow(r *row, index int, possible value.Conventions) bool {
	left := c.left & possible
	if left != 0 && left != c.left {
		c.left, c.witness = left, r.quote(index)
	}
	return left != 0
}

func (r *row) quote(index int) string {
	return fmt.Sprintf("%.60q (%s, column %s)", r.raw(index), r.place(), r.sheet.layout.Label(index))
}

// decide returns a cell's meaning under the file's convention. Only the first cell that reads
// several ways costs a look ahead, and that ends at the first cell that settles the matter.
func decide[T comparable](r *row, c *convention, index int, readings *value.Readings[T]) (meaning T) {
	if r.err != nil {
		return meaning
	}
	fits := c.narrow(r, index, readings.Possible)
	meaning, ok := readings.Under(c.left)
	if fits && !ok && !c.surveyed {
		r.stop(r.sheet.file.survey(r, c))
		meaning, ok = readings.Under(c.left)
	}
	switch {
	case ok:
	case c.asked:
		return anyReading(readings)
	case !fits && c.chosen:
		r.fail(index, "cannot be read with "+c.choices(c.left)[0].String())
	case !fits:
		// Either could be the mistake, and the rows that read both ways hang on which.
		c.ask(r, fmt.Sprintf("%s and %s differ in their %s", c.witness, r.quote(index), c.what), c.left|readings.Possible)
		return anyReading(readings)
	default:
		c.ask(r, fmt.Sprintf("%s reads more than one way, and no other row settles the %s", r.quote(index), c.what), c.left)
		return anyReading(readings)
	}
	return meaning
}

func (c *convention) ask(r *row, text string, ways value.Conventions) {
	c.asked = true
	r.sheet.file.ask(ask.New(text, c.choices(ways)...))
}

func anyReading[T comparable](readings *value.Readings[T]) (meaning T) {
	for way, reading := range readings.Values {
		if readings.Possible.Has(way) {
			return reading
		}
	}
	return meaning
}

// survey reads ahead until one way is left. The row is the one that raised the question.
func (f *File) survey(asking *row, c *convention) error {
	c.surveyed = true
	for _, s := range f.sheets {
		for r, err := range s.rows(asking.ctx) {
			if err != nil {
				return err
			}
			for _, role := range c.roles {
				if r.checkShape() && r.has(role) {
					c.narrow(r, r.index(role), c.ways(r, role))
				}
			}
			if bits.OnesCount8(uint8(c.left)) == 1 {
				return nil
			}
		}
	}
	// Won and yen have no decimals, and are never written with a decimal comma.
	if c == &f.decimals && f.reader.shop.Currency.Digits == 0 && slices.ContainsFunc(c.roles, func(role column.Role) bool {
		return strings.Contains(asking.cell(asking.index(role)), ",")
	}) {
		c.left, c.witness = value.Only(value.Point), "a comma between thousands on "+asking.place().String()
	}
	return nil
}
