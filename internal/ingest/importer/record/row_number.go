package record

import (
	"fmt"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/money"
)

// maxQuantity is the most units in one line, as in the API.
const maxQuantity = 1<<31 - 1

// number parses a cell under each decimal mark.
func (r *row) number(index int) (value.Number, error) {
	if typ := r.Type(index); typ != table.Text {
		d, err := value.ParseStored(r.cell(index), typ == table.Float)
		return value.Number{Readings: value.Certain(d)}, err
	}
	return value.ParseNumber(r.cell(index))
}

// decimal reads a number by the file's decimal mark, with the unit beside it.
func (r *row) decimal(index int) (value.Decimal, string) {
	n, err := r.number(index)
	if err != nil {
		r.fail(index, err)
		return value.Decimal{}, ""
	}
	return decide(r, &r.sheet.file.decimals, index, &n.Readings), n.Unit
}

var one = value.Decimal{Digits: 1}

// quantity reads a number of things, which for goods that are cut or weighed need not be whole.
func (r *row) quantity(index int) value.Decimal {
	d, unit := r.decimal(index)
	switch {
	case unit != "" && !value.IsPieces(unit) && !value.IsMeasure(unit):
		r.fail(index, "is not a number of units")
	case abs(d.RoundedUp()) > maxQuantity:
		r.fail(index, fmt.Sprintf("is over the limit of %d", maxQuantity))
	}
	return d
}

// scale returns by how many decimal places a column's sums are shifted to give minor units.
func (r *row) scale(index int) int {
	if r.sheet.layout.InMinorUnits(index) {
		return 0
	}
	return int(r.sheet.file.reader.shop.Currency.Digits)
}

// money returns a cell's sum of money times n, in minor units.
func (r *row) money(index int, n value.Decimal) int64 {
	currency := r.sheet.file.reader.shop.Currency
	d, unit := r.decimal(index)
	if unit != "" && !value.MeansCurrency(unit, currency.Code) {
		if first, _, _ := strings.Cut(unit, " "); value.IsCurrency(first) {
			r.fail(index, otherCurrency(currency.Code))
		}
		r.fail(index, "is not a sum of money")
	}
	minor, err := d.TimesDecimal(n, r.scale(index))
	if err != nil || max(minor, -minor) > money.Max {
		r.fail(index, "makes an amount over the limit of "+currency.Format(money.Max))
	}
	return minor
}

// moneyOrZero returns the sum in a role's cell, which may be blank.
func (r *row) moneyOrZero(role column.Role) int64 {
	if !r.has(role) {
		return 0
	}
	return r.money(r.index(role), one)
}

func (r *row) checkCurrency(cell string) {
	if code := r.sheet.file.reader.shop.Currency.Code; cell != "" && !value.MeansCurrency(cell, code) {
		r.stop(&BadRow{Place: r.place(), Column: r.sheet.layout.Label(r.index(column.Currency)), Cause: fmt.Sprintf("%.20q %s", cell, otherCurrency(code))})
	}
}

func otherCurrency(code string) string {
	return fmt.Sprintf("is not in the shop's currency, %s: import it into a shop that has the file's currency", code)
}
