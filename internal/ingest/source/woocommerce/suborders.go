package woocommerce

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/order"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// splitTime is how soon after an order its sub-orders are made. A renewal names its parent too, but comes a day or more later.
const splitTime = 12 * time.Hour

// parentOf returns the ID of an order's parent, or 0.
func parentOf(item gjson.Result) int64 {
	if parent := item.Get("parent_id").Int(); parent > 0 && parent != idOf(item) {
		return parent
	}
	return 0
}

// withFamilies adds to the orders their parents, and the children of all those. A store with no sub-orders is asked nothing.
func (w *worker) withFamilies(ctx context.Context, items []gjson.Result) ([]gjson.Result, error) {
	parents, err := w.WithChildren(ctx, idsOf(items))
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		if parent := parentOf(item); parent > 0 && !slices.Contains(parents, parent) {
			parents = append(parents, parent)
		}
	}
	if len(parents) == 0 {
		return items, nil
	}
	items = slices.Clone(items)
	lacking := func() []int64 {
		had := idsOf(items)
		return slices.DeleteFunc(slices.Clone(parents), func(id int64) bool { return slices.Contains(had, id) })
	}
	for _, filter := range []struct {
		name, status string
		ids          []int64
	}{{"parent", "any", parents}, {"parent", "trash", parents}, {"include", "any", lacking()}} {
		if len(filter.ids) == 0 {
			continue
		}
		// If one of them crashes the store, the others count without it. The walk through all orders sets it aside.
		more, err := w.api.all(ctx, orders.route, w.query(orders, filter.name, idList(filter.ids), "status", filter.status), w.PageSize)
		if err != nil && !crashed(err) {
			return nil, err
		}
		items = append(items, more...)
	}
	// A parent in the trash is in no such list.
	for _, id := range lacking() {
		parent, err := w.item(ctx, orders, id)
		if err == nil {
			items = append(items, parent)
		} else if !isGone(err, orders.goneCode) && !crashed(err) {
			return nil, err
		}
	}
	return distinct(items), nil
}

// foldSubOrders makes each order that a marketplace has split count once. The parent counts, as the one basket that was
// bought, and its sub-orders are void. What a vendor refunds, cancels or never sells comes off the parent.
func foldSubOrders(items []gjson.Result, translated []*source.OrderUpdate) {
	itemOf := make(map[int64]gjson.Result, len(items))
	for _, item := range items {
		itemOf[idOf(item)] = item
	}
	byNumber := make(map[int64]*source.OrderUpdate, len(translated))
	for _, o := range translated {
		byNumber[o.Number] = o
	}
	children := slices.SortedFunc(slices.Values(translated), func(a, b *source.OrderUpdate) int { return cmp.Compare(a.Number, b.Number) })
	for _, child := range children {
		parentItem, read := itemOf[child.Parent]
		if !read || child.ID == "" || child.Problem != "" || !isSubOrder(itemOf[child.Number], parentItem) {
			continue
		}
		parent := byNumber[child.Parent]
		if parent != nil && parent.StoreStatus == "pending" && parent.Status == ledger.Void {
			// A vendor may complete their part while the whole is still unpaid.
			continue
		}
		if parent != nil && parent.Problem == "" {
			inherit(parent, child, itemOf[child.Number])
		}
		child.Status = ledger.Void
		child.Lines = nil
		child.Refunds = nil
		child.LeftOut = 0
	}
}

// isSubOrder reports whether a child only repeats lines of its parent. An upsell or a renewal is a sale of its own.
func isSubOrder(child, parent gjson.Result) bool {
	if child.Get("created_via").Str == "dokan" {
		return true
	}
	created, _ := timeOf(child.Get("date_created_gmt"))
	parentCreated, _ := timeOf(parent.Get("date_created_gmt"))
	bought := map[int64]bool{}
	for _, line := range parent.Get("line_items").Array() {
		bought[productOf(line)] = true
	}
	addsProduct := slices.ContainsFunc(child.Get("line_items").Array(), func(line gjson.Result) bool { return !bought[productOf(line)] })
	return !addsProduct && created.Sub(parentCreated) < splitTime
}

// inherit gives a parent what has been taken back on its sub-order. The ledger lets no product give back more than it sold.
func inherit(parent, child *source.OrderUpdate, childItem gjson.Result) {
	// Times are in whole seconds and UTC, so their texts sort as they do.
	parent.UpdatedAt = max(parent.UpdatedAt, child.UpdatedAt)
	if parent.Status == ledger.Void {
		return
	}
	// Some marketplaces repeat a vendor's refund on the parent.
	repeated := map[order.Line]int{}
	for _, refund := range parent.Refunds {
		for _, l := range refund.Lines {
			repeated[*l]++
		}
	}
	for _, refund := range child.Refunds {
		own := &order.Refund{RefundedAt: max(refund.RefundedAt, parent.PlacedAt)}
		for _, l := range refund.Lines {
			if repeated[*l] > 0 {
				repeated[*l]--
			} else {
				own.Lines = append(own.Lines, l)
			}
		}
		parent.Refunds = append(parent.Refunds, own)
	}
	if child.Status == ledger.Placed {
		return
	}
	rest := &order.Refund{RefundedAt: max(*cmp.Or(child.CancelledAt, &parent.PlacedAt), parent.PlacedAt)}
	// A sub-order that is no sale, such as one that failed or is in the trash, was translated with no lines.
	t := &translation{OrderUpdate: &source.OrderUpdate{}, products: lineProducts{}}
	known, _ := child.Notes.(lineProducts)
	for _, line := range childItem.Get("line_items").Array() {
		t.addLine(line, known[idOf(line)])
	}
	rest.Lines = t.Lines
	parent.Refunds = append(parent.Refunds, rest)
}
