package block_test

import (
	"fmt"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestFiguresOnEitherSideOfEveryBitSurviveReading(t *testing.T) {
	env, day := NewPart(t, app.API), calendar.New(2026, 4, 20)
	s := env.Shop("a")
	var values []int64
	for bit := range 46 {
		values = append(values, 1<<bit-1, 1<<bit, -1<<bit)
	}
	// Each product has one figure, and the last of them is in the block's last slot.
	var want block.Table
	want.Reset(block.Size)
	for c, column := range []string{"views", "carts", "likes", "orders", "units", "revenue", "units_shift", "revenue_shift"} {
		first := block.Size - (c+1)*len(values)
		copy(want[c][first:], values)
		s.Exec(fmt.Sprintf(`INSERT INTO product_metrics (day, product_key, %s)
			SELECT '%s', %d + n - 1, v FROM unnest($1::bigint[]) WITH ORDINALITY AS u(v, n)`, column, day, block.Size+first), values)
	}
	stale := block.NewStale()
	stale.Add(day, nil)
	Must(t, env.DB.Snapshot(t.Context(), s.ID, func(tx postgres.Tx) error {
		var got block.Table
		got.Reset(block.Size)
		loader := block.NewLoader(tx.Queries, calendar.Range{First: day, Last: day}, 2*block.Size, stale)
		Must(t, loader.Repack(t.Context(), block.Size+1, 2*block.Size, nil, func(chunk *block.Chunk) error {
			got.Add(chunk.Days[0].Data, 1)
			return nil
		}))
		Equal(t, got, want)
		return nil
	}))
}
