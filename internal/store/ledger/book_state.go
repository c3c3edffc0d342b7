package ledger

import "slices"

// Status is whether an order counts.
type Status string

// The statuses of an order's state.
const (
	Placed    Status = "PLACED"
	Cancelled Status = "CANCELLED"
	Void      Status = "VOID"
)

// State is what a platform said that an order was. It is stored as JSON, so its keys never change.
type State struct {
	Status      Status  `json:"status"`
	UpdatedAt   Instant `json:"updatedAt"`
	PlacedAt    Instant `json:"placedAt"`
	CancelledAt Instant `json:"cancelledAt,omitempty"`
	Member      string  `json:"member,omitempty"`
	Market      string  `json:"market,omitempty"`
	// Contents sums the keys of its entries. The writer sets it.
	Contents []byte `json:"contents"`
}

// Report is an order's state with all that counts by it. The writer gives the entries their keys,
// and the state's order, member and market.
type Report struct {
	Order string
	State
	Entries []Entry
	// Amends says that the report is no newer than a state with the same UpdatedAt, so a file's cancellation of that one holds.
	Amends bool
}

// identify completes the report's entries. A key depends on the entry's figures alone, so a new
// state changes just the rows that differ.
func (r *Report) identify() {
	var contents Digest
	repeats := make(map[Digest]int32, len(r.Entries))
	for i := range r.Entries {
		e := &r.Entries[i]
		e.Order, e.Member, e.Market = r.Order, r.Member, r.Market
		e.Digest = Hash([]string{"state", r.Order, string(e.Type), e.Product}, int64(e.At), e.Quantity, e.Amount)
		repeats[e.Digest]++
		e.Repeat, contents = repeats[e.Digest], Sum(contents, e.Digest, 0)
	}
	r.Contents = contents[:]
}

// outdates reports whether the book has a newer state than the report's, or the very same.
func (b *Book) outdates(r *Report) bool {
	if s := b.State; s != nil {
		return r.UpdatedAt < s.UpdatedAt || r.UpdatedAt == s.UpdatedAt && r.Status == s.Status && r.PlacedAt == s.PlacedAt &&
			r.CancelledAt == s.CancelledAt && r.Market == s.Market && b.unlessErased(r.Member) == s.Member && slices.Equal(r.Contents, s.Contents)
	}
	return false
}

// replace makes the report all that counts for the order.
func (b *Book) replace(r *Report) {
	state, was, amended := r.State, b.Entries, r.Amends && b.State != nil && b.State.UpdatedAt == r.UpdatedAt
	state.Member = b.unlessErased(state.Member)
	b.State, b.Entries, b.Aside, b.balances, b.noted = &state, slices.Clone(r.Entries), nil, nil, true
	for i := range b.Entries {
		b.Entries[i].Member = state.Member
	}
	if amended {
		b.cancelAgain(was)
	}
}

// cancelAgain repeats the files' cancellations among the order's former entries, as far as there is anything left to
// cancel. If they had left nothing, they take all that there is now.
func (b *Book) cancelAgain(was []Entry) {
	again := func(e Entry, most goods) {
		if take := most.within(b.balance().of(e.Product).left()); take != (goods{}) {
			e.Member, e.Market, e.Quantity, e.Amount = b.State.Member, b.State.Market, take.quantity, take.amount
			b.add(e)
		}
	}
	var last Entry
	for _, e := range was {
		if e.ByStatus && e.Import != 0 {
			last = e
			again(e, e.goods())
		}
	}
	if last.Import == 0 || len(Remainders(was)) > 0 {
		return
	}
	known := b.keys()
	for _, rest := range Remainders(b.Entries) {
		last.Key, last.Product = b.remainderKey(rest.Product, known), rest.Product
		again(last, rest.goods())
	}
}

func (b *Book) erasedDigest(member string) Digest { return Hash([]string{"erased", b.ID, member}) }

// unlessErased returns the member, or none if that member was erased from the order.
func (b *Book) unlessErased(member string) string {
	if len(b.Erased) > 0 && slices.Contains(b.Erased, b.erasedDigest(member)) {
		return ""
	}
	return member
}

func (b *Book) noteErased(member string) {
	if b.noted = true; b.unlessErased(member) != "" {
		b.Erased = append(b.Erased, b.erasedDigest(member))
	}
}

// erase takes a member's ID off the order for good, and returns how many entries that count had it.
func (b *Book) erase(member string) (entries int64) {
	b.noteErased(member)
	for i := range b.Entries {
		if b.Entries[i].Member == member {
			b.Entries[i].Member = ""
			entries++
		}
	}
	for i := range b.Aside {
		if b.Aside[i].Member == member {
			b.Aside[i].Member = ""
		}
	}
	if b.State != nil && b.State.Member == member {
		b.State.Member = ""
	}
	return entries
}
