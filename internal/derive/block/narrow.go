package block

import "github.com/shelfrank/shelfrank/internal/derive/score"

// narrowRow is a row of metrics as the query MetricsOfRange sends it. From the lowest bit:
//
//	interest: slot (12) | views (24) | carts (14) | likes (14)
//	sales:    orders (12) | units (14) | revenue (37)
type narrowRow struct{ interest, sales int64 }

var (
	views, carts, likes    = score.Views.Index(), score.Carts.Index(), score.Likes.Index()
	orders, units, revenue = score.Orders.Index(), score.Units.Index(), score.Revenue.Index()
)

func (r narrowRow) slot() int32 { return int32(bits(r.interest, 0, 12)) }

// fits is false if only the slot can be trusted, and the figures must be read in full.
func (r narrowRow) fits() bool { return r.sales >= 0 }

func (r narrowRow) addTo(t *Table, slot int) {
	t[views][slot] += bits(r.interest, 12, 24)
	t[carts][slot] += bits(r.interest, 36, 14)
	t[likes][slot] += bits(r.interest, 50, 14)
	t[orders][slot] += bits(r.sales, 0, 12)
	t[units][slot] += bits(r.sales, 12, 14)
	t[revenue][slot] += bits(r.sales, 26, 37)
}

func bits(word int64, from, n int) int64 { return word >> from & (1<<n - 1) }
