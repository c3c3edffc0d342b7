package ledger

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

var seeds = flag.Uint64("seeds", 3000, "how many histories the fold's property test tries")

// step is an arrival of a report, an undo of the import that an earlier step made, or an erasure.
type step struct {
	report *naive.Report
	undo   *step
	erase  string
}

func arrivals(reports []*naive.Report) (steps []*step) {
	for _, r := range reports {
		steps = append(steps, &step{report: r})
	}
	return steps
}

// play takes a book through the steps. After each it is packed and read back, as a writer would.
func play(t *testing.T, history []*naive.Report, steps []*step) *Book {
	b := &Book{ID: "1001"}
	sent := map[*naive.Report]bool{}
	for i, s := range steps {
		identity := int64(slices.Index(history, s.report) + 1)
		switch {
		case s.erase != "":
			b.erase(s.erase)
		case s.undo != nil:
			b.undo(int64(slices.Index(steps, s.undo) + 1))
		case s.report.Way == "state":
			b.addState(stateOf(s.report))
		case s.report.Way == "file":
			file := &File{Source: s.report.Source, Rows: rowsOf(s.report), Filing: Filing{File: uint64(identity), Import: int64(i + 1), Age: InstantOf(s.report.Age)}}
			b.addFile(file.report(b, file.byBook()[b.ID]))
		case !sent[s.report]:
			// The claim of its ID keeps a repeated event from the book.
			sent[s.report] = true
			e := rowsOf(s.report)[0].Event
			e.Digest = hash(nil, identity)
			b.addEvent(&e)
		}
		var err error
		b, err = unpackBook(b.ID, b.pack())
		if err != nil {
			t.Fatal(err)
		}
	}
	return b
}

func rowsOf(r *naive.Report) (rows []Row) {
	for _, l := range r.Lines {
		row := Row{
			Event: Event{Type: Order, Order: "1001", Product: l.Product, Member: r.Member, Shelf: l.Shelf, At: InstantOf(l.At), Quantity: l.Quantity, Amount: l.Amount},
			Whole: r.Whole, BareDate: l.At.Equal(l.At.Truncate(24 * time.Hour)),
		}
		if l.Refund {
			row.Type = Cancel
		}
		if l.Status != "failed" {
			rows = append(rows, row)
		}
		if part, has := map[string]Part{"cancelled": Reversal, "failed": Failed}[l.Status]; has {
			row.Part = part
			row.Type = Cancel
			row.OrderedAt = row.At
			row.At = max(row.At, InstantOf(l.CancelledAt))
			rows = append(rows, row)
		}
	}
	return rows
}

func stateOf(r *naive.Report) *Report {
	return NewState(
		State{Sender: "api", Status: Status(r.Status), UpdatedAt: InstantOf(r.Age), PlacedAt: InstantOf(r.PlacedAt), CancelledAt: InstantOf(r.CancelledAt), Member: r.Member},
		column(rowsOf(r), func(row Row) Line { return row.line() }))
}

// counted spells all that follows from a book, but for which import is named.
func counted(b *Book) string {
	lines := column(b.entries(time.UTC), func(e Entry) string {
		e.Import = 0
		return fmt.Sprintf("%+v %s", e.stored(), e.Shelf)
	})
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func TestTheFoldHoldsItsInvariants(t *testing.T) {
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(seed, 26))
		history := naive.RandomHistory(random, 1+random.IntN(6))
		steps := arrivals(history)
		if random.IntN(3) == 0 {
			steps = append(steps, &step{erase: "ada"})
		}
		book := play(t, history, steps)
		want := counted(book)
		same := func(what string, steps []*step) {
			t.Helper()
			if got := counted(play(t, history, steps)); got != want {
				t.Fatalf("seed %d: %s gives\n%s\nand not\n%s", seed, what, got, want)
			}
		}
		shuffled := func(steps []*step) []*step {
			steps = slices.Clone(steps)
			random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
			return steps
		}
		for range 3 {
			same("another order of arrival", shuffled(steps))
		}
		same("sending some again", shuffled(slices.Concat(steps, arrivals(history[random.IntN(len(history)):]))))

		// Other files, and repeats of the history's own, are imported at any time and undone at any later time.
		all := append(slices.Clone(history), naive.RandomHistory(random, 4)...)
		withUndos := shuffled(steps)
		for _, r := range all {
			if r.Way == "file" && random.IntN(2) == 0 {
				at := random.IntN(len(withUndos) + 1)
				mistake := &step{report: r}
				withUndos = slices.Insert(withUndos, at, mistake)
				withUndos = slices.Insert(withUndos, at+1+random.IntN(len(withUndos)-at), &step{undo: mistake})
			}
		}
		if got := counted(play(t, all, withUndos)); got != want {
			t.Fatalf("seed %d: undoing imports gives\n%s\nand not\n%s", seed, got, want)
		}

		if len(book.Erased) > 0 && strings.Contains(string(book.pack()), "ada") {
			t.Fatalf("seed %d: a report still names the erased member", seed)
		}
		checkNoMoreGivenBackThanSold(t, seed, book)
		checkShelfSales(t, seed, book, history)
		events := column(book.entries(time.UTC), func(e Entry) naive.Event {
			return naive.Event{Type: string(e.Type), Product: e.Product, At: e.At.Time(), Quantity: e.Quantity, Amount: e.Amount}
		})
		if got, want := naive.Totals(events), naive.Totals(naive.FoldOrders(history)); !maps.Equal(got, want) {
			t.Fatalf("seed %d: the fold gives\n%v\nand the naive model\n%v", seed, got, want)
		}
	}
}

func checkNoMoreGivenBackThanSold(t *testing.T, seed uint64, b *Book) {
	for _, o := range b.Fold(time.UTC) {
		net := map[string]goods{}
		known := map[string]bool{}
		for _, e := range o.Entries {
			if e.Type == Order {
				net[e.Product] = net[e.Product].plus(e.figure().goods)
			} else {
				net[e.Product] = net[e.Product].minus(e.figure().goods)
			}
			known[e.Product] = known[e.Product] || e.Type == Order || o.State != nil
		}
		for product, g := range net {
			if known[product] && (g.quantity < 0 || g.amount < 0) {
				t.Fatalf("seed %d: %s comes to %+v", seed, product, g)
			}
		}
	}
}

func checkShelfSales(t *testing.T, seed uint64, b *Book, history []*naive.Report) {
	got := map[string][3]int64{}
	for _, s := range shelfSales(b.entries(time.UTC)) {
		for _, key := range []string{s.handle + " " + s.day.String(), s.handle + " " + s.product} {
			got[key] = [3]int64{got[key][0] + 1, got[key][1] + s.quantity, got[key][2] + s.amount}
		}
	}
	want := map[string][3]int64{}
	naive.ShelfSales(want, history, "home", "gifts", "nowhere")
	if !maps.Equal(got, want) {
		t.Fatalf("seed %d: the shelves sold\n%v\nand in the naive model\n%v", seed, got, want)
	}
}
