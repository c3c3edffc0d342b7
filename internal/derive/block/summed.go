package block

import (
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
)

// LoadSummed is Load for a run, which needs only the sum of each of the stretches. With store, it
// writes back the days that it packed again, and leaves the block with just these sums.
//
// A stored sum always equals the stored days: they change only here, when they are stale, and a
// sum with a stale day is neither used nor kept.
func (l *Loader) LoadSummed(ctx context.Context, block int32, stretches []calendar.Range, store bool) (*Chunk, error) {
	stored, err := l.q.SumsRead(ctx, block)
	if err != nil {
		return nil, err
	}
	sums, summedDays := map[calendar.Date]Packed{}, []calendar.Date{}
	var outdated []calendar.Date
	for _, row := range stored {
		stretch, sum := calendar.Range{First: row.FirstDay, Last: row.LastDay}, Packed(row.Data)
		if slices.Contains(stretches, stretch) && !l.stale.touches(stretch) && (len(sum) == 0 || sum.check() == nil) {
			sums[stretch.First], summedDays = sum, slices.AppendSeq(summedDays, stretch.All())
		} else {
			outdated = append(outdated, stretch.First)
		}
	}

	keys := l.keysOf(block)
	days, repacked, err := l.read(ctx, block, keys, summedDays)
	if err != nil {
		return nil, err
	}
	added := dbgen.SumsInsertParams{Block: block}
	for _, stretch := range stretches {
		if _, known := sums[stretch.First]; known {
			continue
		}
		l.table.Reset(len(keys))
		for day := range stretch.All() {
			l.table.Add(days[day], 1)
			delete(days, day)
		}
		sums[stretch.First] = l.table.Pack()
		added.FirstDays, added.LastDays = append(added.FirstDays, stretch.First), append(added.LastDays, stretch.Last)
		added.Data = append(added.Data, sums[stretch.First])
	}
	maps.Copy(days, sums)
	maps.DeleteFunc(days, func(_ calendar.Date, data Packed) bool { return len(data) == 0 })
	if !store {
		return newChunk(keys, days), nil
	}
	if err := l.store(ctx, repacked, outdated, added); err != nil {
		return nil, err
	}
	return newChunk(keys, days), l.storeMarkets(ctx, block, keys)
}

func (l *Loader) store(ctx context.Context, repacked dbgen.BlocksWriteParams, outdated []calendar.Date, added dbgen.SumsInsertParams) (err error) {
	if len(repacked.Days) > 0 {
		err = l.q.BlocksWrite(ctx, repacked)
	}
	if err == nil && len(outdated) > 0 {
		err = l.q.SumsDelete(ctx, added.Block, outdated)
	}
	if err == nil && len(added.Data) > 0 {
		err = l.q.SumsInsert(ctx, added)
	}
	return err
}
