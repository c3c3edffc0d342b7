package app

import (
	"context"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/app/demo"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// PrepareDemo returns the sample shop, with its lists and statistics. The sample events must reach up to today, so a
// sample shop that was made on an earlier day is deleted and made again.
func (a *App) PrepareDemo(ctx context.Context, actor string) (*shop.Shop, error) {
	sh, err := a.Shops.BySlug(ctx, demo.Spec.Slug)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return nil, err
	}
	if err == nil {
		if !sh.Sample {
			return nil, fmt.Errorf("shop %s is not sample data; to leave it alone, give the demo another SHELFRANK_DATA_DIR or database", sh.Slug)
		}
		if extent, err := a.Activity.Extent(ctx, sh); err != nil {
			return nil, err
		} else if extent != nil && extent.Last >= sh.Day(a.Now()) {
			return sh, a.AfterImport(ctx, sh)
		}
		if err := a.DeleteShop(ctx, sh); err != nil {
			return nil, err
		}
	}
	sh, err = a.Shops.Create(ctx, actor, demo.Spec)
	if err != nil {
		return nil, err
	}
	services := demo.Services{Catalog: a.Catalog, Images: a.Images, Activity: a.Activity, Shelving: a.Shelving, Tracking: a.Tracking}
	sh, err = demo.Fill(ctx, sh, services, actor, a.Now())
	if err != nil {
		return nil, err
	}
	return sh, a.AfterImport(ctx, sh)
}
