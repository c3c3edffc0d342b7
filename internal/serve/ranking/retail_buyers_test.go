package ranking_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// checkBuyers compares the lists by buyers, the trends and the backtests with the expected ones.
func (r *retail) checkBuyers(t *testing.T) {
	expected, err := os.ReadFile(PublicData(t, "online-retail-gifts.jsonl"))
	Must(t, err)
	type entry struct {
		ProductID string
		Score     float64
	}
	checked := 0
	for line := range strings.Lines(string(expected)) {
		var want struct {
			List, Backtest, Period, Window, Date, Market, From, To string
			Days, Size                                             int
			Entries                                                []entry
			BuyersHeld                                             float64
		}
		Must(t, json.Unmarshal([]byte(line), &want))
		checked++
		period := strings.ToUpper(want.Period)
		if want.Backtest != "" {
			var held float64
			r.Admin.Query(fmt.Sprintf(`{ formulaBacktest(formula: %q, period: %s, from: %q, to: %q, size: %d) { buyersHeld } }`,
				want.Backtest, period, want.From, want.To, want.Size), nil).Into("formulaBacktest.buyersHeld", &held)
			Equal(t, held, want.BuyersHeld, cmpopts.EquateApprox(0, 1e-12))
			continue
		}
		list := fmt.Sprintf(`rankings(formula: %q, period: %s, window: %s`, want.List, period, strings.ToUpper(want.Window))
		if want.List == "trending" {
			list = fmt.Sprint("trending(days: ", want.Days)
		}
		var served []struct {
			Score   float64
			Product struct{ ID string }
		}
		r.Backend.Query(fmt.Sprintf(`{ list: %s, date: %q, market: %q, size: %d) { entries { score product { id } } } }`,
			list, want.Date, want.Market, len(want.Entries)), nil).Into("list.entries", &served)
		var got []entry
		for _, e := range served {
			got = append(got, entry{e.Product.ID, e.Score})
		}
		Equal(t, got, want.Entries, cmpopts.EquateApprox(0, 1e-8))
	}
	Equal(t, checked, 7)
}
