package block

import (
	"context"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// A market's blocks are packed from the ledger, on the same marks as the whole shop's.

// marketColumns are those that the query MarketSales fills, in its order.
var marketColumns = [...]int{orders, units, revenue, UnitsShift, RevenueShift}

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

// storeMarkets packs the stale days of a block again for each of the shop's markets.
func (l *Loader) storeMarkets(ctx context.Context, block int32, keys []int32) error {
	if len(l.stale.whole)+len(l.stale.some) == 0 {
		return nil
	}
	if l.markets == nil {
		names, err := l.q.MarketList(ctx)
		if err != nil {
			return err
		}
		l.markets = append([]string{}, names...)
	}
	if len(l.markets) == 0 {
		return nil
	}
	return l.eachPatch(ctx, keys, func(p *patch) error {
		rows, err := l.q.MarketBlocksOfDay(ctx, p.day, block)
		if err != nil {
			return err
		}
		stored := make(map[string]Packed, len(rows))
		for _, row := range rows {
			if stored[row.Market] = row.Data; !p.whole && stored[row.Market].check() != nil {
				return fmt.Errorf("%s: %w", p.day, errDamaged)
			}
		}
		sales, err := p.readMarkets(ctx, l.q, "")
		if err != nil {
			return err
		}
		changed := dbgen.MarketBlocksWriteParams{Block: block, Day: p.day}
		for _, market := range l.markets {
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

// readMarkets returns the marked products' sales by market: in the one named, or else in all.
func (p *patch) readMarkets(ctx context.Context, q *dbgen.Queries, market string) (map[string]dbgen.MarketSalesRow, error) {
	args := dbgen.MarketSalesParams{Day: p.day, Market: market}
	args.FirstKeys, args.EndKeys = keyRanges(p.sources())
	rows, err := q.MarketSales(ctx, args)
	sales := make(map[string]dbgen.MarketSalesRow, len(rows))
	for _, row := range rows {
		sales[row.Market] = row
	}
	return sales, err
}

// packMarket returns a market's packed day with the patch applied. It uses the table for its work.
func (p *patch) packMarket(t *Table, stored Packed, sales dbgen.MarketSalesRow) Packed {
	if len(stored) == 0 && len(sales.ProductKeys) == 0 {
		return Packed{}
	}
	p.begin(t, stored)
	for i, key := range sales.ProductKeys {
		if slot := p.slotOf(key); slot >= 0 {
			for n, c := range marketColumns {
				t[c][slot] += sales.Figures[n*len(sales.ProductKeys)+i]
			}
		}
	}
	Purchases{sales.ProductKeys, sales.Buyers, sales.Quantities}.CountBuyers(t[buyers], p.slotOf)
	return t.Pack()
}
