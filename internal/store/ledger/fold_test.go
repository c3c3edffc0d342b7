package ledger

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func at(t testing.TB, text string) Instant {
	parsed, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return InstantOf(parsed)
}

func TestWhichTimesAreAlike(t *testing.T) {
	london, err := time.LoadLocation("Europe/London")
	if err != nil {
		t.Fatal(err)
	}
	for other, want := range map[string]bool{
		"2025-03-29T09:30:27Z": true, "2025-03-29T09:30:00Z": true, "2025-03-29T04:00:27Z": true, "2025-03-28T09:45:00Z": true,
		"2025-03-29T09:31:27Z": false, "2025-03-29T09:45:10Z": false, "2025-03-28T09:30:27Z": false,
		// Summer time has begun, so this is the same time of the next day, after 23 hours.
		"2025-03-30T09:30:27+01:00": false,
	} {
		if got := alike(stamp{at: at(t, "2025-03-29T09:30:27Z")}, stamp{at: at(t, other)}, london); got != want {
			t.Errorf("%s: alike is %v", other, got)
		}
	}
	date := stamp{at: at(t, "2025-03-30T00:00:00Z"), bareDate: true}
	if !alike(date, stamp{at: at(t, "2025-03-30T23:41:05+01:00")}, london) || alike(date, stamp{at: at(t, "2025-03-31T00:00:00+01:00"), bareDate: true}, london) {
		t.Error("a bare date must be alike to the times of its day, and not to the next date")
	}
}

func TestStatesOfOneID(t *testing.T) {
	type sent struct {
		sender          string
		number          int64
		placed, updated string
		quantity        int64
	}
	for name, c := range map[string]struct {
		states []sent
		want   string
	}{
		"two senders tell of one order":      {[]sent{{"api", 0, "03-03", "03-05", 1}, {"store", 7, "03-03", "03-04", 2}}, "[1]"},
		"a sender moves its order's date":    {[]sent{{"store", 7, "01-03", "03-04", 1}, {"store", 7, "03-03", "03-05", 2}}, "[2]"},
		"a former store had the ID":          {[]sent{{"former", 7, "01-03", "01-04", 1}, {"store", 7, "03-03", "03-05", 2}}, "[1 2]"},
		"a store gives two orders that name": {[]sent{{"store", 7, "03-03", "03-04", 1}, {"store", 8, "03-03", "03-05", 2}}, "[1 2]"},
	} {
		for range 2 {
			b := &Book{ID: "1001"}
			for _, s := range c.states {
				state := State{Sender: s.sender, Number: s.number, Status: Placed, PlacedAt: at(t, "2025-"+s.placed+"T12:00:00Z"), UpdatedAt: at(t, "2025-"+s.updated+"T12:00:00Z")}
				b.addState(NewState(state, []Line{{Type: Order, Product: "A", Quantity: s.quantity}}))
			}
			if got := fmt.Sprint(column(b.entries(time.UTC), func(e Entry) int64 { return e.Quantity })); got != c.want {
				t.Errorf("%s: got %s", name, got)
			}
			slices.Reverse(c.states)
		}
	}
}

func TestDamagedValuesAreRefused(t *testing.T) {
	rows := []Row{
		{Event: Event{Digest: Digest{1}, Type: View, Product: "é", At: 1 << 50, Day: 20000}},
		{Part: Unsold, Identified: true, Whole: true, BareDate: true, Withdraws: Digest{2}, Former: Digest{3}, FormerOrder: "'1", Event: Event{
			Type: Cancel, Product: "A", Member: "ada", Order: "#1", Market: "de", At: 9, Day: 8, OrderedAt: 7, OrderedDay: 6, Quantity: 5, Amount: 1e14,
		}},
	}
	packed := rows[1].Pack(nil)
	if got, err := Unpack(nil, append(rows[0].Pack(nil), packed...)); err != nil || !slices.Equal(got, rows) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for size := 1; size < len(packed); size++ {
		if _, err := Unpack(nil, packed[:size]); err == nil {
			t.Errorf("the first %d bytes passed for a row", size)
		}
	}
	book := (&Book{Reports: []*Report{{Origin: FromFile, Filings: []Filing{{File: 1}}, Lines: []Line{rows[1].line()}}}}).pack()
	for size := 2; size < len(book); size++ {
		if _, err := unpackBook("1", book[:size]); err == nil {
			t.Errorf("the first %d bytes passed for a book", size)
		}
	}
}

// BenchmarkALargeOrder edits an order and undoes that. The time for each line must not grow with their number.
func BenchmarkALargeOrder(b *testing.B) {
	for _, size := range []int{1000, 8000, 64000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			file := func(importID, quantity int64) *File {
				f := &File{Filing: Filing{File: uint64(importID), Import: importID, Age: day}}
				for i := range size {
					sale := Event{Type: Order, Order: "1", Product: fmt.Sprint(i), At: day, Quantity: quantity}
					refund := Event{Type: Cancel, Order: "1", Product: sale.Product, At: 2 * day, Quantity: 1}
					f.Rows = append(f.Rows, Row{Event: sale}, Row{Event: refund})
				}
				return f
			}
			book := &Book{ID: "1"}
			first, edit := file(1, 3), file(2, 2)
			book.addFile(first.report(book, first.byBook()["1"]))
			for b.Loop() {
				book.addFile(edit.report(book, edit.byBook()["1"]))
				edited := book.entries(time.UTC)
				book.undo(2)
				gains(edited, book.entries(time.UTC))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/line")
		})
	}
}
