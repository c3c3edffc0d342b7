package importer_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

var stories = flag.Int("stories", 6, "how many seeds the property test of orders tries")

func march(day int) string { return fmt.Sprintf("2025-03-%02d", day) }

// story sends a shop random news of a few orders, and keeps each order's history for the naive model.
type story struct {
	*fixture
	random  *rand.Rand
	history map[string][]any
	// sent holds a way to send each piece of news again.
	sent []func()
	// files holds the contents that have been imported, and imports the imports that can be undone, newest last.
	files   map[string]bool
	undoing []undoable
}

type undoable struct {
	id     int64
	files  map[string]bool
	before map[string]int
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (s *story) order() string { return fmt.Sprint("#", s.random.IntN(3)) }

func (s *story) lines(least int, days ...int) (lines []naiveLine) {
	for range least + s.random.IntN(3) {
		quantity := 1 + s.random.IntN(3)
		lines = append(lines, naiveLine{pick(s.random, "A", "B"), pick(s.random, days...), quantity, quantity * unitPrice})
	}
	return lines
}

func (s *story) send(news func()) {
	s.sent = append(s.sent, news)
	news()
}

func (s *story) states() {
	ids, states, inputs := []string{}, []naiveState{}, []Vars{}
	for range 1 + s.random.IntN(3) {
		id, state := s.order(), naiveState{
			updated: 10 + s.random.IntN(6), status: pick(s.random, "PLACED", "PLACED", "CANCELLED", "VOID"), member: pick(s.random, "ada", "bo", ""),
			lines: s.lines(0, placedDay), refunds: s.lines(0, placedDay, 4, 5),
		}
		input, refunds := State(id, march(placedDay), march(state.updated)), []Vars{}
		for _, l := range state.lines {
			input["lines"] = append(input["lines"].([]Vars), Line(l.product, l.quantity, fmt.Sprint(l.amount)))
		}
		for i := range state.refunds {
			r := &state.refunds[i]
			r.quantity, r.amount = r.quantity-s.random.IntN(2), s.random.IntN(14)
			refunds = append(refunds, Refund(march(r.day), Line(r.product, r.quantity, fmt.Sprint(r.amount))))
		}
		if state.status == "CANCELLED" && s.random.IntN(2) == 0 {
			state.cancelledDay, input["cancelledAt"] = 6, Noon(march(6))
		}
		ids, states = append(ids, id), append(states, state)
		inputs = append(inputs, With(input, Vars{"status": state.status, "memberId": state.member, "refunds": refunds}))
	}
	s.send(func() {
		s.Sync(inputs...)
		for i, id := range ids {
			s.history[id] = append(s.history[id], states[i])
		}
	})
}

func (s *story) event() {
	id, e := s.order(), naiveEvent{naiveLine: s.lines(1, placedDay)[0], refund: s.random.IntN(3) > 0}
	input := Order(e.product, march(e.day), e.quantity, fmt.Sprint(e.amount))
	if e.refund {
		e.day = 4
		input = With(Cancel(e.product, march(e.day), e.quantity, fmt.Sprint(e.amount)), Vars{"orderedAt": Noon(march(placedDay))})
	}
	e.dropped = !e.refund && replay(s.history[id]).byFiles
	s.history[id] = append(s.history[id], e)
	s.send(func() { s.Record(With(input, Vars{"orderId": id})) })
}

func (s *story) file() {
	whole, orders := s.random.IntN(3) == 0, map[string]naiveRows{}
	for range 2 {
		rows := naiveRows{whole: whole, cancelledDay: pick(s.random, 0, 0, 0, 7), lines: s.lines(1, placedDay)}
		if !whole {
			rows.refunds = s.lines(0, 5, 6)
		}
		orders[s.order()] = rows
	}
	var text []string
	for _, id := range slices.Sorted(maps.Keys(orders)) {
		cancelledAt := ""
		if day := orders[id].cancelledDay; day != 0 {
			cancelledAt = Noon(march(day))
		}
		for _, l := range orders[id].lines {
			text = append(text, fmt.Sprintf("%s,paid,%s,%s,%s,%d,Thing,%d\n", id, Noon(march(l.day)), cancelledAt, l.product, l.quantity, unitPrice))
		}
		for _, l := range orders[id].refunds {
			text = append(text, fmt.Sprintf("%s,paid,%s,,%s,%d,Thing,%d\n", id, Noon(march(l.day)), l.product, -l.quantity, unitPrice))
		}
	}
	content := "order,status,date,cancelled at,sku,qty,description,price\n"
	if whole {
		content = shopifyHeader
	}
	content += strings.Join(text, "")
	rowSet := fmt.Sprint(slices.Sorted(slices.Values(text)))
	s.send(func() {
		was := undoable{files: maps.Clone(s.files), before: map[string]int{}}
		for id, history := range s.history {
			was.before[id] = len(history)
		}
		if was.id = s.store(content).ID; was.id != 0 {
			s.undoing = append(s.undoing, was)
		}
		for id, rows := range orders {
			rows.again = s.files[rowSet]
			s.history[id] = append(s.history[id], rows)
		}
		s.files[rowSet] = true
	})
}

// undoLast undoes the newest import. The history is then as if neither it nor the duplicates after it had come.
func (s *story) undoLast() {
	if len(s.undoing) == 0 {
		return
	}
	last := s.undoing[len(s.undoing)-1]
	s.undo(last.id)
	s.undoing, s.files = s.undoing[:len(s.undoing)-1], last.files
	for id, history := range s.history {
		since := slices.DeleteFunc(history[last.before[id]:], func(news any) bool {
			_, isFile := news.(naiveRows)
			return isFile
		})
		s.history[id] = history[:last.before[id]+len(since)]
	}
}

func (s *story) erase() {
	s.Admin.Query(`mutation { memberErase(memberId: "ada") { events } }`, nil)
	for id := range s.history {
		s.history[id] = append(s.history[id], naiveErasure{"ada"})
	}
}

func (s *story) again() {
	if len(s.sent) > 0 {
		pick(s.random, s.sent...)()
	}
}

// check compares the metrics, and each member's figures in the ledger, with the model's.
func (s *story) check() {
	want := map[string][3]int{}
	add := func(key string, orders, units, revenue int) {
		if want[key] = [3]int{want[key][0] + orders, want[key][1] + units, want[key][2] + 100*revenue}; want[key] == [3]int{} {
			delete(want, key)
		}
	}
	for _, history := range s.history {
		o := replay(history)
		for _, l := range o.sold() {
			add(l.product+" "+march(l.day), 1, l.quantity, l.amount)
			add("by "+o.member(), 1, l.quantity, l.amount)
		}
		for _, l := range o.cancelled() {
			add(l.product+" "+march(l.day), 0, -l.quantity, -l.amount)
			add("by "+o.member(), 0, -l.quantity, -l.amount)
		}
	}
	var got map[string][3]int
	s.SelectJSON(&got, `SELECT jsonb_object_agg(key, figures) FROM (
		SELECT p.id || ' ' || m.day AS key, ARRAY[m.orders, m.units, m.revenue] AS figures FROM product_metrics m JOIN products p ON p.key = m.product_key
		UNION ALL
		SELECT concat('by ', l.member_id), ARRAY[sum(d.orders), sum(d.units), sum(d.revenue)]::bigint[]
		FROM ledger l, metric_deltas(l.type, l.day, l.ordered_day, l.quantity, l.amount) d GROUP BY 1) sums WHERE figures <> '{0,0,0}'`)
	if !maps.Equal(got, want) {
		s.t.Fatalf("shop %s has\n%v, and not\n%v, after\n%+v", s.Slug, got, want, s.history)
	}
	// The metrics must follow from the ledger in every column, by the first release's own function.
	Equal(s.t, s.Select(`SELECT count(*) FROM (
		SELECT FROM (SELECT l.product_id, d.day, d.orders, d.units, d.revenue, d.units_shift, d.revenue_shift
		             FROM ledger l, metric_deltas(l.type, l.day, l.ordered_day, l.quantity, l.amount) d
		             UNION ALL
		             SELECT p.id, m.day, -m.orders, -m.units, -m.revenue, -m.units_shift, -m.revenue_shift
		             FROM product_metrics m JOIN products p ON p.key = m.product_key) u
		GROUP BY product_id, day HAVING (sum(orders), sum(units), sum(revenue), sum(units_shift), sum(revenue_shift)) <> (0, 0, 0, 0, 0)) wrong`), "0")
}

func TestStatesEventsAndFilesInAnyOrderMatchANaiveModel(t *testing.T) {
	f := newFixture(t)
	for seed := range uint64(*stories) {
		s := &story{fixture: f.another(fmt.Sprint("seed-", seed)), random: rand.New(rand.NewPCG(seed, 15)), history: map[string][]any{}, files: map[string]bool{}}
		if seed%3 == 0 {
			s.fixture = s.inSteps(4)
		}
		// A state ends what files and events can do for its order, so those get a start.
		news := []func(){s.event, s.event, s.file, s.file, s.again, s.again, s.undoLast}
		for turn := range 36 {
			if turn == 20 {
				news = append(news, s.states, s.states, s.again, s.erase)
			}
			pick(s.random, news...)()
			s.check()
		}
	}
}
