package engine

import "github.com/shelfrank/shelfrank/internal/derive/score"

// Scores is one list's result for one chunk. It is only good during the call that it is given to.
type Scores struct {
	Keys []int32

	// bases include the carry-over.
	bases   []float64
	carried []bool
	// boosts is nil if the formula has none, and weighed if days do not decay.
	boosts  []float64
	signals score.Columns[int64]
	weighed *score.Columns[float64]
}

// At returns the score of the product in a slot, and whether it is listed.
func (s *Scores) At(slot int) (float64, bool) {
	base := s.bases[slot]
	if s.boosts == nil {
		return base, score.Listed(base)
	}
	return s.boosts[slot] + base, score.Listed(base)
}

// entry returns all that a list says of the product in a slot.
func (s *Scores) entry(slot int, f Filter) Entry {
	e := Entry{Key: s.Keys[slot], Carried: s.carried != nil && s.carried[slot], Hidden: f.hides(s.Keys[slot])}
	e.Score, _ = s.At(slot)
	if s.boosts != nil {
		e.Boost = s.boosts[slot]
	}
	for c := range e.Signals {
		e.Signals[c] = s.signals[c][slot]
	}
	if s.weighed != nil {
		e.Weighed = new([score.NumSignals]float64)
		for c := range e.Weighed {
			e.Weighed[c] = s.weighed[c][slot]
		}
	}
	return e
}
