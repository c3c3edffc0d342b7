package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/score"
)

// Entry is a product on a list.
type Entry struct {
	Key int32
	// Carried is set if the score is the carry-over from the day before, because that was higher than the day's own.
	Carried bool
	// Hidden entries do not count toward a head's length.
	Hidden bool
	Score  float64
	Boost  float64
	// Signals are the sums over the window, before the floor at 0.
	Signals [score.NumSignals]int64
	// Weighed are the sums after the daily decay, which were scored in place of Signals. It is nil if the window does
	// not decay.
	Weighed *[score.NumSignals]float64
}

// Head is the top of a ranking: every listed product that ranks at or above its last entry.
type Head struct {
	// Terms and Divisor are those that gave the scores.
	Terms   []score.Term
	Divisor float64
	Entries []Entry
	// Truncated is set if more products are listed.
	Truncated bool
}

// Explain returns the parts of an entry's score.
func (h *Head) Explain(e *Entry) []score.Part {
	var sums [score.NumSignals]float64
	for c, x := range e.Signals {
		sums[c] = float64(x)
	}
	if e.Weighed != nil {
		sums = *e.Weighed
	}
	return score.Explain(h.Terms, h.Divisor, sums, e.Score, e.Boost, e.Carried)
}

// WithSpare returns how many visible entries to keep for a list of the depth: a quarter more, and at least 25 more. A
// list of 100 keeps 125, and so stays full when a few products are hidden or sell out.
func WithSpare(depth int) int { return depth + max(25, depth/4) }

// Compare is the order of every list: score descending, then product ID ascending by bytes.
func Compare(scoreA, scoreB float64, idA, idB string) int {
	return cmp.Or(cmp.Compare(scoreB, scoreA), strings.Compare(idA, idB))
}

// Sorter puts heads in order. It looks up only the IDs of products that tie.
type Sorter struct {
	q   *dbgen.Queries
	ids map[int32]string
}

// maxKnownIDs bounds a sorter's memory where nearly all products tie.
const maxKnownIDs = 100_000

// NewSorter returns a sorter that reads IDs through q.
func NewSorter(q *dbgen.Queries) *Sorter { return &Sorter{q: q, ids: map[int32]string{}} }

// Cut sorts each head, and cuts heads[i] after its first want(i) visible entries.
func (s *Sorter) Cut(ctx context.Context, heads []*Head, want func(i int) int) error {
	if len(s.ids) > maxKnownIDs {
		clear(s.ids)
	}
	var unknown []int32
	for i, h := range heads {
		slices.SortFunc(h.Entries, func(a, b Entry) int { return cmp.Compare(b.Score, a.Score) })
		h.cut(want(i), true)
		for tie := range h.ties {
			for _, e := range tie {
				if _, known := s.ids[e.Key]; !known {
					s.ids[e.Key] = ""
					unknown = append(unknown, e.Key)
				}
			}
		}
	}
	if err := s.lookUp(ctx, unknown); err != nil {
		return err
	}
	for i, h := range heads {
		for tie := range h.ties {
			slices.SortFunc(tie, func(a, b Entry) int { return Compare(a.Score, b.Score, s.ids[a.Key], s.ids[b.Key]) })
		}
		h.cut(want(i), false)
	}
	return nil
}

func (s *Sorter) lookUp(ctx context.Context, keys []int32) error {
	if len(keys) == 0 {
		return nil
	}
	rows, err := s.q.ProductIDs(ctx, keys)
	for _, row := range rows {
		s.ids[row.Key] = row.ID
	}
	return err
}

// ties yields each run of two or more sorted entries with the same score.
func (h *Head) ties(yield func([]Entry) bool) {
	for first := 0; first < len(h.Entries); {
		end := first + 1
		for end < len(h.Entries) && h.Entries[end].Score == h.Entries[first].Score {
			end++
		}
		if end-first > 1 && !yield(h.Entries[first:end]) {
			return
		}
		first = end
	}
}

// cut ends sorted entries after so many visible ones, or after those that tie with the last.
func (h *Head) cut(want int, keepTies bool) {
	end := 0
	for ; end < len(h.Entries) && want > 0; end++ {
		if !h.Entries[end].Hidden {
			want--
		}
	}
	for keepTies && end < len(h.Entries) && h.Entries[end].Score == h.Entries[end-1].Score {
		end++
	}
	h.Truncated = h.Truncated || end < len(h.Entries)
	h.Entries = h.Entries[:end]
}
