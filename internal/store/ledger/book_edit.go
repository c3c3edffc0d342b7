package ledger

import "slices"

// place is where a line stands in its order. A later file's lines replace an earlier file's at the same place.
type place struct {
	product string
	at      Instant
}

// placeOf returns the place of a line, or of the line that a status cancels.
func placeOf(e *Entry) place {
	if e.ByStatus {
		return place{e.Product, e.OrderedAt}
	}
	return place{e.Product, e.At}
}

// edit sets aside the lines of earlier files that this file no longer has, with their cancellations
// by status. It returns the keys of the lines that were set aside before.
// Rows with an event ID go by that alone, and take no part.
func (b *Book) edit(f *filing, rows []*Row, failed []failure) map[Key]bool {
	if !b.imported || len(b.Entries)+len(b.Aside) == 0 {
		return nil
	}
	held, replaced := b.keys(), map[Key]bool{}
	for _, a := range b.Aside {
		replaced[a.Key] = true
	}
	// The file speaks for some places, and has some keys.
	spoken, has, whole := map[place]bool{}, map[Key]bool{}, f.Newest
	for _, r := range rows {
		if whole = whole && r.Whole; r.Part == Unsold && f.Newest {
			spoken[placeOf(&r.Entry)] = true
		} else if r.Part < Reversal {
			if has[r.Key] = true; r.Type == Order && !r.Identified && (f.Newest || !held[r.Key] && !replaced[r.Key]) {
				spoken[placeOf(&r.Entry)] = true
			}
		}
	}
	for _, line := range failed {
		if has[line.sale] = true; f.Newest {
			spoken[line.place] = true
		}
	}
	whole = whole && len(spoken) > 0
	gone := func(e *Entry) bool {
		return e.Repeat > 0 && f.sameSource[e.Import] && !has[e.Key] && (whole || spoken[placeOf(e)])
	}

	edited, unpriced := map[place]bool{}, map[place]bool{}
	for i := range b.Entries {
		if e := &b.Entries[i]; e.Type == Order {
			// A line with a negative amount is stored as its units, and a cancellation of money alone.
			unpriced[placeOf(e)] = unpriced[placeOf(e)] || e.Quantity > 0 && e.Amount == 0
		}
	}
	lines := b.take(func(e *Entry) bool {
		return gone(e) && (e.Type == Order || !e.ByStatus && e.Quantity == 0 && unpriced[placeOf(e)])
	})
	for i := range lines {
		edited[placeOf(&lines[i])] = true
	}
	cancellations := b.take(func(e *Entry) bool { return e.ByStatus && edited[placeOf(e)] && gone(e) })
	for _, e := range append(lines, cancellations...) {
		a := Aside{Entry: e, ReplacedBy: f.importID, Whole: whole}
		for i := 0; e.ByStatus && i < len(b.Entries); i++ {
			if isLiveRefund(&b.Entries[i]) {
				a.Refunds = append(a.Refunds, b.Entries[i].Key)
			}
		}
		b.setAside(a)
	}
	// A line that comes back is an edit too, even if it replaces none.
	for _, r := range rows {
		if f.Newest && r.Type == Order && r.Part == Main && !r.taken && replaced[r.Key] && !held[r.Key] {
			edited[placeOf(&r.Entry)] = true
		}
	}
	f.Edited += int64(len(edited))
	return replaced
}

// undo takes an import's entries out, and returns those that counted. What they displaced counts
// again: the lines that the import replaced, unless a later import has spoken for them since, and
// the live refunds that it had brought first.
func (b *Book) undo(importID int64) (removed []Entry, restored int) {
	removed = b.take(func(e *Entry) bool { return e.Import == importID })

	// The zero place stands for any line of the order.
	next := map[place]int64{}
	spoke := func(e *Entry, by int64) {
		for _, p := range [...]place{placeOf(e), {}} {
			if e.Type == Order && by > importID && (next[p] == 0 || by < next[p]) {
				next[p] = by
			}
		}
	}
	for i := range b.Entries {
		spoke(&b.Entries[i], b.Entries[i].Import)
	}
	for i := range b.Aside {
		spoke(&b.Aside[i].Entry, b.Aside[i].Import)
		spoke(&b.Aside[i].Entry, b.Aside[i].ReplacedBy)
	}
	b.takeAside(func(a *Aside) bool { return a.Import == importID })

	held := b.keys()
	for _, a := range b.takeAside(func(a *Aside) bool { return a.ReplacedBy == importID }) {
		if a.ReplacedBy = next[placeOf(&a.Entry)]; a.ReplacedBy == 0 && a.Whole {
			a.ReplacedBy = next[place{}]
		}
		if a.ReplacedBy != 0 {
			b.setAside(a)
		} else if !held[a.Key] {
			b.add(a.Entry)
			held[a.Key] = true
			restored += 1 - b.doubtRefunds(&a)
		}
	}
	return removed, max(0, restored+b.reconsiderRefunds())
}

func isLiveRefund(e *Entry) bool { return e.Type == Cancel && e.Origin() == FromEvent }

// doubtRefunds sets aside the live refunds that have come to count while a cancellation by status was
// away, since it may stand for them. It returns their number.
func (b *Book) doubtRefunds(back *Aside) int {
	since := b.take(func(e *Entry) bool { return back.ByStatus && isLiveRefund(e) && !slices.Contains(back.Refunds, e.Key) })
	for _, e := range since {
		b.setAside(Aside{Entry: e})
	}
	return len(since)
}

// reconsiderRefunds records again the live refunds that were set aside, since what had taken them
// off may be gone, or more may be sold. It returns how many now count.
func (b *Book) reconsiderRefunds() (counted int) {
	for _, a := range b.takeAside(func(a *Aside) bool { return a.Import == 0 }) {
		if b.record(a.Entry) {
			counted++
		}
	}
	return counted
}

// unowned reports whether the order belongs to files, and none of them has a line of it left.
func (b *Book) unowned() bool {
	for i := range b.Entries {
		if b.Entries[i].Type == Order {
			return false
		}
	}
	for i := range b.Aside {
		if b.Aside[i].Type == Order {
			return false
		}
	}
	return b.imported && b.State == nil
}
