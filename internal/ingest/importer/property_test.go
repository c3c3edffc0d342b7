package importer_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// The fold has a property test of its own over thousands of seeds. This one holds the way to it and
// from it: files, the API, the stored books and the metrics.
var stories = flag.Int("stories", 6, "how many seeds the property test of orders tries")

// story sends a shop the reports of a few orders in a random order, with repeats, undos and an erasure.
type story struct {
	*fixture
	random *rand.Rand
	// unsent and sent hold reports, and orderOf their order IDs.
	unsent, sent []*naive.Report
	orderOf      map[*naive.Report]string
	// standing holds what has arrived and was not undone, in order.
	standing []arrival
}

type arrival struct {
	report   *naive.Report
	importID int64
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func stamp(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Format(time.RFC3339)
}

func (s *story) send(r *naive.Report) {
	came := arrival{report: r}
	switch id := s.orderOf[r]; r.Way {
	case "state":
		s.Sync(stateInput(id, r))
	case "event":
		l := r.Lines[0]
		event := Order(l.Product, stamp(l.At), int(l.Quantity), fmt.Sprint(l.Amount/100))
		if l.Refund {
			event["type"] = "CANCEL"
		}
		s.Record(With(event, Vars{"id": fmt.Sprintf("%p", r), "orderId": id, "memberId": r.Member, "shelf": l.Shelf}))
	default:
		s.req.Source = r.Source
		s.req.Overlap = "keep"
		came.importID = s.store(fileOf(id, r)).ID
	}
	s.standing = append(s.standing, came)
}

func stateInput(id string, r *naive.Report) Vars {
	var lines []Vars
	refunds := []Vars{}
	for _, l := range r.Lines {
		if line := Line(l.Product, int(l.Quantity), fmt.Sprint(l.Amount/100)); l.Refund {
			refunds = append(refunds, Refund(stamp(l.At), line))
		} else {
			lines = append(lines, With(line, Vars{"shelf": l.Shelf}))
		}
	}
	input := With(State(id, stamp(r.PlacedAt), stamp(r.Age), lines...), Vars{"status": r.Status, "memberId": r.Member, "refunds": refunds})
	if !r.CancelledAt.IsZero() {
		input["cancelledAt"] = stamp(r.CancelledAt)
	}
	return input
}

// fileOf writes a report as an export. An unpaid order at its end gives it its age.
func fileOf(id string, r *naive.Report) string {
	text := "order,status,date,cancelled at,sku,qty,description,price,customer,shelf\n"
	row := "%s,%s,%s,%s,%s,%d,Thing,4," + r.Member + ",%s\n"
	if r.Whole {
		text = shopifyHeader
		// Its lines have no shelf, so the last verb adds nothing.
		row = "%s,%s,%s,%s,%s,%d,Thing,4%s\n"
	}
	for _, l := range r.Lines {
		if l.Refund {
			text += fmt.Sprintf(row, id, "paid", stamp(l.At), "", l.Product, -l.Quantity, "")
		} else {
			text += fmt.Sprintf(row, id, l.Status, stamp(l.At), stamp(l.CancelledAt), l.Product, l.Quantity, l.Shelf)
		}
	}
	return text + fmt.Sprintf(row, "later", "unpaid", stamp(r.Age), "", "Z", 1, "")
}

func (s *story) next() {
	if len(s.unsent) > 0 {
		s.sent = append(s.sent, s.unsent[0])
		s.send(s.unsent[0])
		s.unsent = s.unsent[1:]
	}
}

func (s *story) again() {
	if len(s.sent) > 0 {
		s.send(pick(s.random, s.sent...))
	}
}

func (s *story) undoAny() {
	if len(s.standing) == 0 {
		return
	}
	if at := s.random.IntN(len(s.standing)); s.standing[at].importID != 0 {
		s.undo(s.standing[at].importID)
		s.standing = slices.Delete(s.standing, at, at+1)
	}
}

func (s *story) erase() {
	s.Admin.Query(`mutation { memberErase(memberId: "ada") { events } }`, nil)
	Equal(s.t, s.mentions("ada"), "0")
}

// check compares the stored entries with the model's, and the metrics with the entries.
func (s *story) check() {
	byOrder := map[string][]*naive.Report{}
	for _, a := range s.standing {
		if id := s.orderOf[a.report]; !slices.Contains(byOrder[id], a.report) {
			byOrder[id] = append(byOrder[id], a.report)
		}
	}
	var events []naive.Event
	for _, reports := range byOrder {
		events = append(events, naive.FoldOrders(reports)...)
	}
	s.checkShelves(byOrder)
	var got map[string][3]int64
	s.SelectJSON(&got, `SELECT jsonb_object_agg(key, figures) FROM (
		SELECT concat_ws(' ', type, product_id, day) AS key, ARRAY[count(*), sum(quantity), sum(amount)] AS figures FROM ledger GROUP BY 1) sums`)
	if want := naive.Totals(events); !maps.Equal(got, want) {
		s.t.Fatalf("shop %s has\n%v, and not\n%v", s.Slug, got, want)
	}
	Equal(s.t, s.Select(`SELECT count(*) FROM (
		SELECT FROM (SELECT product_id, day, 1 AS orders, quantity AS units, amount AS revenue, 0 AS units_shift, 0 AS revenue_shift FROM ledger WHERE type = 'ORDER'
		             UNION ALL SELECT product_id, day, 0, -quantity, -amount, 0, 0 FROM ledger WHERE type = 'CANCEL'
		             UNION ALL SELECT product_id, day, 0, 0, 0, quantity, amount FROM ledger WHERE ordered_day <> day
		             UNION ALL SELECT product_id, ordered_day, 0, 0, 0, -quantity, -amount FROM ledger WHERE ordered_day <> day
		             UNION ALL SELECT p.id, m.day, -m.orders, -m.units, -m.revenue, -m.units_shift, -m.revenue_shift
		             FROM product_metrics m JOIN products p ON p.key = m.product_key) u
		GROUP BY product_id, day HAVING (sum(orders), sum(units), sum(revenue), sum(units_shift), sum(revenue_shift)) <> (0, 0, 0, 0, 0)) wrong`), "0")
}

func TestStatesEventsAndFilesInAnyOrderMatchANaiveModel(t *testing.T) {
	f := newFixture(t)
	for seed := range uint64(*stories) {
		s := &story{fixture: f.another(fmt.Sprint("seed-", seed)), random: rand.New(rand.NewPCG(seed, 15)), orderOf: map[*naive.Report]string{}}
		if seed%3 == 0 {
			s.fixture = s.inSteps(2)
		}
		for _, handle := range shelves {
			s.Admin.Query(`mutation($h: String!) { shelfUpsert(input: {handle: $h, title: "Shelf"}) { shelf { version } } }`, Vars{"h": handle})
		}
		s.unsent = naive.RandomHistory(s.random, 16)
		for _, r := range s.unsent {
			s.orderOf[r] = fmt.Sprint("#", s.random.IntN(3))
		}
		for turn := range 36 {
			if turn == 24 {
				s.erase()
			}
			pick(s.random, s.next, s.next, s.next, s.again, s.undoAny, s.undoAny)()
			s.check()
		}
		s.checkBuyers()
		_, err := ledger.Check(t.Context(), f.env.DB, s.Shop.Shop, calendar.Range{First: shop.Epoch, Last: calendar.New(2030, 1, 1)}, func(d ledger.Drifted) error {
			return fmt.Errorf("order %s has drifted from its reports", d.OrderID)
		})
		Must(t, err)
	}
}

// checkBuyers compares the buyers that a list counts from the postings with those of the entries.
func (s *story) checkBuyers() {
	var want map[string]int
	s.SelectJSON(&want, `SELECT coalesce(jsonb_object_agg(product_id, buyers), '{}') FROM (SELECT product_id, count(*) AS buyers FROM (
		SELECT product_id FROM ledger
		GROUP BY product_id, coalesce(bought_day, day), coalesce(CASE type WHEN 'ORDER' THEN member_id ELSE bought_by END, book_id || ' ' || nth)
		HAVING sum(CASE type WHEN 'ORDER' THEN quantity ELSE -quantity END) > 0) kept GROUP BY 1) counted`)
	var entries []struct {
		Product struct{ ID string }
		Signals struct{ Buyers int }
	}
	s.Backend.Query(`{ rankingsRange(from: "2025-01-01", to: "2025-03-31", formula: "bestsellers") { entries { product { id } signals { buyers } } } }`, nil).
		Into("rankingsRange.entries", &entries)
	got := map[string]int{}
	for _, e := range entries {
		if e.Signals.Buyers > 0 {
			got[e.Product.ID] = e.Signals.Buyers
		}
	}
	Equal(s.t, got, want)
}

// shelves are those that a story's shop has. Its orders also name one that it lacks.
var shelves = []string{"home", "gifts"}

// checkShelves compares the shelves' sales, by day and by product, with the model's.
func (s *story) checkShelves(byOrder map[string][]*naive.Report) {
	want := map[string][3]int64{}
	for _, reports := range byOrder {
		naive.ShelfSales(want, reports, shelves...)
	}
	got := map[string][3]int64{}
	s.SelectJSON(&got, `SELECT coalesce(jsonb_object_agg(key, figures), '{}') FROM (
		SELECT concat_ws(' ', handle, day, product_id) AS key, ARRAY[sum(orders), sum(units), sum(revenue)] AS figures
		FROM shelf_figures GROUP BY GROUPING SETS ((handle, day), (handle, product_id))) sums`)
	if !maps.Equal(got, want) {
		s.t.Fatalf("the shelves of shop %s sold\n%v, and not\n%v", s.Slug, got, want)
	}
}

func TestRowsWhoseShelfIsUnknownCountWithANotice(t *testing.T) {
	f := newFixture(t)
	f.Admin.Query(`mutation { shelfUpsert(input: {handle: "home", title: "Home"}) { shelf { version } } }`, nil)
	summary := f.store("order,date,sku,qty,price,Shelf\n1,2025-03-03,A,1,4,home\n2,2025-03-03,A,1,4,Aisle 7\n3,2025-03-03,A,1,4,gone\n,2025-03-03,A,2,4,home\n")
	Equal(t, f.Select("SELECT (count(*), sum(units)) FROM shelf_sales")+f.Select("SELECT sum(quantity) FROM ledger"), "(2,3)5")
	Equal(t, fmt.Sprint(summary.Notices[0].Rows, " ", summary.Notices[0].Value), "2 "+record.NoShelf)
	f.undo(summary.ID)
	Equal(t, f.Select("SELECT count(*) FROM shelf_sales"), "0")
}
