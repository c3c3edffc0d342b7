package importer_test

import (
	"fmt"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	threeMugs = header + "51,MUG,3,4,2025-03-03\n51,CUP,1,2,2025-03-03\n"
	twoMugs   = header + "51,MUG,2,4,2025-03-03\n"
	oneMug    = header + "51,MUG,1,4,2025-03-03\n"
)

func mugs(n int) string { return fmt.Sprintf("CUP 03-03 1 200; MUG 03-03 %d %d", n, 400*n) }

// shopifyOrder returns an export of one order, whose lines are given as "SKU,quantity".
func shopifyOrder(id string, lines ...string) string {
	text := shopifyHeader
	for _, line := range lines {
		text += id + ",paid,2025-03-03 12:00:00 +0000,," + line + ",Thing,4.00\n"
	}
	return text
}

const shopifyHeader = "Name,Financial Status,Created at,Cancelled at,Lineitem sku,Lineitem quantity,Lineitem name,Lineitem price\n"

func TestALaterFileReplacesTheLinesOfAnEarlierOne(t *testing.T) {
	f := newFixture(t)
	f.store(threeMugs)
	edit := f.store(twoMugs)
	Equal(t, fmt.Sprint(counts(edit), ", ", edit.Edited), "1 new, 0 duplicates, 1")
	Equal(t, f.sales(), mugs(2))

	// The old file is no later for coming again, but a new export of an order that was edited back is.
	Equal(t, counts(f.store(threeMugs))+"; "+f.sales(), "0 new, 2 duplicates; "+mugs(2))
	back := f.store(threeMugs + "51,CUP,1,2,2025-03-03\n")
	Equal(t, f.sales(), "CUP 03-03 2 400; MUG 03-03 3 1200")
	f.undo(back.ID)
	Equal(t, f.sales(), mugs(2))
	Equal(t, f.undo(edit.ID).Restored, 1)
	Equal(t, f.sales(), mugs(3))
	f.store(twoMugs)
	Equal(t, f.sales(), mugs(2))

	// Another system's order with the same ID is another order.
	f = f.another("two-systems")
	f.req.Source = "web"
	f.store(twoMugs + "51,CUP,1,2,2025-03-03\n")
	f.req.Source = "till"
	Equal(t, f.store(oneMug).Edited, 0)
	Equal(t, f.sales(), mugs(3))
}

func TestUndoingAnotherImportLetsNoOldExportTakeAnEditBack(t *testing.T) {
	f := newFixture(t)
	other := f.store(header + "9,POT,1,4,2025-03-03\n")
	f.store(threeMugs)
	f.store(twoMugs)
	f.undo(other.ID)
	f.store(threeMugs)
	Equal(t, f.sales(), mugs(2))
}

func TestALiveRefundCountsOnceAnEditHasReopenedItsOrder(t *testing.T) {
	f := newFixture(t)
	const columns = "Order ID,SKU,Quantity,Unit price,Order date,Status\n"
	f.store(columns + "80,MUG,3,4,2025-03-03,cancelled\n")
	f.Record(With(Cancel("MUG", "2025-03-03", 1, "4"), Vars{"orderId": "80"}))
	f.store(columns + "80,MUG,2,4,2025-03-03,completed\n")
	Equal(t, f.Select("SELECT sum(units) FROM product_metrics"), "1")
}

func TestUndoingAnEditThatWasEditedAgain(t *testing.T) {
	f := newFixture(t)
	f.store(threeMugs)
	second, third := f.store(twoMugs), f.store(oneMug)
	f.undo(second.ID)
	Equal(t, f.sales(), mugs(1))
	f.undo(third.ID)
	Equal(t, f.sales(), mugs(3))
}

func TestAFormatOfWholeOrdersRemovesLines(t *testing.T) {
	f := newFixture(t)
	f.store(shopifyOrder("#1", "MUG,3", "CUP,1"))
	const before = "CUP 03-03 1 400; MUG 03-03 3 1200"

	// A line that cannot be read has not gone.
	f.req.SkipBadRows = true
	f.store(shopifyOrder("#1", "MUG,3", "CUP,one"))
	Equal(t, f.sales(), before)

	removal := f.store(shopifyOrder("#1", "MUG,3"))
	Equal(t, fmt.Sprint(counts(removal), ", ", removal.Edited), "0 new, 1 duplicates, 1")
	Equal(t, f.sales(), "MUG 03-03 3 1200")
	f.undo(removal.ID)
	Equal(t, f.sales(), before)
}

func TestWhatGoesWithAReplacedLine(t *testing.T) {
	f := newFixture(t)
	for slug, c := range map[string]struct{ before, after, want string }{
		"its-cancellation":    {"1,A,3,5,2025-03-01,cancelled", "1,A,2,5,2025-03-01,cancelled", "A 03-01 0 0"},
		"its-negative-amount": {"1,A,1,-5,2025-03-01,paid", "1,A,1,-4,2025-03-01,paid", "A 03-01 1 -400"},
		"not-its-refund":      {"1,A,3,5,2025-03-01,paid\n1,A,-1,5,2025-03-01,paid", "1,A,2,5,2025-03-01,paid", "A 03-01 1 500"},
		"edited-and-failed":   {"1,A,3,5,2025-03-01,pending", "1,A,2,5,2025-03-01,failed", ""},
	} {
		s := f.another(slug)
		for range 2 {
			s.store(withStatus + c.before + "\n")
			s.store(withStatus + c.after + "\n")
			Equal(t, slug+": "+s.sales(), slug+": "+c.want)
		}
	}
}

func TestALiveRefundCountsOnceTheFileThatBroughtItIsUndone(t *testing.T) {
	f := newFixture(t)
	f.store(threeMugs)
	file := f.store(header + "51,MUG,-1,4,2025-03-05\n")
	refund := With(Cancel("MUG", "2025-03-04", 1, "4"), Vars{"orderId": "51"})
	Equal(t, f.Backend.Query(EventsRecord, Vars{"events": refund}).Text("eventsRecord.duplicates"), "1")
	Equal(t, f.Select(`SELECT count(*) FROM event_ids WHERE seen_at = 'infinity'`), "1")
	f.undo(file.ID)
	f.Record(refund)
	Equal(t, f.sales(), mugs(3)+"; MUG 03-04 -1 -400")
}

func TestNeitherAnEditNorItsUndoRestoresAnErasedMember(t *testing.T) {
	f := newFixture(t)
	export := func(quantity string) string {
		return "order,sku,qty,price,date,customer\n1,A," + quantity + ",5,2025-03-01,ada\n"
	}
	f.store(export("3"))
	second := f.store(export("2"))
	f.Admin.Query(`mutation { memberErase(memberId: "ada") { events } }`, nil)
	third := f.store(export("1"))
	for _, id := range []int64{third.ID, second.ID} {
		Equal(t, f.mentions("ada"), "0")
		f.undo(id)
	}
	Equal(t, f.Select(`SELECT (quantity, member_id) FROM ledger`), "(3,)")
}

func TestAnExportThatOnlyBringsALineBackCanBeUndone(t *testing.T) {
	f := newFixture(t)
	const a, b = "#1,paid,2025-03-01,,A,1,Thing,4\n", "#1,paid,2025-03-01,,B,2,Thing,4\n"
	f.store(shopifyHeader + a)
	f.store(shopifyHeader + b)
	back := f.store(shopifyHeader + a + b)
	Equal(t, fmt.Sprint(back.Added, " ", f.sales()), "1 A 03-01 1 400; B 03-01 2 800")
	f.undo(back.ID)
	Equal(t, f.sales(), "B 03-01 2 800")
}

func TestAFileThatChangedNothingStaysKnownThroughTheUndoOfTheNext(t *testing.T) {
	f := newFixture(t)
	const a, b = "1,A,1,4,2025-03-01,paid\n", "2,B,1,4,2025-03-01,paid\n"
	f.store(withStatus + a + b)
	Equal(t, counts(f.store(withStatus+a)), "0 new, 1 duplicates")
	f.undo(f.store(withStatus + "3,C,1,4,2025-03-01,paid\n").ID)
	f.store(withStatus + "1,A,5,4,2025-03-01,paid\n")
	f.store(withStatus + a)
	Equal(t, f.sales(), "A 03-01 5 2000; B 03-01 1 400")
}
