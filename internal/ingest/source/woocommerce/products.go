package woocommerce

import (
	"context"
	"net/url"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

// productNotes has every variation that the product has ever been seen with.
type productNotes struct {
	Variations []int64 `json:"variations,omitempty"`
}

func (w *worker) storeProducts(ctx context.Context, items []gjson.Result) error {
	known, err := source.Notes[productNotes](ctx, w.Turn, source.ProductKind, idsOf(items))
	if err != nil {
		return err
	}
	if err := w.readCategories(ctx, items); err != nil {
		return err
	}
	if err := w.identifyBrands(ctx, items); err != nil {
		return err
	}
	var readable []gjson.Result
	variations := map[int64][]gjson.Result{}
	for _, item := range items {
		id := idOf(item)
		if item.Get("type").Str == "variation" {
			continue
		}
		variations[id], err = w.variationsOf(ctx, item)
		if err == nil {
			readable = append(readable, item)
			continue
		}
		problem, err := w.blame(ctx, products, err)
		if err == nil {
			err = w.SetAside(ctx, source.ProductKind, id, idText(id), "its variations cannot be read: "+problem)
		}
		if err != nil {
			return err
		}
	}
	shown, err := w.readShown(ctx, readable, variations)
	if err != nil {
		return err
	}
	var translated []*source.Product
	for _, item := range readable {
		id := idOf(item)
		translated = append(translated, translateProduct(item, variations[id], shown, known[id], w.labels, w.Shop.Currency))
		if item.Get("status").Str == "future" && !slices.Contains(w.Scheduled, id) {
			w.Scheduled = append(w.Scheduled, id)
		}
	}
	return w.PutProducts(ctx, translated)
}

// pollScheduled reads the products that are no longer scheduled. Publishing one on schedule leaves its modified time as
// it is, so no poll for changes finds it.
func (w *worker) pollScheduled(ctx context.Context) error {
	if len(w.Scheduled) == 0 {
		return nil
	}
	waiting, err := w.api.all(ctx, products.route, url.Values{"status": {"future"}, "_fields": {"id"}}, maxPage)
	if err != nil {
		return err
	}
	still := idsOf(waiting)
	left := slices.DeleteFunc(slices.Clone(w.Scheduled), func(id int64) bool { return slices.Contains(still, id) })
	w.Scheduled = still
	for ids := range slices.Chunk(left, maxPage) {
		if err := w.fetch(ctx, products, ids); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) variationsOf(ctx context.Context, item gjson.Result) ([]gjson.Result, error) {
	if item.Get("status").Str == "trash" || !item.Get("variations.0").Exists() {
		return nil, nil
	}
	return w.api.all(ctx, products.route+"/"+idText(idOf(item))+"/variations",
		url.Values{"_fields": {"id,status,sku,price,stock_status,permalink,image,attributes"}}, maxPage)
}
