package ranking_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// assigned makes up a product's brand and categories from its ID. Some have none, some two.
func assigned(id string) (brand string, categories []string) {
	n := crc32.ChecksumIEEE([]byte(id))
	if n%11 != 0 {
		brand = fmt.Sprint("brand-", n/11%200)
	}
	for i := range n % 3 {
		categories = append(categories, fmt.Sprint("category-", (n/3+i)%12))
	}
	return brand, categories
}

// parentOf makes 85123A a variant of 85123.
func parentOf(id string) string {
	if _, err := strconv.Atoi(id[:min(5, len(id))]); err == nil && len(id) > 5 {
		return id[:5]
	}
	return id
}

// tally holds totals by category, then by subject.
type tally map[string]map[string]statistics.Standing

func (t tally) add(subject string, categories []string, line statistics.Standing) {
	if subject == "" {
		return
	}
	for _, category := range append(categories, "") {
		if t[category] == nil {
			t[category] = map[string]statistics.Standing{}
		}
		s := t[category][subject]
		t[category][subject] = statistics.Standing{
			CategoryID: category, Orders: s.Orders + line.Orders, Units: s.Units + line.Units, Revenue: s.Revenue + line.Revenue,
		}
	}
}

// standings compares every subject with every other.
func (t tally) standings() map[string][]statistics.Standing {
	out := map[string][]statistics.Standing{}
	for _, subjects := range t {
		var revenues []int64
		var total int64
		for _, s := range subjects {
			if s.Orders > 0 {
				revenues, total = append(revenues, s.Revenue), total+s.Revenue
			}
		}
		for subject, s := range subjects {
			if s.Orders == 0 {
				continue
			}
			atLeast := 0
			for _, revenue := range revenues {
				if revenue >= s.Revenue {
					atLeast++
				}
			}
			s.TopPercent = 100 * float64(atLeast) / float64(len(revenues))
			s.AverageRevenue = decimal.NewFromInt(total).DivRound(decimal.NewFromInt(int64(len(revenues))), 0).IntPart()
			out[subject] = append(out[subject], s)
		}
	}
	return out
}

// checkStatistics compares every member's and brand's statistics with a naive count.
func (r *retail) checkStatistics(t *testing.T) {
	members, brands, products := tally{}, tally{}, map[string]Vars{}
	for _, path := range r.files {
		text, err := os.ReadFile(path)
		Must(t, err)
		rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		Must(t, err)
		for _, row := range rows[1:] {
			id, parent, quantity := row[1], parentOf(row[1]), decimal.RequireFromString(row[3])
			line := statistics.Standing{
				Units: quantity.IntPart(), Revenue: quantity.Mul(decimal.RequireFromString(row[5])).Shift(2).Round(0).IntPart(),
			}
			if line.Units > 0 {
				line.Orders = 1
			}
			brand, categories := assigned(parent)
			members.add(strings.TrimSuffix(row[6], ".0"), categories, line)
			brands.add(brand, categories, line)
			if products[id] == nil {
				products[parent], products[id] = catalogued(parent), catalogued(id)
			}
		}
	}
	// In order of ID, a parent comes before its variants.
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(products)), 2000) {
		var batch []Vars
		for _, id := range ids {
			batch = append(batch, products[id])
		}
		r.Upsert(batch...)
	}
	Must(t, r.env.Stats.AfterImport(t.Context(), r.Shop.Shop))
	runs := r.Admin.Query(`{ statisticsRuns { nodes { members brands } } }`, nil)
	Equal(t, runs.Text("statisticsRuns.nodes.*.members")+runs.Text("statisticsRuns.nodes.*.brands"), "[4339][200]")

	for kind, naive := range map[statistics.Kind]tally{statistics.Member: members, statistics.Brand: brands} {
		expected := naive.standings()
		for subject := range naive[""] {
			found, err := r.env.Stats.Read(t.Context(), r.Shop.Shop, kind, subject)
			Must(t, err)
			var got []statistics.Standing
			if found != nil {
				got = append([]statistics.Standing{found.Overall}, found.Categories...)
			}
			byCategory := func(a, b statistics.Standing) int { return cmp.Compare(a.CategoryID, b.CategoryID) }
			slices.SortFunc(got, byCategory)
			slices.SortFunc(expected[subject], byCategory)
			if !slices.Equal(got, expected[subject]) {
				t.Fatalf("%s %s:\n got %v\nwant %v", kind, subject, got, expected[subject])
			}
		}
	}
}

// catalogued gives variants brands and categories of their own, which must not count.
func catalogued(id string) Vars {
	brand, categories := assigned(id)
	product, labels := Vars{"id": id, "brand": nil}, []Vars{}
	for _, category := range categories {
		labels = append(labels, Vars{"id": category})
	}
	product["categories"] = labels
	if brand != "" {
		product["brand"] = Vars{"id": brand}
	}
	if parent := parentOf(id); parent != id {
		product["parentId"] = parent
	}
	return product
}
