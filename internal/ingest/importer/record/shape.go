package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// measure sets the width of a row. It is the header's, unless most rows agree on
// another that differs by empty cells alone, as when each ends in a separator.
func (s *sheet) measure() {
	header, data, widths := s.layout.Header, s.head[s.layout.Skip:], map[int]int{}
	s.width = len(s.head[max(s.layout.Skip-1, 0)])
	needed := filled(header)
	for _, index := range s.layout.Index {
		if index < column.Joined {
			needed = max(needed, index+1)
		}
	}
	for _, row := range data {
		if header != nil && len(row) >= needed && filled(row) <= len(header) {
			widths[len(row)]++
			if 2*widths[len(row)] > len(data) {
				s.width = len(row)
			}
		}
	}
}

// filled returns the length of a row without its last empty cells.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && value.Trim(cells[n-1]) == "" {
		n--
	}
	return n
}

// isEmpty reports whether a row has nothing but blanks and ruled lines.
func isEmpty(row *table.Row) bool {
	return row.Err == nil && !slices.ContainsFunc(row.Cells, func(cell string) bool {
		return strings.ContainsFunc(value.Trim(cell), func(c rune) bool { return c != '-' && c != '=' && c != '\x1a' })
	})
}

func (s *sheet) isHeader(cells []string) bool {
	return s.layout.Header != nil && slices.EqualFunc(cells, s.layout.Header, func(a, b string) bool { return value.Trim(a) == value.Trim(b) })
}

// checkShape reports whether the row has a cell for each column, since otherwise values may have shifted.
func (r *row) checkShape() bool {
	s, named := r.sheet, cmp.Or(len(r.sheet.layout.Header), r.sheet.width)
	switch {
	case r.Err != nil:
		r.stop(&BadRow{Place: r.place(), Cause: r.Err.Error()})
	case s.Ragged:
	case len(r.Cells) != s.width || s.width > named && filled(r.Cells) > named:
		cause := fmt.Sprintf("it has %d of the %d fields", len(r.Cells), s.width)
		if len(r.Cells) >= s.width {
			cause = fmt.Sprintf("it has %d fields for %d columns; a value that holds the separator needs quotes", len(r.Cells), named)
		}
		r.stop(&BadRow{Place: r.place(), Cause: cause})
	}
	return r.err == nil
}

// isTotal reports whether the row is a spreadsheet's line of sums, or an export's footer.
func (r *row) isTotal() bool {
	l := r.sheet.layout
	if l.Index[column.Time] < column.Joined && strings.ContainsFunc(r.raw(l.Index[column.Time]), unicode.IsDigit) {
		return false
	}
	switch value.Word(r.raw(slices.IndexFunc(r.Cells, func(cell string) bool { return value.Trim(cell) != "" }))) {
	case "total", "totals", "grandtotal", "subtotal", "sum", "합계", "총계", "총합계", "소계":
		// In a catalog, Total may be a brand or a name.
		return l.Kind != column.Catalog || r.raw(r.index(column.Name)) == "" || r.raw(r.index(column.Product)) == ""
	}
	return l.Profile.Footer != nil && l.Profile.Footer.MatchString(strings.Join(r.Cells, ","))
}
