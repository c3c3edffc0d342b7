package block

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// patch is a part of one day that must be read again: all of one block, or a few products of several.
type patch struct {
	day    calendar.Date
	blocks []int32
	// keys are the products to read, sorted.
	keys     []int32
	whole    bool
	variants family

	// bought and inMarkets are what readPostings found.
	bought    purchases
	inMarkets []marketSale
}

// rowOf returns the index in keys of the product that a product's figures count for, or -1.
func (p *patch) rowOf(key int32) int {
	key = p.variants.countsFor(key)
	if !p.whole {
		return indexIn(p.keys, key)
	}
	if key < p.keys[0] || key > p.keys[len(p.keys)-1] {
		return -1
	}
	return int(key - p.keys[0])
}

// sources returns the products whose figures may count for the patch's.
func (p *patch) sources() []int32 { return append(p.variants.variantsOf(p.keys), p.keys...) }

// apply returns a block's packed day with the patch's products' figures replaced by the fresh ones.
func (p *patch) apply(m *mender, block int32, stored Packed, fresh *figures) Packed {
	if p.whole {
		return m.mend(block, nil, nil, fresh)
	}
	return m.mend(block, stored, p.keys, fresh)
}

// readPostings reads who bought the patch's products, and in which markets.
func (p *patch) readPostings(ctx context.Context, q *dbgen.Queries) error {
	p.bought = p.bought[:0]
	p.inMarkets = p.inMarkets[:0]
	return posting.Read(ctx, q, []calendar.Date{p.day}, p.sources(), func(posted *posting.Posting) {
		row := p.rowOf(posted.Product)
		p.bought.add(row, posted)
		if row >= 0 && posted.Market != "" {
			p.inMarkets = append(p.inMarkets, marketSale{row, *posted})
		}
	})
}

// readShop reads the patch's products' figures in the whole shop. The postings must have been read.
func (p *patch) readShop(ctx context.Context, q *dbgen.Queries, into *figures) error {
	into.reset(p.keys)
	p.bought.countBuyers(into.Table[buyers])
	keys, err := p.readNarrow(ctx, q, &into.Table)
	if err != nil || len(keys) == 0 {
		return err
	}
	rows, err := q.MetricsOfKeys(ctx, []calendar.Date{p.day}, keys)
	for i := range rows {
		into.addMetrics(&rows[i], p.rowOf)
	}
	return err
}

// readNarrow reads a whole block's day in its short form, and returns the products that are left to read.
func (p *patch) readNarrow(ctx context.Context, q *dbgen.Queries, t *Table) (left []int32, err error) {
	if !p.whole {
		return p.sources(), nil
	}
	first := p.keys[0]
	rows, err := q.MetricsOfRange(ctx, dbgen.MetricsOfRangeParams{Day: p.day, FirstKey: first, EndKey: first + int32(len(p.keys))})
	left = p.variants.variantsOf(p.keys)
	for i, interest := range rows.Interest {
		narrow := narrowRow{interest, rows.Sales[i]}
		if key := first + narrow.slot(); !narrow.fits() {
			left = append(left, key)
		} else if row := p.rowOf(key); row >= 0 {
			narrow.addTo(t, row)
		}
	}
	return left, err
}
