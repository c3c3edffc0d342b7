package block

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// A market's blocks are packed from the postings, on the same marks as the whole shop's.

// marketColumns gives the column of each figure of a posting that a market has.
var marketColumns = [...]struct{ figure, column int }{
	{posting.Orders, orders}, {posting.Units, units}, {posting.Revenue, revenue}, {posting.UnitsShift, UnitsShift}, {posting.RevenueShift, RevenueShift},
}

// loadMarket is Load for one market's orders and cancellations.
func (l *Loader) loadMarket(ctx context.Context, block int32, market string) (*Chunk, error) {
	rows, err := l.q.MarketBlocksRead(ctx, dbgen.MarketBlocksReadParams{Market: market, Block: block, FirstDay: l.days.First, LastDay: l.days.Last})
	if err != nil {
		return nil, err
	}
	keys, days := l.keysOf(block), make(map[calendar.Date]Packed, len(rows))
	for _, row := range rows {
		days[row.Day] = row.Data
		if err := days[row.Day].check(); err != nil && !l.stale.whole[row.Day] {
			return nil, fmt.Errorf("%s: %w", row.Day, err)
		}
	}
	err = l.eachPatch(ctx, keys, func(p *patch) error {
		sales, err := p.readMarkets(ctx, l.q, market)
		days[p.day] = p.packMarket(&l.table, days[p.day], sales[market])
		return err
	})
	return newChunk(keys, days), err
}

// storeMarkets packs the stale days of a block again for each market that has, or had, something on them.
func (l *Loader) storeMarkets(ctx context.Context, block int32, keys []int32) error {
	if len(l.stale.whole)+len(l.stale.some) == 0 {
		return nil
	}
	if l.hasMarkets == nil {
		has, err := l.q.MarketsToPack(ctx)
		if err != nil {
			return err
		}
		l.hasMarkets = &has
	}
	if !*l.hasMarkets {
		return nil
	}
	return l.eachPatch(ctx, keys, func(p *patch) error {
		rows, err := l.q.MarketBlocksOfDay(ctx, p.day, block)
		if err != nil {
			return err
		}
		stored := make(map[string]Packed, len(rows))
		for _, row := range rows {
			stored[row.Market] = row.Data
			if !p.whole && stored[row.Market].check() != nil {
				return fmt.Errorf("%s: %w", p.day, errDamaged)
			}
		}
		sales, err := p.readMarkets(ctx, l.q, "")
		if err != nil {
			return err
		}
		changed := dbgen.MarketBlocksWriteParams{Block: block, Day: p.day}
		markets := slices.AppendSeq(slices.Collect(maps.Keys(stored)), maps.Keys(sales))
		slices.Sort(markets)
		for _, market := range slices.Compact(markets) {
			if packed := p.packMarket(&l.table, stored[market], sales[market]); !slices.Equal(packed, stored[market]) {
				changed.Markets, changed.Data = append(changed.Markets, market), append(changed.Data, packed)
			}
		}
		if len(changed.Markets) == 0 {
			return nil
		}
		return l.q.MarketBlocksWrite(ctx, changed)
	})
}

// marketSale is a posting of a market, and the slot that it goes to.
type marketSale struct {
	slot int
	posting.Posting
}

// readMarkets returns the marked products' sales by market: in the one named, or else in all.
func (p *patch) readMarkets(ctx context.Context, q *dbgen.Queries, market string) (map[string][]marketSale, error) {
	sales := map[string][]marketSale{}
	return sales, p.eachPosting(ctx, q, func(slot int, posted *posting.Posting) {
		if posted.Market != "" && (market == "" || posted.Market == market) {
			sales[posted.Market] = append(sales[posted.Market], marketSale{slot, *posted})
		}
	})
}

// packMarket returns a market's packed day with the patch applied. It uses the table for its work.
func (p *patch) packMarket(t *Table, stored Packed, sales []marketSale) Packed {
	if len(stored) == 0 && len(sales) == 0 {
		return Packed{}
	}
	p.begin(t, stored)
	var bought purchases
	for i := range sales {
		s := &sales[i]
		for _, c := range marketColumns {
			t[c.column][s.slot] += s.Figures[c.figure]
		}
		bought.add(s.slot, &s.Posting)
	}
	bought.countBuyers(t[buyers])
	return t.Pack()
}
