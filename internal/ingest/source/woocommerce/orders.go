package woocommerce

import (
	"context"
	"net/url"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

func (w *worker) storeOrders(ctx context.Context, items []gjson.Result) error {
	items, err := w.withFamilies(ctx, items)
	if err != nil {
		return err
	}
	known, err := source.Notes[lineProducts](ctx, w.Turn, source.OrderKind, idsOf(items))
	if err != nil {
		return err
	}
	listed, err := w.listRefunds(ctx, items)
	if err != nil {
		return err
	}
	var translated []*source.OrderUpdate
	var sold []source.Sold
	for _, item := range items {
		id := idOf(item)
		refunds, err := w.refundsOf(ctx, item, listed)
		if err == nil && w.lacksRefund(item, refunds) {
			// The refund may have been deleted since the order was read.
			item, err = w.item(ctx, orders, id)
		}
		if err == nil {
			o, said := w.translateOrder(item, refunds, known[id])
			if err := w.dateVoid(ctx, o, item); err != nil {
				return err
			}
			translated = append(translated, o)
			sold = append(sold, said...)
			continue
		}
		problem, err := w.blame(ctx, orders, err)
		if err == nil {
			err = w.SetAside(ctx, source.OrderKind, id, idText(id), "its refunds cannot be read: "+problem)
		}
		if err != nil {
			return err
		}
	}
	if err := w.Claim(ctx, sold); err != nil {
		return err
	}
	foldSubOrders(items, translated)
	return w.PutOrders(ctx, translated)
}

// dateVoid repairs the times of a void order that are missing or out of range. The ledger would refuse such a state,
// and the order's earlier state would go on counting.
func (w *worker) dateVoid(ctx context.Context, o *source.OrderUpdate, item gjson.Result) (err error) {
	usable := func(name string) bool {
		at, ok := timeOf(item.Get(name))
		return ok && activity.CheckRange(w.Shop, name, at, w.Now()) == nil
	}
	switch {
	case o.Status != ledger.Void:
	case !usable("date_modified_gmt"):
		o.Input, err = w.Deleted(ctx, o.ID)
	case !usable("date_created_gmt"):
		o.PlacedAt = o.UpdatedAt
	}
	return err
}

// refundIDs returns the IDs of an order's refunds, whose lines must be fetched separately. It returns none for a void
// order.
func (w *worker) refundIDs(item gjson.Result) []int64 {
	if w.statusOf(item) == ledger.Void || !item.Get("refunds").IsArray() {
		return nil
	}
	return idsOf(item.Get("refunds").Array())
}

// lacksRefund reports whether the order lists a refund that is not among those that were read.
func (w *worker) lacksRefund(item gjson.Result, refunds []gjson.Result) bool {
	read := idsOf(refunds)
	return slices.ContainsFunc(w.refundIDs(item), func(id int64) bool { return !slices.Contains(read, id) })
}

func (w *worker) refundQuery(more ...string) url.Values {
	return w.query(orders, append(more, "_fields", "id,date_created_gmt,line_items")...)
}

// listRefunds reads the refunds of many orders at once, by their IDs. It is only a saving: WooCommerce
// before 9.0 has no such list, and refundsOf asks for whatever it did not give.
func (w *worker) listRefunds(ctx context.Context, items []gjson.Result) (map[int64]gjson.Result, error) {
	var wanted []int64
	for _, item := range items {
		wanted = append(wanted, w.refundIDs(item)...)
	}
	listed := map[int64]gjson.Result{}
	if len(wanted) < 2 {
		return listed, nil
	}
	for ids := range slices.Chunk(wanted, w.PageSize) {
		p, err := w.api.page(ctx, "/wc/v3/refunds", w.refundQuery("include", idList(ids), "per_page", strconv.Itoa(len(ids))))
		if f := failureOf(err); f != nil && (f.Lasting || crashed(err)) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, refund := range p.items {
			listed[idOf(refund)] = refund
		}
	}
	return listed, nil
}

func (w *worker) refundsOf(ctx context.Context, item gjson.Result, listed map[int64]gjson.Result) (refunds []gjson.Result, err error) {
	for _, id := range w.refundIDs(item) {
		refund, ok := listed[id]
		if !ok {
			return w.api.all(ctx, orders.route+"/"+idText(idOf(item))+"/refunds", w.refundQuery(), maxPage)
		}
		refunds = append(refunds, refund)
	}
	return refunds, nil
}
