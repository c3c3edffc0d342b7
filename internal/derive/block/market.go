package block

import (
	"cmp"
	"context"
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

// marketSale is a posting of a market, and the row of its patch that it counts for.
type marketSale struct {
	row int
	posting.Posting
}

// loadMarket is loadShop for one market's orders and cancellations.
func (l *Loader) loadMarket(ctx context.Context, blocks []int32, market string) (batch, error) {
	rows, err := l.q.MarketBlocksRead(ctx, dbgen.MarketBlocksReadParams{Market: market, Blocks: blocks, FirstDay: l.days.First, LastDay: l.days.Last})
	if err != nil {
		return nil, err
	}
	b := newBatch(blocks)
	for _, row := range rows {
		b[row.Block][row.Day] = row.Data
		if err := l.check(row.Day, row.Data); err != nil {
			return nil, err
		}
	}
	return b, l.eachPatch(ctx, blocks, func(p *patch) error {
		p.sumSales(p.salesByMarket()[market], &l.fresh)
		for _, block := range p.blocks {
			b[block][p.day] = p.apply(&l.mender, block, b[block][p.day], &l.fresh)
		}
		return nil
	})
}

// marketDays holds the stored days that are stale in a batch: by date, then by market, then by block.
type marketDays map[calendar.Date]map[string]map[int32]Packed

func (l *Loader) readStaleMarkets(ctx context.Context, blocks []int32) (marketDays, error) {
	stored := marketDays{}
	days := l.stale.Days()
	if len(days) == 0 {
		return stored, nil
	}
	for _, day := range days {
		stored[day] = map[string]map[int32]Packed{}
	}
	rows, err := l.q.MarketBlocksOfDays(ctx, dbgen.MarketBlocksOfDaysParams{Days: days, FirstBlock: blocks[0], LastBlock: blocks[len(blocks)-1]})
	for _, row := range rows {
		if err := l.check(row.Day, row.Data); err != nil {
			return nil, err
		}
		if stored[row.Day][row.Market] == nil {
			stored[row.Day][row.Market] = map[int32]Packed{}
		}
		stored[row.Day][row.Market][row.Block] = row.Data
	}
	return stored, err
}

// repackMarkets applies a patch to each market that has, or had, something on its day. It adds what came out different to changed.
func (l *Loader) repackMarkets(p *patch, stored map[string]map[int32]Packed, changed *dbgen.MarketBlocksWriteParams) {
	sales := p.salesByMarket()
	for market := range stored {
		if _, sold := sales[market]; !sold {
			sales[market] = nil
		}
	}
	for market := range sales {
		p.sumSales(sales[market], &l.fresh)
		for _, block := range p.blocks {
			packed := p.apply(&l.mender, block, stored[market][block], &l.fresh)
			if !slices.Equal(packed, stored[market][block]) {
				changed.Markets = append(changed.Markets, market)
				changed.Blocks = append(changed.Blocks, block)
				changed.Days = append(changed.Days, p.day)
				changed.Data = append(changed.Data, packed)
			}
		}
	}
}

func (p *patch) salesByMarket() map[string][]*marketSale {
	sales := map[string][]*marketSale{}
	for i := range p.inMarkets {
		sale := &p.inMarkets[i]
		sales[sale.Market] = append(sales[sale.Market], sale)
	}
	return sales
}

// sumSales sets into to the figures of the products that one market's sales name.
func (p *patch) sumSales(sales []*marketSale, into *figures) {
	slices.SortFunc(sales, func(a, b *marketSale) int { return cmp.Compare(a.row, b.row) })
	keys := make([]int32, len(sales))
	for i, sale := range sales {
		keys[i] = p.keys[sale.row]
	}
	into.reset(slices.Compact(keys))
	var bought purchases
	row := 0
	for _, sale := range sales {
		if into.keys[row] != p.keys[sale.row] {
			row++
		}
		for _, c := range marketColumns {
			into.Table[c.column][row] += sale.Figures[c.figure]
		}
		bought.add(row, &sale.Posting)
	}
	bought.countBuyers(into.Table[buyers])
}
