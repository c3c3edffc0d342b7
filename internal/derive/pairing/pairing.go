// Package pairing finds what is bought together, from a year of baskets that it holds in memory.
//
// A pair's score depends on the size of each basket, and so on how the catalog groups products. Nothing is
// therefore counted ahead: a list is one pass over the year's products, which are 4 bytes each.
package pairing

import (
	"cmp"
	"slices"

	"github.com/shelfrank/shelfrank/internal/store/basket"
)

// The numbers of the rule, which docs/reference/together.md gives for users.
const (
	// Days is the length of the window.
	Days = 365
	// MaxBasket is the most products of a basket that counts.
	MaxBasket = 100
	// leastBuyers keeps a list from giving away one person's order.
	leastBuyers = 3
	// Whole is a score of 1. Scores are whole numbers of these parts, so that their sums are exact.
	Whole = 1_000_000
)

// Day is the baskets of one day, as listed products. It never changes, so years share it.
type Day struct {
	// products holds one basket's keys after another's. Basket i ends before ends[i].
	products, ends []int32
	buyers         []uint32
	// stamp is that of the rows that it was read from.
	stamp int64
}

// add takes in a basket, whose lines it changes.
func (d *Day) add(b *basket.Basket, family *Family) {
	regrouped := false
	for i, l := range b.Lines {
		b.Lines[i].Product = family.ListedAs(l.Product)
		regrouped = regrouped || b.Lines[i].Product != l.Product
	}
	if regrouped {
		b.Lines = basket.Sum(b.Lines)
	}
	start := len(d.products)
	for _, l := range b.Lines {
		if l.Units > 0 {
			d.products = append(d.products, l.Product)
		}
	}
	if size := len(d.products) - start; size == 0 || size > MaxBasket {
		d.products = d.products[:start]
		return
	}
	d.ends = append(d.ends, int32(len(d.products)))
	d.buyers = append(d.buyers, b.Buyer)
}

func (d *Day) basket(i int) []int32 {
	if i == 0 {
		return d.products[:d.ends[0]]
	}
	return d.products[d.ends[i-1]:d.ends[i]]
}

// Partner is a product that goes with another, or with several.
type Partner struct {
	Key int32
	// Orders counts the baskets that hold both.
	Orders int32
	// Score is in parts of Whole.
	Score int64
}

// place is one of a day's baskets.
type place struct {
	day    *Day
	basket int
}

// Partners returns what goes with each of some listed products, best first and with ties in no order.
func (y *Year) Partners(keys []int32) map[int32][]Partner {
	lists := make(map[int32][]Partner, len(keys))
	t := tally{slots: make([]int32, len(y.holding))}
	for key, places := range y.find(keys) {
		lists[key] = y.partnersOf(key, places, &t)
	}
	return lists
}

// find returns the baskets that hold each product, unless they are too few for anything to go with it.
func (y *Year) find(keys []int32) map[int32][]place {
	found := map[int32][]place{}
	wanted := make([]bool, len(y.holding))
	for _, key := range keys {
		if int(key) < len(wanted) && y.holding[key] >= leastBuyers {
			wanted[key] = true
			found[key] = make([]place, 0, y.holding[key])
		}
	}
	if len(found) == 0 {
		return nil
	}
	for _, day := range y.days {
		at := 0
		for i, key := range day.products {
			if !wanted[key] {
				continue
			}
			for int(day.ends[at]) <= i {
				at++
			}
			found[key] = append(found[key], place{day, at})
		}
	}
	return found
}

// tally sums the products that share baskets with one product.
type tally struct {
	// slots has, by key, each product's place in pairs plus 1.
	slots []int32
	pairs []pair
}

type pair struct {
	Partner
	// buyers holds the first so many different ones.
	buyers    [leastBuyers]uint32
	numBuyers int32
}

func (t *tally) add(key int32, buyer uint32, score int64) {
	if t.slots[key] == 0 {
		t.pairs = append(t.pairs, pair{Partner: Partner{Key: key}})
		t.slots[key] = int32(len(t.pairs))
	}
	p := &t.pairs[t.slots[key]-1]
	p.Orders++
	p.Score += score
	if p.numBuyers < leastBuyers && !slices.Contains(p.buyers[:p.numBuyers], buyer) {
		p.buyers[p.numBuyers] = buyer
		p.numBuyers++
	}
}

// partnersOf leaves the tally empty, as it was.
func (y *Year) partnersOf(key int32, places []place, t *tally) (partners []Partner) {
	for _, at := range places {
		products := at.day.basket(at.basket)
		score := int64(Whole / len(products))
		for _, other := range products {
			if other != key {
				t.add(other, at.day.buyers[at.basket], score)
			}
		}
	}
	for _, p := range t.pairs {
		t.slots[p.Key] = 0
		if p.numBuyers == leastBuyers && y.lifts(key, p.Partner) {
			partners = append(partners, p.Partner)
		}
	}
	t.pairs = t.pairs[:0]
	sortPartners(partners)
	return slices.Clone(partners)
}

// lifts reports whether the partner is at least 1.25 times as likely with the product as without it. A
// carrier bag that is in half of all baskets, with a mug and without one, does not go with the mug.
func (y *Year) lifts(key int32, p Partner) bool {
	with := int64(y.holding[key])
	without := y.baskets - with
	return 4*int64(p.Orders)*without >= 5*with*int64(y.holding[p.Key]-p.Orders)
}

func sortPartners(partners []Partner) {
	slices.SortFunc(partners, func(a, b Partner) int { return cmp.Compare(b.Score, a.Score) })
}

// Combine returns the list of a cart, given that of each of its products. Scores and orders add up, and
// none of the cart's own products is listed. The result may be one of the lists.
func Combine(cart []int32, lists map[int32][]Partner) []Partner {
	if len(cart) == 1 {
		return lists[cart[0]]
	}
	sums := map[int32]Partner{}
	for _, key := range cart {
		for _, p := range lists[key] {
			sum := sums[p.Key]
			sums[p.Key] = Partner{p.Key, sum.Orders + p.Orders, sum.Score + p.Score}
		}
	}
	for _, key := range cart {
		delete(sums, key)
	}
	partners := make([]Partner, 0, len(sums))
	for _, p := range sums {
		partners = append(partners, p)
	}
	sortPartners(partners)
	return partners
}
