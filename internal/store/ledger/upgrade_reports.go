package ledger

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// Inheritance is set on a line that the upgrade made of a former entry.
type Inheritance struct {
	// Import is the one that first brought the line. Later files that had it too left no trace, so
	// its undo takes the line out of every report, as it did then.
	Import int64
	// Counted is set if the line counted at the upgrade.
	Counted bool
}

// formerBook is an order as it was stored, or the identical rows that had none. The JSON is that of its notes.
type formerBook struct {
	counted []formerEntry
	State   *State
	// Aside holds the lines that a later file had replaced, and the refunds that had been taken off already.
	Aside  []formerEntry
	Erased []Digest
}

type formerEntry struct {
	Event
	// Repeat is 0 if the digest is of an event ID, and else which of the identical rows it is.
	Repeat             int32
	Import, ReplacedBy int64
	ByStatus           bool

	// failedFirst is set if an export had the sale as failed before another had it as a sale.
	failedFirst bool
	counted     bool
}

func (e *formerEntry) line(zone *time.Location) Line {
	l := e.Event.line()
	l.Digest = e.Digest
	l.Identified = e.Repeat == 0
	l.Inherited = Inheritance{e.Import, e.counted}
	if e.Import != 0 && field.IsPlaceholder(e.Member) {
		l.Member = ""
	}
	if e.ByStatus {
		l.Part = Reversal
	}
	l.BareDate = e.Import != 0 && wallClock(l.rowTime(), zone)%day == 0
	return l
}

// entries returns what counted, as far as the metrics go.
func (f *formerBook) entries() []Entry {
	return column(f.counted, func(e formerEntry) Entry {
		entry := e.entry()
		entry.attribute(nil)
		return entry
	})
}

// book returns reports that give what counted. The refunds that were set aside are among them, to count
// once an import is undone, unless today's rules would count them at once.
func (f *formerBook) book(id string, imports map[int64]formerImport, zone *time.Location) Book {
	for i := range f.counted {
		f.counted[i].counted = true
	}
	b := Book{ID: id, Erased: f.Erased, Reports: f.reports(id, f.Aside, imports, zone)}
	if len(f.Aside) == 0 || !slices.ContainsFunc(slices.Collect(maps.Values(gains(f.entries(), b.entries(zone)))), func(n int64) bool { return n != 0 }) {
		return b
	}
	replaced := slices.DeleteFunc(slices.Clone(f.Aside), func(e formerEntry) bool { return e.ReplacedBy == 0 })
	b.Reports = f.reports(id, replaced, imports, zone)
	return b
}

func (f *formerBook) reports(id string, aside []formerEntry, imports map[int64]formerImport, zone *time.Location) (reports []*Report) {
	all := slices.Concat(f.counted, aside)
	slices.SortFunc(all, func(a, b formerEntry) int {
		return cmp.Or(cmp.Compare(a.Import, b.Import), cmp.Compare(a.At, b.At), cmp.Compare(a.Product, b.Product), cmp.Compare(a.Repeat, b.Repeat))
	})
	var stated []Line
	var filed []formerEntry
	for _, e := range all {
		switch {
		case e.Import != 0:
			filed = append(filed, e)
		case e.Repeat == 0:
			reports = append(reports, &Report{Origin: FromEvent, Lines: []Line{e.line(zone)}})
		case !e.ByStatus:
			l := e.Event.line()
			l.Inherited.Counted = l.Type == Cancel
			stated = append(stated, l)
		}
	}
	var newerThan Instant
	if f.State != nil {
		reports = append(reports, NewState(*f.State, stated))
		// What a file had cancelled held until a newer state came.
		newerThan = f.State.UpdatedAt + 1
	}
	return append(reports, formerFiles(id, filed, imports, newerThan, zone)...)
}

// formerFiles returns a report for each import that changed a book, each newer than the one before.
func formerFiles(id string, filed []formerEntry, imports map[int64]formerImport, age Instant, zone *time.Location) (reports []*Report) {
	lines := formerLines(filed, zone)
	changed := map[int64]bool{}
	for _, e := range filed {
		changed[e.Import] = true
		changed[e.ReplacedBy] = true
	}
	delete(changed, 0)
	for _, importID := range slices.Sorted(maps.Keys(changed)) {
		source := imports[importID].source
		var own, overtaken, earlier []Line
		for i, e := range filed {
			l := lines[i]
			other := imports[e.Import].source
			switch {
			case e.Import == importID && e.ReplacedBy == importID:
				overtaken = append(overtaken, l)
			case e.Import == importID:
				own = append(own, l)
				age = max(age, l.At)
			case e.Import < importID && (e.ReplacedBy == 0 || e.ReplacedBy > importID) && (other == source || other == "" || source == ""):
				earlier = append(earlier, l)
			}
			if e.ReplacedBy == importID && l.Type == Order {
				own = append(own, Line{Type: Order, Part: Unsold, Product: l.Product, At: l.At, BareDate: l.BareDate, Inherited: Inheritance{Import: importID}})
			}
			if e.Import == importID && e.failedFirst {
				l.Part = Failed
				overtaken = append(overtaken, l)
			}
		}
		age = max(age, imports[importID].age)
		if isLoose(id) {
			own = append(earlier, own...)
		} else {
			own = withReplaced(own, earlier, zone)
		}
		// What one of the import's own files overtook is of a file before them all.
		for i, lines := range [...][]Line{overtaken, own} {
			if len(lines) > 0 {
				filing := Filing{Import: importID, Index: int32(i - 2), Age: age}
				reports = append(reports, &Report{Origin: FromFile, Source: source, Lines: lines, Filings: []Filing{filing}})
			}
		}
	}
	return reports
}

// formerLines returns the entries as lines. A row with a negative price was stored as its units at no
// price, and a cancellation of money alone.
func formerLines(filed []formerEntry, zone *time.Location) []Line {
	type place struct {
		product string
		at      Instant
	}
	unpriced := map[place]bool{}
	for _, e := range filed {
		if e.Type == Order && (e.Amount == 0 || e.Quantity == 0) {
			unpriced[place{e.Product, e.At}] = true
		}
	}
	return column(filed, func(e formerEntry) Line {
		l := e.line(zone)
		if l.isRefund() && (l.Quantity == 0 || l.Amount == 0) && unpriced[place{l.Product, l.At}] {
			l.Part = Opposite
		}
		return l
	})
}

// withReplaced adds to an import's lines those of earlier imports that they would replace today, and did not then.
func withReplaced(own, earlier []Line, zone *time.Location) []Line {
	for {
		c := newCover(zone)
		c.add(&Report{Lines: own})
		var left []Line
		for _, l := range earlier {
			if !l.Identified && c.replaces(&l) {
				own = append(own, l)
			} else {
				left = append(left, l)
			}
		}
		if len(left) == len(earlier) {
			return own
		}
		earlier = left
	}
}
