package naive

import (
	"cmp"
	"slices"
	"time"
)

// Report is what a state, a file or a live event says about one order ID, in a shop in UTC.
type Report struct {
	// Way is "state", "file" or "event".
	Way string
	// Age is a state's updatedAt, or the latest time in a file.
	Age   time.Time
	Lines []OrderLine
	// Member is that of all its lines.
	Member string

	// Status, PlacedAt and CancelledAt are a state's.
	Status                string
	PlacedAt, CancelledAt time.Time
	// Source and Whole are a file's.
	Source string
	Whole  bool
}

// OrderLine is a sale, or with Refund set a refund.
type OrderLine struct {
	Product          string
	At               time.Time
	Quantity, Amount int64
	Refund           bool
	// Status is "paid", "cancelled" or "failed" for a file's sale. A cancelled one may have a date.
	Status      string
	CancelledAt time.Time
	// Shelf is the handle that a sale carries, if any.
	Shelf string
}

// FoldOrders returns the sales and cancellations that count by an ID's reports, given in order of arrival.
func FoldOrders(reports []*Report) []Event { return slices.Concat(eventsByOrder(reports)...) }

func eventsByOrder(reports []*Report) (orders [][]Event) {
	var newest *Report
	for _, r := range reports {
		if r.Way == "state" && (newest == nil || !r.Age.Before(newest.Age)) {
			newest = r
		}
	}
	reports = slices.DeleteFunc(slices.Clone(reports), func(r *Report) bool { return r.Way == "state" && r != newest })
	for _, order := range ordersOf(reports) {
		// An order's reports go back into their order of arrival.
		own := slices.DeleteFunc(slices.Clone(reports), func(r *Report) bool { return !slices.Contains(order, r) })
		orders = append(orders, foldOrder(own))
	}
	return orders
}

// earliest returns the time of a report's earliest sale, or else of its earliest refund.
func (r *Report) earliest() (at time.Time, sells bool) {
	if r.Way == "state" {
		return r.PlacedAt, true
	}
	sells = slices.ContainsFunc(r.Lines, func(l OrderLine) bool { return !l.Refund })
	for _, l := range r.Lines {
		if l.Refund != sells && (at.IsZero() || l.At.Before(at)) {
			at = l.At
		}
	}
	return at, sells
}

func ordersOf(reports []*Report) (orders [][]*Report) {
	placed := func(r *Report) time.Time {
		at, _ := r.earliest()
		return at
	}
	sorted := slices.SortedStableFunc(slices.Values(reports), func(a, b *Report) int {
		return cmp.Or(placed(a).Compare(placed(b)), cmp.Compare(a.Source, b.Source))
	})
	var refunds []*Report
	for _, r := range sorted {
		if _, sells := r.earliest(); !sells {
			refunds = append(refunds, r)
			continue
		}
		at := slices.IndexFunc(orders, func(o []*Report) bool {
			apart := placed(r).Sub(placed(o[0]))
			if o[0].Source == r.Source {
				return apart <= 30*24*time.Hour
			}
			return (o[0].Source == "" || r.Source == "") && apart <= 24*time.Hour
		})
		if at < 0 {
			orders = append(orders, []*Report{r})
		} else {
			orders[at] = append(orders[at], r)
		}
	}
	selling := slices.Clone(orders)
	for _, r := range refunds {
		home := -1
		for _, ownOnly := range []bool{false, true} {
			candidate := -1
			for i, o := range selling {
				own := slices.ContainsFunc(o, func(other *Report) bool { return other.Source == r.Source })
				if (own || !ownOnly) && (candidate < 0 || !placed(o[0]).After(placed(r))) {
					candidate = i
				}
			}
			if candidate >= 0 {
				home = candidate
			}
		}
		if home < 0 {
			home = slices.IndexFunc(orders, func(o []*Report) bool { return o[0].Source == r.Source || o[0].Source == "" || r.Source == "" })
		}
		if home < 0 {
			orders = append(orders, []*Report{r})
		} else {
			orders[home] = append(slices.Clone(orders[home]), r)
		}
	}
	return orders
}

func alikeTimes(a, b time.Time) bool {
	bare := func(t time.Time) bool { return t.Equal(t.Truncate(24 * time.Hour)) }
	quarters := a.Truncate(time.Minute).Sub(b.Truncate(time.Minute))%(15*time.Minute) == 0
	seconds := a.Second() == b.Second() || a.Second() == 0 || b.Second() == 0
	return a.Sub(b).Abs() < 24*time.Hour && (bare(a) || bare(b) || quarters && seconds)
}

// told is a line with its report.
type told struct {
	OrderLine
	report *Report
}

// filedLines returns the lines of files, given oldest first, that no newer file replaces.
func filedLines(files []*Report) (lines []told) {
	for _, file := range files {
		_, sells := file.earliest()
		lines = slices.DeleteFunc(lines, func(old told) bool {
			return !old.Refund && file.Whole && sells || slices.ContainsFunc(file.Lines, func(l OrderLine) bool {
				if l.Product != old.Product || l.Refund != old.Refund {
					return false
				}
				return l.At.Truncate(time.Minute).Equal(old.At.Truncate(time.Minute)) && l.Refund || alikeTimes(l.At, old.At) && sells
			})
		})
		for _, l := range file.Lines {
			lines = append(lines, told{l, file})
		}
	}
	return lines
}

// foldedOrder is one order's reports by way, and the sales that count.
type foldedOrder struct {
	state       *Report
	files, live []*Report
	seller      string
	sales       []told
}

func foldOrder(reports []*Report) (events []Event) {
	var o foldedOrder
	for _, r := range reports {
		switch r.Way {
		case "state":
			o.state = r
		case "file":
			o.files = append(o.files, r)
		default:
			o.live = append(o.live, r)
		}
	}
	slices.SortStableFunc(o.files, func(a, b *Report) int { return a.Age.Compare(b.Age) })
	lines := linesOf(o.live)
	o.seller = "event"
	if o.state != nil {
		lines = linesOf([]*Report{o.state})
		o.seller = "state"
	} else if slices.ContainsFunc(linesOf(o.files), told.sells) {
		lines = filedLines(o.files)
		o.seller = "file"
	}
	for _, l := range lines {
		if l.sells() {
			o.sales = append(o.sales, l)
			events = append(events, Event{Type: "ORDER", Product: l.Product, At: l.At, Quantity: l.Quantity, Amount: l.Amount, Member: l.report.Member, Shelf: l.Shelf})
		}
	}
	return append(events, o.cancellations()...)
}

func (l told) sells() bool { return !l.Refund && l.Status != "failed" }

func linesOf(reports []*Report) (lines []told) {
	for _, r := range reports {
		for _, l := range r.Lines {
			if r.Status != "VOID" {
				lines = append(lines, told{l, r})
			}
		}
	}
	return lines
}
