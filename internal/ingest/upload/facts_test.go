package upload_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/upload"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestASummaryInWords(t *testing.T) {
	words := func(s *upload.Summary) string {
		var lines []string
		for _, fact := range s.Facts("GBP") {
			lines = append(lines, fmt.Sprint(fact.Label, ": ", fact.Value))
		}
		return strings.Join(lines, "; ")
	}
	Equal(t, words(&upload.Summary{Files: 1, Rows: 2, Products: 2}), "Files: 1; Rows: 2; Products: 2")

	orders := &upload.Summary{
		Files: 1, Rows: 1204, Products: 3, Events: []*upload.Count{{Type: ledger.Order, Count: 1200}, {Type: ledger.Cancel, Count: 4}},
		FirstDay: new(calendar.Date(20_000)), LastDay: new(calendar.Date(20_001)), Units: 1196, Revenue: "9000.50",
	}
	const (
		start = "Files: 1; Rows: 1,204; Events: 1,200 order, 4 cancel; "
		end   = "Products: 3; Dates: 2024-10-04 to 2024-10-05; Net units: 1,196; Net revenue: 9000.50 GBP"
	)
	Equal(t, words(orders), start+end)
	orders.Stored = &upload.Stored{Added: 1204, UnmatchedLines: 2, UnmatchedIDs: []string{"A", "B"}}
	Equal(t, words(orders), start+"New: 1,204; Duplicates: 0; "+end+`; Unmatched: 2 order lines with no catalog product, such as ["A" "B"]`)
}
