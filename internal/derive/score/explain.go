package score

// PartKind is where a part of a score comes from.
type PartKind string

// The kinds of part.
const (
	TermPart      PartKind = "TERM"
	BoostPart     PartKind = "BOOST"
	CarryOverPart PartKind = "CARRY_OVER"
)

// Part is one summand of a score.
type Part struct {
	Kind PartKind
	// Signal is set for a term.
	Signal *Signal
	Value  float64
}

// Explain splits a score into parts that add up to it. The sums are those that the terms weighed.
// If the score was carried over, the carry-over is what the day before added to the day's own base.
func Explain(terms []Term, divisor float64, sums [NumSignals]float64, total, boost float64, carried bool) []Part {
	var columns Columns[float64]
	for i := range sums {
		columns[i] = sums[i : i+1]
	}
	parts := make([]Part, 0, len(terms)+2)
	var value [1]float64
	rest := total - boost
	for i := range terms {
		Bases(value[:], terms[i:i+1], divisor, &columns)
		parts = append(parts, Part{Kind: TermPart, Signal: &terms[i].Signal, Value: value[0]})
		rest -= value[0]
	}
	if carried {
		parts = append(parts, Part{Kind: CarryOverPart, Value: rest})
	}
	if boost != 0 {
		parts = append(parts, Part{Kind: BoostPart, Value: boost})
	}
	return parts
}
