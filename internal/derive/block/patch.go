package block

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// patch is the part of one block's day that must be read again.
type patch struct {
	day calendar.Date
	// keys are the block's products, and marked those to read: all of them if it is whole.
	keys, marked []int32
	whole        bool
	variants     family
}

// slotOf returns the slot that a product's figures go to, or -1 if the patch is not of that one.
func (p *patch) slotOf(key int32) int {
	key = p.variants.countsFor(key)
	if key < p.keys[0] || key > p.keys[len(p.keys)-1] || !p.whole && indexIn(p.marked, key) < 0 {
		return -1
	}
	return int(key - p.keys[0])
}

// sources returns the products whose figures may count for the marked ones.
func (p *patch) sources() []int32 { return append(p.variants.variantsOf(p.marked), p.marked...) }

// begin fills the table with what the patch leaves of the packed day.
func (p *patch) begin(t *Table, stored Packed) {
	t.Reset(len(p.keys))
	if p.whole {
		return
	}
	t.Add(stored, 1)
	for _, key := range p.marked {
		for c := range t {
			t[c][key-p.keys[0]] = 0
		}
	}
}

// read adds the marked products' figures in the whole shop to the table.
func (p *patch) read(ctx context.Context, q *dbgen.Queries, t *Table) error {
	keys, err := p.readNarrow(ctx, q, t)
	if err != nil {
		return err
	}
	if len(keys) > 0 {
		rows, err := q.MetricsOfKeys(ctx, []calendar.Date{p.day}, keys)
		if err != nil {
			return err
		}
		for i := range rows {
			t.addMetrics(&rows[i], p.slotOf)
		}
	}
	return p.readBuyers(ctx, q, t)
}

// readNarrow reads a whole day in its short form, and returns the products that are left to read.
func (p *patch) readNarrow(ctx context.Context, q *dbgen.Queries, t *Table) (left []int32, err error) {
	if !p.whole {
		return p.sources(), nil
	}
	first := p.keys[0]
	rows, err := q.MetricsOfRange(ctx, dbgen.MetricsOfRangeParams{Day: p.day, FirstKey: first, EndKey: first + int32(len(p.keys))})
	left = p.variants.variantsOf(p.keys)
	for i, interest := range rows.Interest {
		row := narrowRow{interest, rows.Sales[i]}
		if key := first + row.slot(); !row.fits() {
			left = append(left, key)
		} else if slot := p.slotOf(key); slot >= 0 {
			row.addTo(t, slot)
		}
	}
	return left, err
}

func (p *patch) readBuyers(ctx context.Context, q *dbgen.Queries, t *Table) error {
	// Only a product with an order line can have a buyer.
	sold := false
	for _, key := range p.marked {
		sold = sold || t[orders][key-p.keys[0]] > 0
	}
	if !sold {
		return nil
	}
	var bought purchases
	err := p.eachPosting(ctx, q, bought.add)
	bought.countBuyers(t[buyers])
	return err
}

// eachPosting visits the day's postings that count for the marked products, with the slot that each goes to.
func (p *patch) eachPosting(ctx context.Context, q *dbgen.Queries, visit func(slot int, posted *posting.Posting)) error {
	return posting.Read(ctx, q, []calendar.Date{p.day}, p.sources(), func(posted *posting.Posting) {
		if slot := p.slotOf(posted.Product); slot >= 0 {
			visit(slot, posted)
		}
	})
}
