package ranking_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// retail is a shop that has imported all of Online Retail.
type retail struct {
	*Shop
	env   *Env
	files []string
}

// TestOnlineRetail holds every check on the whole data set, since importing it is the slowest step
// of any test. The last two checks change the catalog, so the order matters.
func TestOnlineRetail(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob(filepath.Join(PublicData(t, "online-retail"), "*.csv"))
	Must(t, err)
	env := NewPart(t, app.API)
	r := &retail{Shop: shopIn(env, "uk", "Europe/London", "GBP", time.Monday), env: env, files: files}
	s := r.importFiles(t)
	Equal(t, fmt.Sprint(s.Refused, s.Rows, s.Duplicates, s.Products(), *s.Totals.Days), "0 541909 0 4070 {2010-12-01 2011-12-09}")
	r.Refresh()

	r.checkLists(t)
	r.checkBuyers(t)
	r.checkTogether(t)
	r.checkAdvice(t)
	r.checkSecondImport(t)
	r.checkSegments(t)
	r.checkStatistics(t)
}

func (r *retail) importFiles(t *testing.T) *importer.Summary {
	t.Helper()
	summary, err := r.env.Imports.Import(t.Context(), r.Shop.Shop, importer.Request{Paths: r.files, Actor: "test"})
	Must(t, err)
	return summary
}

// checkLists compares the published lists with the expected ones.
func (r *retail) checkLists(t *testing.T) {
	expected, err := os.ReadFile(PublicData(t, "online-retail-expected.jsonl"))
	Must(t, err)
	type entry struct {
		Rank, Units        int
		ProductID, Revenue string
		Score              float64
	}
	lists := 0
	for line := range strings.Lines(string(expected)) {
		var want struct {
			Formula, Period, Window, Date string
			Entries                       []entry
		}
		Must(t, json.Unmarshal([]byte(line), &want))
		var served []struct {
			entry
			Product struct{ ID string }
			Signals entry
		}
		r.Backend.Query(`query($formula: String, $period: Period!, $window: Window!, $date: Date) {
			rankings(formula: $formula, period: $period, window: $window, date: $date, size: 100) {
				entries { rank score product { id } signals { units revenue } } } }`,
			Vars{"formula": want.Formula, "period": strings.ToUpper(want.Period), "window": strings.ToUpper(want.Window), "date": want.Date},
		).Into("rankings.entries", &served)
		var got []entry
		for _, e := range served {
			got = append(got, entry{e.Rank, e.Signals.Units, e.Product.ID, e.Signals.Revenue, e.Score})
		}
		Equal(t, got, want.Entries, cmpopts.EquateApprox(0, 1e-9))
		lists++
	}
	Equal(t, lists, 8)
}

// checkSecondImport wants the same files to change nothing.
func (r *retail) checkSecondImport(t *testing.T) {
	const state = `SELECT ((SELECT count(*) FROM ledger), (SELECT sum(revenue) FROM product_metrics), (SELECT version FROM catalog_state),
		(SELECT count(*) FROM changes WHERE planned_at IS NULL), (SELECT sum(events) FROM imports))`
	before := r.Select(state)
	s := r.importFiles(t)
	Equal(t, fmt.Sprintf("%d new, %d duplicates", s.Added, s.Duplicates), "0 new, 541909 duplicates")
	Equal(t, r.Select(state), before)
}
