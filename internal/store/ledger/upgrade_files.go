package ledger

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// A file that was imported before the upgrade is not known as a whole, but its rows are, by their digests.

func (r *Report) inherited() bool { return r.Origin == FromFile && r.Filings[0].File == 0 }

// cameBeforeUpgrade reports whether a file seems to be one that the book was inherited from: it reaches
// no further than those, and they have all of its rows.
func (b *Book) cameBeforeUpgrade(f Filing, rows []*Row) bool {
	if f.Replaces || !slices.ContainsFunc(b.Reports, func(r *Report) bool { return r.inherited() && f.Age < r.Age()+day }) {
		return false
	}
	// How often the one report that has each digest most has it.
	known := map[Digest]int{}
	failed := map[Digest]bool{}
	removed := map[string]bool{}
	for _, r := range b.Reports {
		repeats := map[Digest]int{}
		for i := 0; r.inherited() && i < len(r.Lines); i++ {
			switch l := &r.Lines[i]; l.Part {
			case Failed:
				failed[l.Digest] = true
			case Unsold:
				removed[l.Product] = true
			default:
				repeats[l.Digest]++
				known[l.Digest] = max(known[l.Digest], repeats[l.Digest])
			}
		}
	}
	told := map[Digest]int{}
	return !slices.ContainsFunc(rows, func(r *Row) (isNew bool) {
		switch r.Part {
		case Failed:
			return known[r.Withdraws] > 0 && known[r.Digest] == 0 && !failed[r.Withdraws]
		case Unsold:
			return !removed[r.Product]
		}
		told[r.Digest]++
		return told[r.Digest] > known[r.Digest]
	})
}

// ageAmongInherited returns a file's age in a book. One that came before the upgrade is older than all
// that the book inherited, so that an old export which comes again takes no edit back.
func (b *Book) ageAmongInherited(f Filing, rows []*Row) Instant {
	if !b.cameBeforeUpgrade(f, rows) {
		return f.Age
	}
	age := f.Age
	for _, r := range b.Reports {
		if r.inherited() {
			age = min(age, r.Age()-1)
		}
	}
	return age
}

// recognise finds the rows that an earlier release read otherwise and stored so, as it did the ID '007.
// It makes them say what was stored, so that they count once.
func recognise(ctx context.Context, q *dbgen.Queries, files []*File) error {
	var rows []*Row
	var ids []string
	for _, f := range files {
		for i := range f.Rows {
			if r := &f.Rows[i]; r.Former != (Digest{}) {
				former := Event{Digest: r.Former, Type: r.Type, Order: cmp.Or(r.FormerOrder, r.Order)}
				rows = append(rows, r)
				ids = append(ids, former.bookID())
			}
		}
	}
	books, err := readBooks(ctx, q, slices.Compact(slices.Sorted(slices.Values(ids))))
	if err != nil {
		return err
	}
	stored := map[Digest]*Line{}
	for _, b := range books {
		for _, report := range b.Reports {
			for i := range report.Lines {
				stored[report.Lines[i].Digest] = &report.Lines[i]
			}
		}
	}
	for _, r := range rows {
		if l := stored[r.Former]; l != nil && r.Part < Failed {
			r.Digest = r.Former
			r.Order = cmp.Or(r.FormerOrder, r.Order)
			r.Product = l.Product
			r.At = l.At
			r.OrderedAt = l.OrderedAt
		}
	}
	return nil
}
