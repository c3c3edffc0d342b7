package importer_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// report is a state, a live event, or a file with its flags.
type report struct {
	State, Event Vars
	File         string
	Flags        []string
}

// send returns the number of the import, if it is one.
func (f *fixture) send(r report) int64 {
	f.t.Helper()
	switch {
	case r.State != nil:
		f.Sync(r.State)
	case r.Event != nil:
		f.Record(r.Event)
	default:
		flags := map[string]string{}
		for pair := range slices.Chunk(r.Flags, 2) {
			flags[pair[0]] = pair[1]
		}
		f.req.Overlap = flags["--overlap"]
		f.req.Source = flags["--source"]
		f.req.TimeZone = flags["--time-zone"]
		return f.store(r.File).ID
	}
	return 0
}

func (f *fixture) units(product string) string {
	return f.Select(`SELECT coalesce(sum(m.units), 0) FROM product_metrics m JOIN products p ON p.key = m.product_key WHERE p.id = $1`, product)
}

func permutations[T any](items []T) (all [][]T) {
	if len(items) <= 1 {
		return [][]T{items}
	}
	for i, first := range items {
		for _, rest := range permutations(slices.Delete(slices.Clone(items), i, i+1)) {
			all = append(all, append([]T{first}, rest...))
		}
	}
	return all
}

func TestPublicHistoriesHoldInEveryOrderOfArrival(t *testing.T) {
	cases, err := os.ReadFile(PublicData(t, "order-histories.jsonl"))
	Must(t, err)
	f := newFixture(t)
	for i, line := range strings.Split(strings.TrimSpace(string(cases)), "\n") {
		var c struct {
			Kind    string
			Reports []report
			Units   map[string]int
		}
		Must(t, json.Unmarshal([]byte(line), &c))
		for j, reports := range permutations(c.Reports) {
			s := f.another(fmt.Sprint("case-", i, "-", j))
			for _, r := range reports {
				s.send(r)
			}
			for product, units := range c.Units {
				Equal(t, fmt.Sprint(c.Kind, ": ", product, " ", s.units(product)), fmt.Sprint(c.Kind, ": ", product, " ", units))
			}
		}
	}
}

// export returns a file of order 1, with a row for each "quantity,time,status".
func export(rows ...string) report {
	text := "order,sku,price,qty,date,status\n"
	for _, row := range rows {
		text += "1,A,4," + row + "\n"
	}
	return report{File: text}
}

// reaching makes the file newer, by an order of a later day.
func (r report) reaching(day string) report {
	r.File += "2,Z,1,1," + day + ",paid\n"
	return r
}

func (r report) with(flags ...string) report {
	r.Flags = flags
	return r
}

func liveEvent(event Vars) report { return report{Event: With(event, Vars{"orderId": "1"})} }

// Each history is sent in every order. Then its imports are undone one by one, and what is left must be
// as in a shop that never had them.
func TestHistoriesHoldInEveryOrderAndAfterEveryUndo(t *testing.T) {
	const placed = "2025-03-03T09:30:27Z"
	keep := []string{"--overlap", "keep"}
	f := newFixture(t)
	for slug, c := range map[string]struct {
		reports []report
		want    string
	}{
		"no-seconds":  {[]report{export("2," + placed + ",paid"), export("2,2025-03-03 09:30,paid")}, "2"},
		"bare-date":   {[]report{export("2,2025-03-03 09:41:05,paid"), export("2,2025-03-03,paid")}, "2"},
		"other-zone":  {[]report{export("2,2025-03-03 09:30:27,paid"), export("2,2025-03-03 09:30:27,paid").with("--time-zone", "Asia/Kathmandu")}, "2"},
		"also-live":   {[]report{export("2," + placed + ",paid"), liveEvent(Order("A", placed, 3, "12"))}, "2"},
		"overlapping": {[]report{export("2," + placed + ",paid"), export("2," + placed + ",paid").reaching("2025-03-09")}, "2"},
		"edited":      {[]report{export("3," + placed + ",paid").with(keep...), export("1," + placed + ",paid").reaching("2025-03-09")}, "1"},
		"corrected":   {[]report{export("3,"+placed+",paid").with("--overlap", "replace"), export("1," + placed + ",paid").reaching("2025-03-09").with(keep...)}, "3"},
		"reopened": {[]report{
			export("1," + placed + ",cancelled").with(keep...), liveEvent(Cancel("A", "2025-03-05", 2, "8")), export("4," + placed + ",paid").reaching("2025-03-09"),
		}, "2"},
		"former-store": {[]report{export("7,2025-01-10 09:00,paid"), {State: State("1", placed, "2025-03-04", Line("A", 1, "4"))}}, "8"},
		"old-webhook":  {[]report{export("2," + placed + ",cancelled").reaching("2025-03-09"), {State: State("1", placed, "2025-03-04", Line("A", 2, "8"))}}, "0"},
	} {
		for i, reports := range permutations(c.reports) {
			s := f.another(fmt.Sprint(slug, "-", i))
			var imports []int64
			for _, r := range reports {
				imports = append(imports, s.send(r))
			}
			Equal(t, s.Slug+": "+s.units("A"), s.Slug+": "+c.want)
			first := slices.IndexFunc(imports, func(id int64) bool { return id != 0 })
			s.undo(imports[first])
			without := f.another(s.Slug + "-without")
			for _, r := range slices.Delete(slices.Clone(reports), first, first+1) {
				without.send(r)
			}
			Equal(t, s.Slug+": "+s.sales(), s.Slug+": "+without.sales())
		}
	}
}

func TestAnOlderFileThatDiffersIsAQuestion(t *testing.T) {
	whole := newFixture(t)
	for _, f := range []*fixture{whole, whole.another("steps").inSteps(1)} {
		older := export("3,2025-03-03 09:30,paid").reaching("2025-03-04")
		f.send(export("1,2025-03-03 09:30,paid").reaching("2025-03-09"))
		preview, err := f.imports().Preview(t.Context(), f.Shop.Shop, f.request(older.File))
		Must(t, err)
		for _, refusal := range []error{preview.Files[0].Err, f.try(older.File).Files[0].Err} {
			question, asked := errors.AsType[*ask.Question](refusal)
			Equal(t, asked, true)
			Equal(t, question.Error(), `the shop has a newer export, in which order "1" has other quantities, amounts or statuses than in this file: give --overlap keep or --overlap replace`)
		}
		Equal(t, f.units("Z")+f.Select(leftOver), "10")

		// One that agrees is no question, and neither is one that the shop has already.
		f.send(export("1,2025-03-03 09:30,paid"))
		f.send(older.with("--overlap", "keep"))
		f.send(older)
		Equal(t, f.units("A"), "1")
		correction := f.send(older.with("--overlap", "replace"))
		Equal(t, f.units("A"), "3")
		f.undo(correction)
		Equal(t, f.units("A"), "1")
	}
}

func TestAFileInAWrongZoneThatStandsIsNamed(t *testing.T) {
	f := newFixture(t)
	file := export("2,2025-03-03 01:30,paid")
	f.send(file)
	f.req.TimeZone = "Asia/Seoul"
	Equal(t, strings.HasSuffix(f.store(file.File).Notices[0].Value, "give --overlap replace"), true)
	f.send(file.with("--time-zone", "Asia/Seoul", "--overlap", "replace"))
	Equal(t, f.sales(), "A 03-02 2 800")
}

func TestAnOrderTellsItsReports(t *testing.T) {
	f := newFixture(t)
	f.send(export("7,2025-01-10 09:00,paid").with("--source", "former"))
	f.send(liveEvent(Order("A", "2025-03-03", 3, "12")))
	f.req.Source = ""
	summary := f.store(export("2,2025-03-03 12:00,cancelled").File)
	Equal(t, summary.SharedIDs, 1)
	f.send(export("2,2025-03-03 12:00,cancelled"))
	got := f.Backend.Query(`{ order(id: "1") { units orderCount entries { order }
		reports { order origin source importIds soldUnits cancelledUnits counts } } }`, nil)
	Equal(t, got.Text("order.units")+" "+got.Text("order.orderCount")+" "+got.Text("order.entries.*.order"), "7 2 [1 2 2]")
	var reports []map[string]any
	got.Into("order.reports", &reports)
	Equal(t, fmt.Sprint(reports), "["+
		"map[cancelledUnits:0 counts:true importIds:[1] order:1 origin:FILE soldUnits:7 source:former] "+
		"map[cancelledUnits:0 counts:false importIds:[] order:2 origin:EVENT soldUnits:3 source:<nil>] "+
		"map[cancelledUnits:2 counts:true importIds:[2 3] order:2 origin:FILE soldUnits:2 source:<nil>]]")
}

func TestALargeOrderIsEditedAndUndone(t *testing.T) {
	f := newFixture(t)
	f.store(numbered(header, "1,P%d,3,1,2025-03-01\n", 8000))
	edit := f.store(numbered(header, "1,P%d,2,1,2025-03-01\n", 8000))
	const units = `SELECT sum(units) FROM product_metrics`
	Equal(t, fmt.Sprint(edit.Edited, " ", f.Select(units)), "8000 16000")
	Equal(t, fmt.Sprint(f.undo(edit.ID).Restored, " ", f.Select(units)), "8000 24000")
}
