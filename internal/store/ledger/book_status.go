package ledger

import "slices"

// failure is a line that a file has as failed, and that no earlier file had so before its sale.
type failure struct {
	place
	sale Key
}

// reversals returns the rows that cancel a line by its status. A withdrawal is one only if its sale
// came first and is in the ledger, beyond the repeats that its own file has as sales.
func (b *Book) reversals(f *filing, rows []*Row) (reversals []*Row, failed []failure) {
	var held map[Key]bool
	withdrawn := map[Digest]int32{}
	for _, r := range rows {
		if r.Part == Reversal {
			reversals = append(reversals, r)
		}
		if r.Part != Withdrawal || f.unsold[r.Withdraws] {
			continue
		}
		if held == nil {
			held = b.keys()
		}
		first, sale := Key{Digest: r.Withdraws}, Key{Digest: r.Withdraws}
		if !r.Identified {
			withdrawn[r.Withdraws]++
			first.Repeat, sale.Repeat = 1, f.repeats[r.Withdraws]+withdrawn[r.Withdraws]
			failed = append(failed, failure{placeOf(&r.Entry), sale})
		}
		if held[sale] {
			reversals = append(reversals, r)
			f.Withdrawn++
		}
		f.unsold[r.Withdraws] = !held[first]
	}
	return reversals, failed
}

// reversed sums a file's cancelled lines by product.
type reversed map[*balance]goods

// add takes in a cancelled line, and returns what the refunds of its product have left of it. Once all
// its goods are back that is nothing, whatever the refunds' amount.
func (sums reversed) add(product *balance, r *Row) goods {
	sums[product] = sums[product].plus(r.goods())
	rest := sums[product].minus(product.refunded)
	if r.Quantity > 0 && rest.quantity <= 0 {
		return goods{}
	}
	return r.goods().within(rest)
}

// reverse cancels lines by their status.
func (b *Book) reverse(f *filing, reversals []*Row, known map[Key]bool) {
	sums := reversed{}
	for _, r := range reversals {
		product := b.balance().of(r.Product)
		take := sums.add(product, r)
		if take != r.goods() {
			f.Trimmed++
		}
		if take == (goods{}) {
			continue
		}
		if f.number(r); r.taken || known[r.Key] {
			b.complete(f, r.Entry, take, sums[product], known)
			continue
		}
		if product.sold != (goods{}) {
			take = take.within(product.left())
		}
		b.cancel(f, r.Entry, take)
		known[r.Key] = true
	}
}

// complete cancels what a line's stored cancellation lacks of what it would take now, as when the refund
// that had trimmed it is undone. It takes no more of the product than all, the file's cancelled lines so far.
func (b *Book) complete(f *filing, e Entry, take, all goods, known map[Key]bool) {
	product := b.balance().of(e.Product)
	most := all.minus(product.refunded).minus(product.byStatus).within(product.left())
	if most == (goods{}) {
		return
	}
	if at := slices.IndexFunc(b.Entries, func(stored Entry) bool { return stored.Key == e.Key }); at >= 0 {
		e.Key = b.remainderKey(e.Product, known)
		b.cancel(f, e, take.minus(b.Entries[at].goods()).within(most))
		known[e.Key] = true
	}
}

// cancel adds a cancellation of the goods by a file's status, unless they are nothing.
func (b *Book) cancel(f *filing, e Entry, take goods) {
	if take != (goods{}) {
		e.Type, e.Quantity, e.Amount, e.Import, e.ByStatus = Cancel, take.quantity, take.amount, f.importID, true
		b.add(e)
		f.Added++
	}
}

// cancelState takes a file's rows of an order that has a state. They are duplicates, but a
// cancelled status holds: for all that is left of the order if every line has it, whatever the file
// calls the products, and otherwise for the lines that have it.
func (b *Book) cancelState(f *filing, rows []*Row) {
	var reversals []*Row
	lines := 0
	for _, r := range rows {
		if f.duplicate(r); r.Part == Reversal {
			reversals = append(reversals, r)
		} else if r.Part == Main && r.Type == Order {
			lines++
		}
	}
	first := slices.IndexFunc(b.Entries, func(e Entry) bool { return e.Type == Order })
	if len(reversals) == 0 || first < 0 {
		return
	}
	sale, known := b.Entries[first], b.keys()
	cancel := func(r *Row, key Key, product string, most goods) {
		e := sale
		e.Key, e.Product, e.OrderedAt, e.OrderedDay = key, product, sale.At, sale.Day
		if r.At > r.OrderedAt && r.At > sale.At {
			e.At, e.Day = r.At, r.Day
		}
		b.cancel(f, e, most.within(b.balance().of(product).left()))
		known[key] = true
	}
	if len(reversals) < lines {
		sums := reversed{}
		for _, r := range reversals {
			take := sums.add(b.balance().of(r.Product), r)
			if f.number(r); !r.taken && !known[r.Key] {
				cancel(r, r.Key, r.Product, take)
			}
		}
		return
	}
	for _, rest := range Remainders(b.Entries) {
		cancel(reversals[0], b.remainderKey(rest.Product, known), rest.Product, rest.goods())
	}
}

// remainderKey returns a key that is not known yet, for a cancellation of what is left of a product.
func (b *Book) remainderKey(product string, known map[Key]bool) Key {
	key := Key{Hash([]string{"cancelled", b.ID, product}), 1}
	for known[key] {
		key.Repeat++
	}
	return key
}

// Remainders returns each product's first sale, with the units and money of the product that are
// not cancelled. Products of which nothing is left are left out.
func Remainders(entries []Entry) (rest []Entry) {
	left := map[string]goods{}
	for _, e := range entries {
		if e.Type == Order {
			left[e.Product] = left[e.Product].plus(e.goods())
		} else {
			left[e.Product] = left[e.Product].minus(e.goods())
		}
	}
	for _, e := range entries {
		if g := left[e.Product]; e.Type == Order && (g.quantity > 0 || g.amount > 0) {
			e.Quantity, e.Amount = max(g.quantity, 0), max(g.amount, 0)
			rest = append(rest, e)
			delete(left, e.Product)
		}
	}
	return rest
}
