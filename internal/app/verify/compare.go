package verify

import (
	"fmt"
	"math"
	"slices"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
)

// product is a row of scores.sql.
type product struct {
	ID      string
	Key     int32
	Hidden  bool
	Signals []int64
	Boost   float64
	// Base is the larger of the window's own base and what the day before carries over.
	Base, Own, Carried float64
	// Slack is how far rounding can take another computation of the base from this one.
	Slack float64
	// Inputs are the sums that decided the base.
	Inputs []float64
}

func (p *product) score() float64 { return p.Boost + p.Base }

func (p *product) tolerance() float64 { return p.Slack + 1e-15*math.Abs(p.Boost) }

// outranks reports whether p comes before o however their scores are rounded. Scores that are close
// may fall either way. Only the same inputs, if not vanishingly small, are sure to tie; then the ID decides.
func (p *product) outranks(o *product) bool {
	if p.Base > p.Slack && p.Boost == o.Boost && slices.Equal(p.Inputs, o.Inputs) {
		return p.ID < o.ID
	}
	return p.score()-o.score() > p.tolerance()+o.tolerance()
}

// compare checks a stored head, whose hidden and spare entries must be right too, as readers may be
// given them at any time. It says apart if hiding has left the list short, since a refresh mends that.
func compare(head *engine.Head, products []*product, depth int) (differences []string, short string) {
	differ := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }
	unplaced := make(map[int32]*product, len(products))
	for _, p := range products {
		unplaced[p.Key] = p
	}

	var last *product
	lastScore, visible := 0.0, 0
	for i, e := range head.Entries {
		p := unplaced[e.Key]
		if p == nil {
			differ("entry %d is a repeat, a variant or a product with no activity (key %d)", i+1, e.Key)
			continue
		}
		delete(unplaced, e.Key)
		if wrong := p.contradicts(&e); wrong != "" {
			differ("entry %d, %q, %s", i+1, p.ID, wrong)
		}
		if last != nil && (p.outranks(last) || e.Score > lastScore || e.Score == lastScore && p.ID < last.ID) {
			differ("entry %d, %q, should come before %q", i+1, p.ID, last.ID)
		}
		last, lastScore = p, e.Score
		if !p.Hidden {
			visible++
		}
	}

	for _, p := range products {
		switch {
		case unplaced[p.Key] == nil:
		case !head.Truncated || last == nil || p.outranks(last):
			differ("%q is left out, with a score of %v", p.ID, p.score())
		case visible < depth:
			short = fmt.Sprintf("it shows %d of %d entries, though more products are listed", visible, depth)
		}
	}
	return differences, short
}

// contradicts says what is wrong with the product's entry, if anything.
func (p *product) contradicts(e *engine.Entry) string {
	switch {
	case !slices.Equal(e.Signals[:], p.Signals):
		return fmt.Sprintf("has views, carts, likes, orders, units, revenue and buyers %v, not %v", e.Signals, p.Signals)
	case p.Base+p.Slack <= 0:
		return "should not be listed: its base is not above 0"
	case e.Boost != p.Boost:
		return fmt.Sprintf("has a boost of %v, not %v", e.Boost, p.Boost)
	case !(math.Abs(e.Score-p.score()) <= p.tolerance()):
		return fmt.Sprintf("has a score of %v, not %v", e.Score, p.score())
	case e.Carried != (p.Carried > p.Own) && math.Abs(p.Carried-p.Own) > p.Slack:
		return fmt.Sprintf("has carriedOver %v", e.Carried)
	}
	return ""
}
