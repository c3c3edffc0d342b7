package ranking_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// checkTogether compares what is bought together, and its backtest, with what is expected.
func (r *retail) checkTogether(t *testing.T) {
	expected, err := os.ReadFile(PublicData(t, "online-retail-together.jsonl"))
	Must(t, err)
	type entry struct {
		ProductID string
		Score     float64
	}
	type backtest struct{ Orders, HitRate, BestSellersHitRate float64 }
	checked := 0
	for line := range strings.Lines(string(expected)) {
		var want struct {
			ProductIDs     []string
			Date, Backtest string
			Entries        []entry
			backtest
		}
		Must(t, json.Unmarshal([]byte(line), &want))
		checked++
		if want.Backtest != "" {
			var got backtest
			r.Admin.Query(`query($date: Date!) { togetherBacktest(date: $date) { orders hitRate bestSellersHitRate } }`,
				Vars{"date": want.Backtest}).Into("togetherBacktest", &got)
			Equal(t, got, want.backtest, cmpopts.EquateApprox(0, 1e-12))
			continue
		}
		var served []struct {
			Score   float64
			Product struct{ ID string }
		}
		r.Backend.Query(`query($ids: [ID!]!, $date: Date, $size: Int!) { together(productIds: $ids, date: $date, size: $size) { score product { id } } }`,
			Vars{"ids": want.ProductIDs, "date": want.Date, "size": len(want.Entries)}).Into("together", &served)
		var got []entry
		for _, e := range served {
			got = append(got, entry{e.Product.ID, e.Score})
		}
		Equal(t, got, want.Entries)
	}
	Equal(t, checked, 5)
}
