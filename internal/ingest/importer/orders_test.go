package importer_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	header     = "order,sku,qty,price,date\n"
	withStatus = "order,sku,qty,price,date,status\n"
	lineA      = "1,A,1,2,2025-03-01\n"
	lineB      = "2,B,2,5,2025-03-02\n"
)

func TestRepeatsCountOnceForEachTimeThatOneFileHasThem(t *testing.T) {
	f := newFixture(t)
	// With an order ID, a later file's lines would replace the earlier one's.
	const lineA = ",A,1,2,2025-03-01\n"
	Equal(t, counts(f.store(header+lineA+lineA, header+lineA+lineB)), "3 new, 1 duplicates")
	Equal(t, counts(f.store(header+lineB+lineA+lineA+lineA)), "1 new, 3 duplicates")
	Equal(t, f.sales(), "A 03-01 3 600; B 03-02 2 1000")

	marks := f.Select(`SELECT count(*) FROM changes`)
	Equal(t, counts(f.store(header+lineA)), "0 new, 1 duplicates")
	Equal(t, f.Select(`SELECT count(*) FROM changes`), marks)

	f.req.Source = "till"
	Equal(t, counts(f.store(header+lineA)), "1 new, 0 duplicates")
	Equal(t, counts(f.another("other").store(header+lineA)), "1 new, 0 duplicates")
}

func TestAFileIsStoredWholeOrNotAtAll(t *testing.T) {
	f := newFixture(t)
	// The bad row comes after some of its file has been copied.
	long := header + strings.Repeat("3,C,1,1,2025-03-03\n", 3000)
	s := f.try(header+lineA, long+"4,D,one,1,2025-03-03\n", "", header+lineB)
	Equal(t, s.Refused, 2)
	Equal(t, errors.Is(s.Files[1].Err, importer.ErrBadRows), true)
	Equal(t, s.Files[1].BadRows[0].Error(), `line 3002, column qty: "one" is not a number`)
	Equal(t, f.sales(), "A 03-01 1 200; B 03-02 2 1000")
	Equal(t, f.Select(`SELECT count(*) FROM products`), "2")

	f.req.SkipBadRows = true
	Equal(t, counts(f.store(long+"4,D,one,1,2025-03-03\n")), "3000 new, 0 duplicates")
	Equal(t, counts(f.store(long+"4,D,1,1,2025-03-03\n")), "1 new, 3000 duplicates")
}

func TestATotalPastTheLimitRefusesItsFile(t *testing.T) {
	f := newFixture(t)
	const huge = ",A,1,400000000000,2025-03-01\n"
	for slug, stepSize := range map[string]int{"together": 100, "in-steps": 1} {
		f := f.another(slug).inSteps(stepSize)
		f.store(header + "7" + huge)
		s := f.try(header+lineB, header+"5,C,1,1,2025-03-01\n"+"8"+huge+"9"+huge, header+"6"+huge)
		Equal(t, s.Refused, 1)
		Equal(t, strings.Contains(s.Files[1].Err.Error(), "would pass the limit"), true)
		Equal(t, f.sales(), "A 03-01 2 80000000000000; B 03-02 2 1000")
	}
}

func TestAnInterruptedImportIsFinishedByRunningItAgain(t *testing.T) {
	f := newFixture(t)
	// A catalog ends the batch before it, so the first file is committed when the last is reached.
	req := f.request(header+lineA, "id,name\nA,Mug\n", header+lineB)
	ctx, cancel := context.WithCancel(t.Context())
	req.Progress = func(done, total int64) {
		if done == total {
			cancel()
		}
	}
	_, err := f.env.Imports.Import(ctx, f.Shop.Shop, req)
	Equal(t, errors.Is(err, context.Canceled), true)
	Equal(t, f.sales(), "A 03-01 1 200")

	Equal(t, counts(f.store(header+lineA, "id,name\nA,Mug\n", header+lineB)), "1 new, 1 duplicates")
	Equal(t, f.sales(), "A 03-01 1 200; B 03-02 2 1000")
}

func TestImportsSideBySideCountEachRowOnce(t *testing.T) {
	f := newFixture(t)
	var group errgroup.Group
	for range 4 {
		req := f.request(header + lineA + strings.Repeat(lineB, 500))
		group.Go(func() error {
			_, err := f.env.Imports.Import(t.Context(), f.Shop.Shop, req)
			return err
		})
	}
	Must(t, group.Wait())
	Equal(t, f.sales(), "A 03-01 1 200; B 03-02 1000 500000")
	Equal(t, f.Select(`SELECT (count(*), sum(events)) FROM imports`), "(4,501)")
}

func TestAFilesSalesCountInPlaceOfLiveOnesUntilItIsUndone(t *testing.T) {
	f := newFixture(t)
	f.Record(With(Order("A", "2025-03-01", 1, "2.00"), Vars{"orderId": "1"}))
	s := f.store(header + "1,A,1,2,2025-03-01 12:00\n" + lineB)
	Equal(t, counts(s), "1 new, 1 duplicates")
	liveB := With(Order("B", "2025-03-02", 7, "1.00"), Vars{"orderId": "2"})
	Equal(t, f.Backend.Query(EventsRecord, Vars{"events": liveB}).Text("eventsRecord.duplicates"), "1")
	Equal(t, f.sales(), "A 03-01 1 200; B 03-02 2 1000")

	f.undo(s.ID)
	Equal(t, f.sales(), "A 03-01 1 200; B 03-02 7 100")

	// A file cancels a live order, unless that was cancelled live as well.
	f.Record(With(Cancel("B", "2025-03-02", 7, "1.00"), Vars{"orderId": "2"}))
	f.store(withStatus + "1,A,1,2,2025-03-01,cancelled\n2,B,7,1,2025-03-02,cancelled\n")
	Equal(t, f.sales(), "A 03-01 0 0; B 03-02 0 0")
}

func TestAnEventIDCountsOnceWhereverItComesFrom(t *testing.T) {
	f := newFixture(t)
	view := func(id string) { f.Record(With(Event("VIEW", "A", "2025-03-01"), Vars{"id": id})) }
	views := func() string { return f.Select(`SELECT sum(views) FROM product_metrics`) }
	const file = "event_id,event_type,sku,time\ne1,view,A,2025-03-01\ne2,view,A,2025-03-01\ne2,view,A,2025-03-02\n"
	view("e1")
	s := f.store(file)
	Equal(t, counts(s), "1 new, 2 duplicates")
	view("e2")
	Equal(t, views(), "2")

	// The live e2 was kept, and counts once the file is gone. The file's e3 is forgotten with it.
	other := f.store("event_id,event_type,sku,time\ne3,view,A,2025-03-01\n")
	f.undo(s.ID)
	f.undo(other.ID)
	Equal(t, views(), "2")
	view("e3")
	Equal(t, counts(f.store(file))+"; "+views(), "0 new, 3 duplicates; 3")

	// An ID that a file holds never expires.
	f.store("event_id,event_type,sku,time\ne4,view,A,2025-03-01\n")
	f.env.Clock.Advance(8 * 24 * time.Hour)
	Must(t, f.env.Activity.ExpireIDs(t.Context(), f.Shop.Shop))
	view("e4")
	Equal(t, views(), "4")
}

func TestALaterExportAddsJustWhatChanged(t *testing.T) {
	f := newFixture(t)
	export := func(status, cancelledAt string) string {
		return "Name,Email,Financial Status,Created at,Cancelled at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Billing Name\n" +
			"#1,ada@example.com," + status + ",2025-03-01 10:00:00 -0400," + cancelledAt + ",2,Mug,4.00,,Ada Byron\n" +
			"#1,ada@example.com,,2025-03-01 10:00:00 -0400,,1,Tee,9.00,TEE,\n"
	}
	f.store(export("paid", ""))
	Equal(t, counts(f.store(export("refunded", "2025-03-04 09:00:00 -0400"))), "2 new, 2 duplicates")
	const want = "Mug 03-01 2 800; Mug 03-04 -2 -800; TEE 03-01 1 900; TEE 03-04 -1 -900"
	Equal(t, f.sales(), want)
	Equal(t, f.Select(`SELECT sum(units + units_shift) FROM product_metrics WHERE day = '2025-03-01'`), "0")

	Equal(t, f.undo(2).Events, 2)
	Equal(t, f.Select(`SELECT string_agg(concat(units, ' ', units_shift), ', ' ORDER BY units) FROM product_metrics`), "1 0, 2 0")
	f.store(export("refunded", "2025-03-04 09:00:00 -0400"))

	// Older exports, with no date or no cancellation, take nothing back.
	f.req.Overlap = "keep"
	f.store(export("refunded", ""), export("paid", ""))
	Equal(t, f.sales(), want)
	Equal(t, f.Select(`SELECT count(*) FROM (SELECT l::text FROM ledger l UNION ALL SELECT p::text FROM products p) stored(text) WHERE text ~* 'ada|byron'`), "0")
}

func TestFailedOrders(t *testing.T) {
	f := newFixture(t)
	// The second order's payment failed, and then went through.
	const first = withStatus + "1,A,1,2,2025-03-01,pending\n2,B,1,2,2025-03-01,failed\n2,B,1,2,2025-03-01,paid\n3,C,1,2,2025-03-01,failed\n"
	f.store(first)
	f.store(first)
	Equal(t, f.sales(), "A 03-01 1 200; B 03-01 1 200")
	for range 2 {
		f.store(strings.Replace(first, "pending", "failed", 1))
		Equal(t, f.sales(), "B 03-01 1 200")
	}
}

func TestAnOldExportDoesNotCancelAnOrderThatWasPaidLater(t *testing.T) {
	f := newFixture(t)
	export := func(status string) string { return withStatus + "1,A,1,2,2025-03-01," + status + "\n" }
	failed, unpaid, paid := export("failed"), export("pending payment"), export("paid")
	const sold, cancelled = "A 03-01 1 200", ""
	for slug, c := range map[string]struct {
		imports [][]string
		want    string
	}{
		"retried":          {[][]string{{failed}, {paid}}, sold},
		"retried-together": {[][]string{{failed, paid}}, sold},
		"newest-first":     {[][]string{{paid}, {unpaid}}, sold},
		"failed-together":  {[][]string{{export("on hold"), failed}}, cancelled},
	} {
		s := f.another(slug)
		for range 2 {
			for _, files := range c.imports {
				s.store(files...)
			}
			Equal(t, slug+": "+s.sales(), slug+": "+c.want)
		}
	}
	f.store(paid)
	Equal(t, f.store(failed).Notices[0].Value, "cancelled, which an earlier export had as sales and this one has not")
}

func TestARefundWithItsOwnRowIsNotTakenTwice(t *testing.T) {
	f := newFixture(t)
	s := f.store(withStatus + "1,A,2,2,2025-03-01,refunded\n1,A,-2,2,2025-03-05,refunded\n")
	Equal(t, strings.HasSuffix(s.Notices[len(s.Notices)-1].Value, "take each line off once"), true)
	Equal(t, f.sales(), "A 03-01 2 400; A 03-05 -2 -400")
}

func TestUndo(t *testing.T) {
	f := newFixture(t)
	first, second := f.store(header+lineA), f.store(header+lineA+lineB)
	Equal(t, f.undo(first.ID), bulk.Undone{Overlapping: []int64{second.ID}})
	Equal(t, f.sales(), "A 03-01 1 200; B 03-02 2 1000")

	_, err := f.env.Imports.Undo(t.Context(), f.Shop.Shop, "test", first.ID)
	Equal(t, fault.Is(err, fault.WrongState), true)
	_, err = f.env.Imports.Undo(t.Context(), f.another("other").Shop.Shop, "test", second.ID)
	Equal(t, fault.Is(err, fault.NotFound), true)
	Equal(t, f.Select(`SELECT string_agg(action, ' ' ORDER BY id) FROM audit_log WHERE action LIKE 'import%'`), "import import importUndo")
}

func TestImportsAndUndosMatchANaiveModel(t *testing.T) {
	f := newFixture(t)
	random := rand.New(rand.NewPCG(7, 7))
	type line struct{ product, day, quantity int }
	type held struct {
		line
		repeat int
	}
	// The rows of each import that stands.
	imports := map[int64][]held{}
	counting := func() map[held]bool {
		rows := map[held]bool{}
		for _, row := range slices.Concat(slices.Collect(maps.Values(imports))...) {
			rows[row] = true
		}
		return rows
	}
	for range 30 {
		if ids := slices.Sorted(maps.Keys(imports)); len(ids) > 0 && random.IntN(3) == 0 {
			id := ids[random.IntN(len(ids))]
			f.undo(id)
			delete(imports, id)
		} else {
			var files []string
			var rows []held
			for range 1 + random.IntN(3) {
				file, repeats, firstDay := header, map[line]int{}, 1+random.IntN(8)
				for range random.IntN(12) {
					l := line{random.IntN(2), firstDay + random.IntN(2), []int{-1, 1, 2}[random.IntN(3)]}
					repeats[l]++
					file, rows = file+fmt.Sprintf(",P%d,%d,1.50,2025-03-0%d\n", l.product, l.quantity, l.day), append(rows, held{l, repeats[l]})
				}
				files = append(files, file)
			}
			s, before := f.store(files...), len(counting())
			if len(rows) > 0 {
				imports[s.ID] = rows
			}
			added := len(counting()) - before
			Equal(t, counts(s), fmt.Sprintf("%d new, %d duplicates", added, len(rows)-added))
		}
		units := map[string]int{}
		for row := range counting() {
			units[fmt.Sprintf("P%d 03-0%d", row.product, row.day)] += row.quantity
		}
		var want []string
		for _, key := range slices.Sorted(maps.Keys(units)) {
			want = append(want, fmt.Sprint(key, " ", units[key], " ", 150*units[key]))
		}
		Equal(t, f.sales(), strings.Join(want, "; "))
	}
}

func TestALiveEventKeepsItsOwnOrderWhicheverCameFirst(t *testing.T) {
	f := newFixture(t)
	live := With(Order("M", "2025-03-03T09:30:27Z", 2, "20"), Vars{"id": "x4", "orderId": "43"})
	for name, order := range map[string]string{"none": "", "other": "44"} {
		file := "event_id,type,product_id,timestamp,quantity,amount,order_id\nx4,purchase,M,2025-03-03T09:30:27Z,3,30," + order + "\n"
		fileFirst, liveFirst := f.another(name+"-file"), f.another(name+"-live")
		imported := fileFirst.store(file)
		fileFirst.Record(live)
		liveFirst.Record(live)
		liveFirst.store(file)
		Equal(t, []string{fileFirst.sales(), liveFirst.sales()}, []string{"M 03-03 2 2000", "M 03-03 2 2000"})
		fileFirst.undo(imported.ID)
		fileFirst.store(file)
		Equal(t, fileFirst.sales()+" of "+fileFirst.Select("SELECT string_agg(order_id, ' ') FROM ledger"), "M 03-03 2 2000 of 43")
	}
}

func TestARefundUnderAnotherNameTakesOnlyWhatTheFileLeaves(t *testing.T) {
	f := newFixture(t)
	for status, want := range map[string]string{"completed": "1", "refunded": "0"} {
		f := f.another(status)
		f.Record(With(Order("MUG-RED", "2025-03-03T09:30:00Z", 2, "20"), Vars{"orderId": "8"}), With(Cancel("MUG-RED", "2025-03-04", 1, "10"), Vars{"orderId": "8"}))
		f.store("order,sku,qty,price,date,status\n8,MUG,2,10,2025-03-03 09:30," + status + "\n")
		Equal(t, f.Select("SELECT sum(units) FROM product_metrics"), want)
	}
}

func TestTheLastFileThatIsToldToReplaceCounts(t *testing.T) {
	f := newFixture(t)
	f.req.Overlap = "replace"
	for _, units := range []string{"1", "3", "1", "3"} {
		f.env.Clock.Advance(time.Minute)
		f.store(header + "1,A," + units + ",1,2025-03-03\n")
		Equal(t, f.Select("SELECT sum(units) FROM product_metrics"), units)
	}
}

func TestTooManyRowsUnderOneIDRefuseTheirFile(t *testing.T) {
	f := newFixture(t)
	for id, want := range map[string]string{"7": `order "7" has over the limit of 50000 rows`, "": "over the limit of 50000 identical rows"} {
		s := f.try(header + strings.Repeat(id+",A,1,1,2025-03-03\n", 50_001))
		Equal(t, strings.Contains(s.Files[0].Err.Error(), want), true)
	}
	Equal(t, f.Select("SELECT count(*) FROM books"), "0")
}
