package order_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const day1, day2, day3, day4 = "2026-04-01", "2026-04-02", "2026-04-03", "2026-04-04"

func setUp(t *testing.T) (*Env, *Shop) {
	t.Parallel()
	env := NewPart(t, app.API)
	env.Clock.Set("2026-04-20T15:00:00Z")
	return env, env.Shop("shop")
}

// send returns the applied, the unchanged, and each error's index, code and field.
func send(s *Shop, orders ...Vars) string {
	r := s.Backend.Query(OrdersSync, Vars{"orders": orders})
	return strings.Join([]string{
		r.Text("ordersSync.applied"), r.Text("ordersSync.unchanged"), r.Text("ordersSync.userErrors.*.index"),
		r.Text("ordersSync.userErrors.*.code"), r.Text("ordersSync.userErrors.*.field"),
	}, " ")
}

// sales spells the metrics as "product day units revenue".
func sales(s *Shop) string {
	return s.Select(`SELECT coalesce(string_agg(concat_ws(' ', p.id, to_char(m.day, 'MM-DD'), m.units, m.revenue), '; ' ORDER BY p.id, m.day), '')
		FROM product_metrics m JOIN products p ON p.key = m.product_key`)
}

func importFile(t *testing.T, env *Env, s *Shop, rows string) *importer.Summary {
	summary, err := env.Imports.Import(t.Context(), s.Shop, importer.Request{
		Paths: []string{importer.Stdin}, Stdin: strings.NewReader("order,sku,qty,price,date,status\n" + rows), Actor: "test",
	})
	Must(t, err)
	Must(t, summary.Files[0].Err)
	return summary
}

func TestAnEditCorrectsListsAndStatistics(t *testing.T) {
	env, s := setUp(t)
	figures := func() string {
		Must(t, env.AfterImport(t.Context(), s.Shop))
		r := s.Backend.Query(`{ rankings(date: "2026-04-01") { entries { product { id } signals { units } } }
			memberStatistics(memberId: "ada") { overall { orders units revenue } } }`, nil)
		return r.Text("rankings.entries.*.product.id") + r.Text("rankings.entries.*.signals.units") + r.Text("memberStatistics.overall")
	}
	ada := Vars{"memberId": "ada"}
	s.Sync(With(With(State("1", day1, day1, Line("MUG", 3, "12"), Line("CUP", 1, "2")), ada), Vars{"refunds": []Vars{Refund(day1, Line("MUG", 1, "4"))}}))
	Equal(t, figures(), "[MUG CUP][2 1]map[orders:2 revenue:10.00 units:3]")
	s.Sync(With(State("1", day1, day2, Line("MUG", 4, "16")), ada))
	Equal(t, figures(), "[MUG][4]map[orders:1 revenue:16.00 units:4]")
	s.Sync(With(With(State("1", day1, day3), ada), Vars{"status": "VOID"}))
	Equal(t, send(s, State("1", day1, day2, Line("MUG", 9, "1"))), "0 1 [] [] []")
	Equal(t, figures(), "[][]<nil>")
}

func TestRefundsAndCancellationTakeNoMoreThanThereIs(t *testing.T) {
	_, s := setUp(t)
	s.Sync(With(State("1", day1, day4, Line("A", 2, "8"), Line("A", 1, "3"), Line("B", 1, "5")), Vars{
		"status": "CANCELLED", "cancelledAt": Noon(day4),
		"refunds": []Vars{Refund(day3, Line("A", 9, "1"), Line("C", 1, "1")), Refund(day2, Line("A", 1, "4"), Line("B", 0, "99")), Refund(day2)},
	}))
	Equal(t, sales(s), "A 04-01 3 1100; A 04-02 -1 -400; A 04-03 -2 -100; A 04-04 0 -600; B 04-01 1 500; B 04-02 0 -500; B 04-04 -1 0")
	Equal(t, s.Select(`SELECT count(*) FROM product_metrics WHERE (units + units_shift, revenue + revenue_shift) <> (0, 0)`), "0")
}

func TestAnUnchangedStateWritesNothing(t *testing.T) {
	env, s := setUp(t)
	s.Sync(State("1", day1, day2, Line("A", 1, "2"), Line("B", 1, "2")))
	Equal(t, env.SQL.During(func() {
		Equal(t, send(s, State("1", day1, day2, Line("B", 1, "2.00"), Line("A", 1, "2")), State("1", day1, day1)), "0 2 [] [] []")
	}), []string{"BooksRead"})

	// A newer state with the same lines must keep out those in between, and touches no figure.
	const written = `SELECT ((SELECT array_agg(xmin::text) FROM product_metrics), (SELECT count(*) FROM postings), (SELECT count(*) FROM changes))`
	before := s.Select(written)
	Equal(t, send(s, State("1", day1, day4, Line("A", 1, "2"), Line("B", 1, "2")), State("1", day1, day3)), "1 1 [] [] []")
	Equal(t, s.Select(written), before)
}

func TestAStateReplacesFilesAndEvents(t *testing.T) {
	env, s := setUp(t)
	live := With(Order("A", day1, 5, "5"), Vars{"orderId": "1"})
	s.Record(live, With(Cancel("A", day2, 1, "1"), Vars{"orderId": "2"}), With(Event("VIEW", "V", day1), Vars{"orderId": "1"}))
	first := importFile(t, env, s, "2,B,7,1,2026-04-01,paid\n")
	const fields = `query($id: ID!) { order(id: $id) { status market units revenue entries { type origin importId } } }`
	Equal(t, s.Backend.Query(fields, Vars{"id": "2"}).Text("order"),
		"map[entries:[map[importId:1 origin:FILE type:ORDER] map[importId:<nil> origin:EVENT type:CANCEL]] market:<nil> revenue:6.00 status:<nil> units:6]")

	s.Sync(State("1", day1, day2, Line("A", 1, "1")), With(State("2", day1, day2, Line("B", 2, "2"), Line("C", 1, "1")), Vars{"market": "DE"}))
	const want = "A 04-01 1 100; B 04-01 2 200; C 04-01 1 100; V 04-01 0 0"
	env.Clock.Advance(8 * 24 * time.Hour)
	Must(t, env.Activity.ExpireIDs(t.Context(), s.Shop))
	s.Record(With(live, Vars{"orderId": "9"}), With(Cancel("A", day2, 1, "1"), Vars{"orderId": "1"}))
	Equal(t, importFile(t, env, s, "1,A,3,1,2026-04-01,paid\n1,A,-1,1,2026-04-02,paid\n2,B,7,1,2026-04-01,failed\n").Added, 0)
	_, err := env.Imports.Undo(t.Context(), s.Shop, "test", first.ID)
	Must(t, err)
	Equal(t, sales(s), want)
	Equal(t, s.Backend.Query(fields, Vars{"id": "2"}).Text("order.entries.*.origin")+s.Select(`SELECT array_agg(DISTINCT market) FROM ledger`), "[STATE STATE]{de,NULL}")
	Equal(t, s.Backend.Query(fields, Vars{"id": "3"}).Text("order"), "<nil>")
	Equal(t, env.Shop("other").Backend.Query(fields, Vars{"id": "2"}).Text("order"), "<nil>")
	Equal(t, s.Storefront.Do(fields, Vars{"id": "2"}).Code(), "FORBIDDEN")

	// A newer file's cancelled status holds for its lines, or for all if every line has it, until a newer state comes.
	const newer = "3,B,1,1,2026-04-03,unpaid\n"
	importFile(t, env, s, "2,B,7,1,2026-04-01,cancelled\n2,C,1,1,2026-04-01,paid\n"+newer)
	Equal(t, sales(s), "A 04-01 1 100; B 04-01 0 0; C 04-01 1 100; V 04-01 0 0")
	importFile(t, env, s, "2,Another name,1,1,2026-04-01,cancelled\n"+newer)
	Equal(t, sales(s), "A 04-01 1 100; B 04-01 0 0; C 04-01 0 0; V 04-01 0 0")
	s.Sync(State("2", day1, day3, Line("B", 2, "2"), Line("C", 1, "1")))
	Equal(t, sales(s), want)
}

func TestAStateNeverRestoresAnErasedMember(t *testing.T) {
	_, s := setUp(t)
	of := func(member, id, updated string) Vars {
		return With(State(id, day1, updated, Line("A", 1, "1")), Vars{"memberId": member})
	}
	s.Record(With(Order("A", day1, 1, "1"), Vars{"orderId": "event", "memberId": "ada"}))
	s.Sync(of("ada", "state", day1), With(of("ada", "void", day1), Vars{"status": "VOID"}))
	Equal(t, s.Admin.Query(`mutation { memberErase(memberId: "ada") { events } }`, nil).Text("memberErase.events"), "2")
	Equal(t, send(s, of("ada", "state", day1), of("ada", "event", day2), of("ada", "void", day2)), "2 1 [] [] []")
	Equal(t, s.Select(`SELECT (SELECT count(member_id) FROM ledger) + (SELECT count(*) FROM books WHERE position('ada' IN reports) > 0)`), "0")

	s.Sync(of("bo", "state", day2), of("ada", "new", day2))
	Equal(t, s.Select(`SELECT array_agg(order_id || ' ' || member_id ORDER BY order_id) FROM ledger WHERE member_id IS NOT NULL`), `{"new ada","state bo"}`)
}

func TestABadOrderHoldsUpNoOther(t *testing.T) {
	_, s := setUp(t)
	good := Line("A", 1, "1")
	for i, c := range []struct {
		change Vars
		want   string
	}{
		{Vars{"id": " "}, "[INVALID] [id]"}, {Vars{"updatedAt": "soon"}, "[INVALID] [updatedAt]"},
		{Vars{"updatedAt": "2026-04-22T00:00:00Z"}, "[INVALID] [updatedAt]"}, {Vars{"placedAt": "1989-01-01T00:00:00Z"}, "[INVALID] [placedAt]"},
		{Vars{"status": "CANCELLED", "cancelledAt": Noon(day1)}, "[INVALID] [cancelledAt]"},
		{Vars{"market": strings.Repeat("x", 201)}, "[LIMIT_EXCEEDED] [market]"}, {Vars{"memberId": "a\x00"}, "[INVALID] [memberId]"},
		{Vars{"lines": []Vars{good, Line("A", 0, "1")}}, "[INVALID] [lines.1.quantity]"},
		{Vars{"lines": []Vars{Line("", 1, "1")}}, "[INVALID] [lines.0.productId]"},
		{Vars{"refunds": []Vars{Refund(day3, Line("A", 0, "0.001"))}}, "[INVALID] [refunds.0.lines.0.amount]"},
		{Vars{"refunds": []Vars{Refund(day3, Line("A", -1, "1"))}}, "[INVALID] [refunds.0.lines.0.quantity]"},
		{Vars{"refunds": []Vars{Refund(day1, good)}}, "[INVALID] [refunds.0.refundedAt]"},
		{Vars{"lines": []Vars{Line("B", 1, "1"), Line("A", 1, "1000000000000")}}, "[LIMIT_EXCEEDED] [lines]"},
	} {
		Equal(t, send(s, With(State("bad", day2, day3, good), c.change), State(fmt.Sprint(i), day2, day3, good)), "1 0 [0] "+c.want)
	}
	Equal(t, sales(s), "A 04-02 13 1300")
}

func TestABatchOverALimitStoresNothing(t *testing.T) {
	_, s := setUp(t)
	line, orders := Line("A", 1, "1"), make([]Vars, 1000)
	for i := range orders {
		orders[i] = State(fmt.Sprint(i), day1, day1, line, line, line, line, line)
	}
	const refused = "0 0 [<nil>] [LIMIT_EXCEEDED] [orders]"
	Equal(t, send(s, append(orders, State("more", day1, day1))...), refused)
	Equal(t, send(s, append(orders[1:], With(State("0", day1, day1, line, line, line, line, line), Vars{"refunds": []Vars{Refund(day1, line)}}))...), refused)
	Equal(t, send(s, orders...), "1000 0 [] [] []")
}

func TestAnOrderFromBeforeTheRetentionLeavesPurgedDaysAlone(t *testing.T) {
	env, s := setUp(t)
	const old = "2025-01-10"
	s.Sync(State("1", old, old, Line("A", 3, "3")))
	s.Admin.Query(`mutation { retentionSet(days: 30) { userErrors { message } } }`, nil)
	sh, err := env.Shops.ByID(t.Context(), s.ID)
	Must(t, err)
	Must(t, env.Runs.Purge(t.Context(), sh))
	s.Sync(With(State("1", old, day1, Line("A", 2, "2")), Vars{"refunds": []Vars{Refund(day1, Line("A", 1, "1"))}}))
	Equal(t, sales(s), "A 04-01 -1 -100")
	Equal(t, s.Backend.Query(`{ order(id: "1") { units } }`, nil).Text("order.units"), "1")
}

// Each client sends all the states, and events of the same orders, in an order of its own.
func TestWritersSideBySideEndWithTheNewestStates(t *testing.T) {
	env, s := setUp(t)
	var states []Vars
	for id := range 20 {
		for i, updated := range []string{day1, day2, day3} {
			states = append(states, State(fmt.Sprint(id), day1, updated, Line(fmt.Sprint("P", (id+i)%2), 3-i, "1"), Line("Q", 1, "1")))
		}
	}
	var group errgroup.Group
	for client := range uint64(4) {
		order := rand.New(rand.NewPCG(client, 0)).Perm(len(states))
		group.Go(func() error {
			for ; len(order) > 0; order = order[10:] {
				var batch, events []Vars
				for _, i := range order[:10] {
					batch, events = append(batch, states[i]), append(events, With(Order("Q", day1, 50, "1"), Vars{"orderId": states[i]["id"]}))
				}
				for query, vars := range map[string]Vars{EventsRecord: {"events": events}, OrdersSync: {"orders": batch}} {
					if r, err := s.Backend.Try(query, vars); err != nil || len(r.Errors) > 0 {
						return fmt.Errorf("a batch failed: %w %+v", err, r)
					}
				}
			}
			return nil
		})
	}
	importFile(t, env, s, "3,Q,9,1,2026-04-01,paid\n17,P0,9,1,2026-04-01,paid\n")
	Must(t, group.Wait())
	Equal(t, sales(s), "P0 04-01 10 1000; P1 04-01 10 1000; Q 04-01 20 2000")
}
