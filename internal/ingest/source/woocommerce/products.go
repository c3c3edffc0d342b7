package woocommerce

import (
	"context"
	"net/url"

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
	var translated []*source.Product
	for _, item := range items {
		id := idOf(item)
		if item.Get("type").Str == "variation" {
			continue
		}
		variations, err := w.variationsOf(ctx, item)
		if err == nil {
			translated = append(translated, translateProduct(item, variations, known[id], w.labels, w.Shop.Currency))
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
	return w.PutProducts(ctx, translated)
}

func (w *worker) variationsOf(ctx context.Context, item gjson.Result) ([]gjson.Result, error) {
	if item.Get("status").Str == "trash" || !item.Get("variations.0").Exists() {
		return nil, nil
	}
	return w.api.all(ctx, products.route+"/"+idText(idOf(item))+"/variations",
		url.Values{"_fields": {"id,status,sku,price,stock_status,permalink,image,attributes"}})
}
