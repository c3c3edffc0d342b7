package ledger

import (
	"context"
	"slices"
)

// A market is no part of a row's key. So a file that comes again, now read with its markets, gives
// them to the entries that have none. It never changes one, since no undo could change it back.

// shareMarket gives the rows of one order that name no market that of the first which does. A
// spreadsheet may have sorted them away from it.
func shareMarket(rows []*Row) {
	first := slices.IndexFunc(rows, func(r *Row) bool { return r.Market != "" })
	for _, r := range rows {
		if first >= 0 && r.Market == "" {
			r.Market = rows[first].Market
		}
	}
}

// marketsOf returns the markets that rows name, by the rows' keys.
func marketsOf(rows []*Row) map[Key]string {
	markets := map[Key]string{}
	for _, r := range rows {
		if r.Market != "" {
			markets[r.Key] = r.Market
		}
	}
	return markets
}

// fillMarkets takes the markets of an order's rows, which must have their keys.
func (b *Book) fillMarkets(f *filing, rows []*Row) {
	if len(b.Aside) == 0 && !slices.ContainsFunc(b.Entries, func(e Entry) bool { return e.Market == "" && rows[0].Market != "" }) {
		return
	}
	markets := marketsOf(rows)
	for i := range b.Entries {
		if e := &b.Entries[i]; e.Market == "" && markets[e.Key] != "" {
			e.Market = markets[e.Key]
			f.Markets++
		}
	}
	for i := range b.Aside {
		if a := &b.Aside[i]; a.Market == "" && markets[a.Key] != "" {
			a.Market, b.noted = markets[a.Key], true
		}
	}
}

// fillLooseMarkets is fillMarkets for rows that are part of no order. It returns the stored entries
// that get a market, as they were and as they are to be.
func (w *Writer) fillLooseMarkets(ctx context.Context, rows []*Row, out *Outcome) (before, after []Entry, err error) {
	markets := marketsOf(rows)
	if len(markets) == 0 {
		return nil, nil, nil
	}
	keys := make([]Entry, 0, len(markets))
	for key := range markets {
		keys = append(keys, Entry{Key: key})
	}
	digests, repeats := keyColumns(keys)
	stored, err := w.tx.LedgerWithoutMarket(ctx, digests, repeats)
	for _, row := range stored {
		e := entryOf(row)
		before = append(before, e)
		e.Market = markets[e.Key]
		after = append(after, e)
	}
	out.Markets += int64(len(after))
	return before, after, err
}
