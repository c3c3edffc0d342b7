package importer_test

import (
	"fmt"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestACancellationCountsOnceHoweverItIsReported(t *testing.T) {
	f := newFixture(t)
	file := func(rows ...string) func(*fixture) {
		return func(s *fixture) {
			var files []string
			for _, lines := range rows {
				// The files are of one age, so the later is the newer.
				files = append(files, withStatus+"2,A,5,5,2025-03-01,paid\n3,B,1,1,2025-03-05,unpaid\n"+lines)
			}
			s.store(files...)
		}
	}
	live := func(event func(product, day string, quantity int, amount string) Vars, product string, quantity int, amount string) func(*fixture) {
		return func(s *fixture) {
			e := event(product, "2025-03-02", quantity, amount)
			s.Record(With(e, Vars{"orderId": "1", "id": fmt.Sprint(e["type"], product, quantity)}))
		}
	}
	variant := func(s *fixture) { s.store("id,parent\nA,\nA-RED,A\n") }
	refundedState := func(s *fixture) {
		s.Sync(With(State("1", "2025-03-01", "2025-03-02", Line("A", 4, "20")), Vars{"refunds": []Vars{Refund("2025-03-02", Line("A", 1, "5"))}}))
	}
	const (
		oneCancelled            = "1,A,1,5,2025-03-01,refunded\n"
		paid, cancelled, failed = "1,A,3,5,2025-03-01,paid\n", "1,A,3,5,2025-03-01,cancelled\n", "1,A,3,5,2025-03-01,failed\n"
		refund, part, laterPart = "1,A,-3,5,2025-03-03,refunded\n", "1,A,-1,5,2025-03-03,refunded\n", "1,A,-1,5,2025-03-04,refunded\n"
	)
	type steps = []func(*fixture)
	for slug, c := range map[string]struct {
		steps steps
		want  string
	}{
		"status-then-row":     {steps{file(cancelled), file(cancelled + refund)}, "5 2500"},
		"status-and-row":      {steps{file(cancelled, cancelled+refund)}, "5 2500"},
		"status-then-the-row": {steps{file(cancelled), file(refund)}, "5 2500"},
		"part-then-status":    {steps{file(paid + part), file(cancelled)}, "5 2500"},
		"part-of-two-lines":   {steps{file(cancelled + cancelled + refund + part)}, "5 2500"},
		"part-then-failed":    {steps{file(paid + part), file(failed)}, "5 2500"},
		"live-then-status":    {steps{file(paid), live(Cancel, "A", 3, "15"), file(cancelled)}, "5 2500"},
		"money-then-status":   {steps{live(Order, "A", 3, "15"), live(Cancel, "A", 0, "1"), file(cancelled)}, "5 2500"},
		"variant-then-status": {steps{variant, file(paid), live(Cancel, "A-RED", 3, "15"), file(cancelled)}, "5 2500"},
		"another-product":     {steps{live(Order, "A", 3, "15"), live(Order, "B", 1, "2"), live(Cancel, "B", 1, "2"), file(cancelled)}, "5 2500"},
		"live-then-row":       {steps{live(Order, "A", 3, "15"), live(Cancel, "A", 1, "5"), file(paid + part)}, "7 3500"},
		"live-then-two-rows":  {steps{file(paid), live(Cancel, "A", 1, "5"), file(paid + part + laterPart)}, "6 3000"},
		"row-then-live":       {steps{file(paid + part), live(Cancel, "A", 1, "5")}, "7 3500"},
		"row-then-variant":    {steps{variant, file(paid + part), live(Cancel, "A-RED", 1, "5")}, "7 3500"},
		"row-then-other-live": {steps{file(paid + part), live(Cancel, "A", 2, "10")}, "5 2500"},
		"status-then-live":    {steps{file(cancelled), live(Cancel, "A", 3, "15")}, "5 2500"},
		"one-line-then-live":  {steps{file(paid + oneCancelled), live(Cancel, "A", 1, "5")}, "8 4000"},
		"live-then-one-line":  {steps{live(Cancel, "A", 1, "5"), file(paid + oneCancelled)}, "8 4000"},
		"one-line-two-live":   {steps{file(paid + oneCancelled), live(Cancel, "A", 1, "5"), live(Cancel, "A", 2, "10")}, "6 3000"},
		"state-then-one-line": {steps{refundedState, file(paid + oneCancelled)}, "8 4000"},
		"row-live-and-row":    {steps{file(paid + part), live(Cancel, "A", 1, "5"), file(paid + part + laterPart)}, "6 3000"},
	} {
		s := f.another(slug)
		for range 2 {
			for _, step := range c.steps {
				step(s)
			}
			Equal(t, slug+": "+s.Select(`SELECT concat(sum(units), ' ', sum(revenue)) FROM product_metrics`), slug+": "+c.want)
		}
	}
}

func TestACancelledOrderIsWholeAgainAfterTheUndoOfARefund(t *testing.T) {
	f := newFixture(t)
	f.store(withStatus + "1,A,3,4,2025-03-01,paid\n")
	refund := f.store(withStatus + "1,A,-1,4,2025-03-02,paid\n")
	f.store(withStatus + "1,A,3,4,2025-03-01,cancelled\n2,B,1,1,2025-03-09,unpaid\n")
	Equal(t, f.sales(), "A 03-01 1 400; A 03-02 -1 -400")
	f.undo(refund.ID)
	Equal(t, f.sales(), "A 03-01 0 0")
}

func TestACancellationThatAnUndoBringsBackStandsForTheRefundsMeanwhile(t *testing.T) {
	f := newFixture(t)
	refund := func(day string, quantity int, amount string) {
		f.Record(With(Cancel("A", day, quantity, amount), Vars{"orderId": "1"}))
	}
	refund("2025-03-02", 1, "4")
	// The file reaches to the evening of the 2nd, so its status comes after the first refund and before the second.
	const later = "2,B,1,1,2025-03-02 20:00,unpaid\n"
	f.store(withStatus + "1,A,3,4,2025-03-01,cancelled\n" + later)
	edit := f.store(withStatus + "1,A,5,4,2025-03-01,paid\n" + later)
	refund("2025-03-03", 2, "8")
	Equal(t, f.sales(), "A 03-01 5 2000; A 03-02 -1 -400; A 03-03 -2 -800")
	f.undo(edit.ID)
	Equal(t, f.sales(), "A 03-01 1 400; A 03-02 -1 -400")
}

func TestLinesThatComeAgainWithTheirOrdersCountOnce(t *testing.T) {
	f := newFixture(t)
	const lines = withStatus + "1,A,3,4,2025-03-01,paid\n1,A,-1,4,2025-03-09,paid\n"
	f.store(lines)
	Equal(t, counts(f.store(lines, "order_id,created_at,status,customer_id\n1,2025-03-01,paid,ann\n")), "0 new, 2 duplicates")
	Equal(t, f.sales(), "A 03-01 3 1200; A 03-09 -1 -400")
}

func TestALinesRefundedQuantityComesOffOnceAndLeavesTheRestOfAState(t *testing.T) {
	f := newFixture(t)
	export := func(refunded, lastDay string) string {
		return "order,date,sku,qty,qty_refunded,price\n1,2025-03-01 12:00,A,4," + refunded + ",10\n2,2025-03-" + lastDay + " 12:00,B,0,0,0\n"
	}
	f.store(export("1", "05"))
	Equal(t, f.sales(), "A 03-01 3 3000")
	f.store(export("3", "06"))
	Equal(t, f.sales(), "A 03-01 1 1000")
	f.Sync(State("1", "2025-03-01", "2025-03-02", Line("A", 4, "40")))
	Equal(t, f.sales(), "A 03-01 1 1000")
}

func TestAPurchaseThatTwoDaysOfAnalyticsHaveCountsOnce(t *testing.T) {
	f := newFixture(t)
	for _, at := range []string{"1740996120000000", "1741083001000000"} {
		f.store(`{"event_timestamp":"` + at + `","event_name":"purchase","ecommerce":{"transaction_id":"T1"},"items":[{"item_id":"A","price":4}]}`)
	}
	Equal(t, f.sales(), "A 03-04 1 400")
}
