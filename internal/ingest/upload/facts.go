package upload

import (
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Fact is a line of a summary, as the command line and the console both show it.
type Fact struct{ Label, Value string }

// Facts puts the summary in words, and leaves out what does not apply. Currency is the shop's code.
func (s *Summary) Facts(currency string) []*Fact {
	printer := message.NewPrinter(language.English)
	var facts []*Fact
	add := func(shown bool, label, format string, args ...any) {
		if shown {
			facts = append(facts, &Fact{label, printer.Sprintf(format, args...)})
		}
	}
	var events []string
	sold := false
	for _, e := range s.Events {
		events = append(events, printer.Sprintf("%d %s", e.Count, strings.ToLower(string(e.Type))))
		sold = sold || e.Type == ledger.Order || e.Type == ledger.Cancel
	}
	var stored Stored
	if s.Stored != nil {
		stored = *s.Stored
	}
	lines := "lines"
	if stored.UnmatchedLines == 1 {
		lines = "line"
	}
	examples := ""
	if len(stored.UnmatchedIDs) > 0 {
		examples = printer.Sprintf(", such as %q", stored.UnmatchedIDs)
	}

	add(true, "Files", "%d", s.Files)
	add(true, "Rows", "%d", s.Rows)
	add(s.SkippedRows > 0, "Bad rows", "%d", s.SkippedRows)
	add(events != nil, "Events", "%s", strings.Join(events, ", "))
	add(events != nil && s.Stored != nil, "New", "%d", stored.Added)
	add(events != nil && s.Stored != nil, "Duplicates", "%d", stored.Duplicates)
	add(stored.Edits > 0, "Edits", "%d", stored.Edits)
	add(stored.MarketsFilled > 0, "Markets filled in", "%d", stored.MarketsFilled)
	add(true, "Products", "%d", s.Products)
	add(stored.CatalogChanges > 0, "Catalog changes", "%d", stored.CatalogChanges)
	add(s.FirstDay != nil, "Dates", "%s to %s", s.FirstDay, s.LastDay)
	add(sold, "Net units", "%d", s.Units)
	add(sold, "Net revenue", "%s %s", s.Revenue, currency)
	add(stored.UnmatchedLines > 0, "Unmatched", "%d order %s with no catalog product%s", stored.UnmatchedLines, lines, examples)
	return facts
}
