package shelf

import (
	"context"
	"encoding/json"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// standard returns the shelves that the WordPress plugin offers every shop, under the same handles and titles.
// Best sellers would make the other two titles untrue, so those are not filled.
func standard() []*Definition {
	return []*Definition{
		{Handle: "best-sellers", Title: "Best sellers", List: ranking.BestSellers, Days: 30, Size: 8, Filter: &Filter{}, Fill: true},
		{Handle: "trending", Title: "Trending now", List: ranking.Trending, Days: 7, Size: 8, Filter: &Filter{}},
		{Handle: "bought-together", Title: "Often bought together", List: ranking.Together, Days: 7, Size: 4, Filter: &Filter{}},
	}
}

// Furnish saves the standard shelves, if the shop has no shelves.
func Furnish(ctx context.Context, tx postgres.Tx, actor string) error {
	if err := tx.Lock(ctx, postgres.ShelvesLock); err != nil {
		return err
	}
	count, err := tx.ShelfCount(ctx)
	if err != nil || count > 0 {
		return err
	}
	for _, d := range standard() {
		spec, err := json.Marshal(d)
		if err != nil {
			return err
		}
		if _, err := tx.ShelfWrite(ctx, d.Handle, spec); err != nil {
			return err
		}
		if err := audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "shelfUpsert", TargetID: d.Handle, Detail: d}); err != nil {
			return err
		}
	}
	return nil
}
