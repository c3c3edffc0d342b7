package ledger

import "slices"

// Book is all that is known of one order.
type Book struct {
	ID string
	// Entries are what counts: the order's rows of the ledger.
	Entries []Entry
	Notes

	// imported is set if files reported the order's sales before live events did.
	imported bool
	// hasCancellations is known even while the entries have not been read.
	hasCancellations bool
	// stored holds the entries as they were read, and noted is set once the notes have changed.
	stored []Entry
	noted  bool
	// parents gives variants' parents, for the products of the book and of what is about to join it.
	parents map[string]string
	// balances is made when a rule first needs it, and dropped when entries are taken away.
	balances *balances
}

// Notes is what a book holds besides its entries. It is stored as JSON, so its keys never change.
type Notes struct {
	// State is the newest state, if one was ever sent.
	State *State  `json:"state,omitempty"`
	Aside []Aside `json:"aside,omitempty"`
	// Erased has a digest for each member that was erased from the order.
	Erased []Digest `json:"erased,omitempty"`
}

// Aside is an entry that does not count, but may count again if an import is undone: a line that
// a later file replaced, or a refund that had been taken off already.
type Aside struct {
	Entry
	// ReplacedBy is the import that replaced a line, and 0 for a refund.
	ReplacedBy int64 `json:"replacedBy,omitempty"`
	// Whole is set if that import's file held whole orders.
	Whole bool `json:"whole,omitempty"`
	// Refunds holds, for a cancellation by status, the live refunds that counted beside it.
	Refunds []Key `json:"refunds,omitempty"`
}

func (b *Book) add(e Entry) {
	b.Entries = append(b.Entries, e)
	if b.balances != nil {
		b.balances.count(&e)
	}
}

func (b *Book) setAside(a Aside) {
	b.Aside, b.noted = append(b.Aside, a), true
	if b.balances != nil {
		b.balances.report(&a.Entry)
	}
}

// take removes the entries that match, and returns them.
func (b *Book) take(match func(*Entry) bool) (taken []Entry) {
	b.Entries = slices.DeleteFunc(b.Entries, func(e Entry) bool {
		if !match(&e) {
			return false
		}
		taken, b.balances = append(taken, e), nil
		return true
	})
	return taken
}

// takeAside removes the entries aside that match, and returns them.
func (b *Book) takeAside(match func(*Aside) bool) (taken []Aside) {
	b.Aside = slices.DeleteFunc(b.Aside, func(a Aside) bool {
		if !match(&a) {
			return false
		}
		taken, b.balances, b.noted = append(taken, a), nil, true
		return true
	})
	return taken
}

func (b *Book) keys() map[Key]bool {
	keys := make(map[Key]bool, len(b.Entries))
	for i := range b.Entries {
		keys[b.Entries[i].Key] = true
	}
	return keys
}

// record adds a live event, and reports whether it counts.
func (b *Book) record(e Entry) bool {
	switch {
	case b.State != nil, e.Type == Order && b.imported:
		return false
	case e.Type == Cancel && (b.balance().cancelled(&e) || b.balance().countedFromOther(&e) || b.balance().coveredByStatus(&e)):
		b.setAside(Aside{Entry: e})
		return false
	}
	b.add(e)
	return true
}
