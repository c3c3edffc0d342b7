package ledger

import "github.com/shelfrank/shelfrank/internal/platform/calendar"

// Outcome counts what became of files' rows. It only describes: the fold decides. It is stored as
// JSON, so its fields keep their names.
type Outcome struct {
	// Kept counts the rows' parts that are now in books, whether they count or not.
	Kept int64
	// Added counts the new entries, of which a cancelled line is two, and Duplicates the rows that brought none.
	Added, Duplicates int64
	// Edited counts the products of orders whose earlier lines were replaced or removed.
	Edited int64
	// KnownRefunds counts the refund rows that do not count, since a status or another report has taken them off.
	KnownRefunds int64
	// Withdrawn counts the earlier sales that have since failed.
	Withdrawn int64
	// Trimmed counts the cancelled lines of which refunds had taken off some or all.
	Trimmed int64
	// Markets counts the entries that had no market, and now have that of their row.
	Markets int64
	// Outdated counts the sales that a newer file has on another day, as when one of the two was read in a wrong zone.
	Outdated int64
	// SharedIDs counts the order IDs that stand for more than one order.
	SharedIDs int64
	// UnknownShelves counts the rows whose shelf the shop does not have.
	UnknownShelves int64
}

// Add adds another outcome's counts.
func (o *Outcome) Add(more Outcome) {
	o.Kept += more.Kept
	o.Added += more.Added
	o.Duplicates += more.Duplicates
	o.Edited += more.Edited
	o.KnownRefunds += more.KnownRefunds
	o.Withdrawn += more.Withdrawn
	o.Trimmed += more.Trimmed
	o.Markets += more.Markets
	o.Outdated += more.Outdated
	o.SharedIDs += more.SharedIDs
	o.UnknownShelves += more.UnknownShelves
}

// count takes in what a file's rows have changed in a book.
func (o *Outcome) count(rows []*Row, before []Entry, b *heldBook) {
	o.Kept += int64(len(rows))
	if len(before) == 0 && len(b.current) == len(rows) && allPlain(rows) {
		o.Added += int64(len(rows))
		return
	}
	gained := gains(before, b.current)
	edited := map[string]bool{}
	for f, n := range gained {
		o.Added += max(n, 0)
		if n < 0 && f.typ == Order {
			edited[f.product] = true
		}
	}
	o.Edited += int64(len(edited))
	o.countMarkets(before, b.current)

	filed := map[figure]int64{}
	// The day of each sale, by its figure without the time.
	soldOn := map[figure]calendar.Date{}
	for i := range b.current {
		if e := &b.current[i]; e.Origin == FromFile {
			filed[e.figure()]++
			soldOn[figure{e.Type, e.Product, 0, e.figure().goods}] = e.Day
		}
	}
	refunded := map[string]bool{}
	for _, r := range rows {
		refunded[r.Product] = refunded[r.Product] || r.Type == Cancel && r.Part == Main
	}
	for _, r := range rows {
		l := r.line()
		f := figure{l.Type, l.Product, l.At, l.goods()}
		switch {
		case r.Part == Failed && gained[f] < 0:
			gained[f]++
			o.Withdrawn++
		case r.Part == Reversal && filed[f] == 0 && refunded[r.Product]:
			o.Trimmed++
		case r.Part != Main:
		case gained[f] > 0:
			gained[f]--
		default:
			o.Duplicates++
			day, sold := soldOn[figure{Order, l.Product, 0, l.goods()}]
			if filed[f] == 0 && l.isRefund() {
				o.KnownRefunds++
			} else if filed[f] == 0 && sold && day != r.Day {
				o.Outdated++
			}
		}
	}
}

// allPlain reports whether each row is an event as it stands, with no status to weigh.
func allPlain(rows []*Row) bool {
	for _, r := range rows {
		if r.Part != Main {
			return false
		}
	}
	return true
}

func (o *Outcome) countMarkets(before, after []Entry) {
	lacking := map[figure]int64{}
	for i := range before {
		if before[i].Market == "" {
			lacking[before[i].figure()]++
		}
	}
	for i := range after {
		if after[i].Market == "" {
			lacking[after[i].figure()]--
		}
	}
	for i := range after {
		if f := after[i].figure(); after[i].Market != "" && lacking[f] > 0 {
			lacking[f]--
			o.Markets++
		}
	}
}
