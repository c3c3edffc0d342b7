package importer

import (
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
)

// Summary reports on an import. Its figures are of the files that were not refused.
type Summary struct {
	// ID is the import's number, for Undo. It is 0 if there is nothing to undo.
	ID int64
	// Files holds the refused ones too.
	Files   []*File
	Refused int
	// Rows counts all data rows, of which Skipped were bad.
	Rows, Skipped int64
	Totals        Totals
	// Changes is zero in a preview.
	bulk.Changes
	// Unmatched counts, by product ID, the order lines that match no product of the shop's catalog.
	// After a catalog file they are all the shop's lines, and otherwise those of the files.
	Unmatched                       map[string]int64
	Statuses, UnknownTypes, Notices []*record.Tally

	// orderLines has an entry for each product in the files.
	orderLines map[string]int64
	hasCatalog bool
}

func newSummary() *Summary { return &Summary{orderLines: map[string]int64{}} }

// Products returns the number of different products in the files.
func (s *Summary) Products() int { return len(s.orderLines) }

// add counts a file, and lets go of its products.
func (s *Summary) add(f *File) {
	s.Files = append(s.Files, f)
	mentions, products := f.Mentions, f.Products
	f.Mentions, f.Products, f.Disputed = nil, nil, nil
	if f.Err != nil {
		s.Refused++
		return
	}
	s.Rows, s.Skipped = s.Rows+int64(f.Rows), s.Skipped+int64(f.Bad)
	s.Totals.add(f.Totals)
	record.Merge(&s.Statuses, f.Statuses)
	record.Merge(&s.UnknownTypes, f.UnknownTypes)
	record.Merge(&s.Notices, f.Notices)
	for _, m := range mentions {
		s.orderLines[m.ID] += int64(m.OrderLines)
	}
	for _, p := range products {
		if _, known := s.orderLines[p.ID]; !known && !p.Alias {
			s.orderLines[p.ID] = 0
		}
		s.hasCatalog = true
	}
}

// finish takes in what the writer has stored.
func (s *Summary) finish(w *bulk.Writer) {
	s.ID, s.Changes = w.ID, w.Changes
	slices.SortFunc(s.Files, func(a, b *File) int { return a.Index - b.Index })
	notice := func(rows int64, text string) {
		if rows > 0 {
			record.Merge(&s.Notices, []*record.Tally{{Key: text, Value: text, Rows: int(rows)}})
		}
	}
	notice(s.KnownRefunds, "counted as duplicates: refunds that a cancelled status or another report has taken off already")
	notice(s.UnknownShelves, record.NoShelf)
	notice(s.Outdated, "left on the days that a newer export gives them; if this file has the right times, give --overlap replace")
	notice(s.Withdrawn, "cancelled, which an earlier export had as sales and this one has not")
	notice(s.Trimmed, "with both a cancelled status and a refund; the totals count both, and the lists take each line off once")
	notice(s.Overtaken, "of the catalog left out, as variants were changed while the file was stored; import it again to learn which")
	notice(s.KeptHidden, "of the catalog left hidden, as the connected store has hidden or deleted their products")
	if s.SharedIDs > 0 {
		text := fmt.Sprintf("%d of the order IDs stand for more than one order, as their times or sources are far apart; each order counts", s.SharedIDs)
		record.Merge(&s.Notices, []*record.Tally{{Key: text, Value: text}})
	}
	if s.Moved > 0 {
		const text = "categories that the shop had already were put below the parents that the file gives them"
		record.Merge(&s.Notices, []*record.Tally{{Key: text, Value: text}})
	}
}
