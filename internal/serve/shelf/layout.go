package shelf

import "iter"

// Reason says why a product is on a shelf.
type Reason string

// The reasons.
const (
	Ranked Reason = "RANKED"
	Pinned Reason = "PINNED"
	Filled Reason = "FILLED"
)

// Item is a product on a shelf.
type Item struct {
	// Position counts from 1.
	Position int
	Key      int32
	Reason   Reason
	// Days is the length of the window whose ranking it came from. It is 0 for a pin, or a window of hours.
	Days int
}

// candidate is a product that a shelf may show.
type candidate struct {
	key int32
	// brandID is empty if it has no brand, and then no limit.
	brandID string
}

// source is a ranking of the products that pass a shelf's filter. It is read only as far as it is needed.
type source struct {
	reason     Reason
	days       int
	candidates iter.Seq[candidate]
}

// layout is all that decides a shelf.
type layout struct {
	size int
	// maxPerBrand is 0 for no limit.
	maxPerBrand int
	// pins holds those that can be shown, by position from 1.
	pins map[int]candidate
	// excluded products appear nowhere, and filtered ones only as pins.
	excluded, filtered map[int32]bool
	sources            []source
}

// items lays the shelf out: pins first, then each source in turn in the positions that are left,
// and then the empty ones close up.
func (l layout) items() []Item {
	slots, free := make([]Item, l.size), l.size
	placed, ofBrand := map[int32]bool{}, map[string]int{}
	place := func(slot int, c candidate, reason Reason, days int) {
		slots[slot], placed[c.key] = Item{Key: c.key, Reason: reason, Days: days}, true
		ofBrand[c.brandID]++
		free--
	}
	for slot := range slots {
		if c, pinned := l.pins[slot+1]; pinned && !placed[c.key] && !l.excluded[c.key] {
			place(slot, c, Pinned, 0)
		}
	}
	next := 0
	for _, s := range l.sources {
		if free == 0 {
			break
		}
		for c := range s.candidates {
			brandIsFull := l.maxPerBrand > 0 && c.brandID != "" && ofBrand[c.brandID] >= l.maxPerBrand
			if placed[c.key] || l.excluded[c.key] || l.filtered[c.key] || brandIsFull {
				continue
			}
			for slots[next].Reason != "" {
				next++
			}
			place(next, c, s.reason, s.days)
			if free == 0 {
				break
			}
		}
	}
	items := slots[:0]
	for _, item := range slots {
		if item.Reason != "" {
			item.Position = len(items) + 1
			items = append(items, item)
		}
	}
	return items
}
