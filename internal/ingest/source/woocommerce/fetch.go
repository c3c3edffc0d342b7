package woocommerce

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

func (w *worker) store(ctx context.Context, r resource, items []gjson.Result) error {
	if len(items) == 0 {
		return nil
	}
	if r.kind == source.OrderKind {
		return w.storeOrders(ctx, items)
	}
	return w.storeProducts(ctx, items)
}

// fetch stores what the store now says of up to maxPage different IDs: together if it lists them, and otherwise one by one.
func (w *worker) fetch(ctx context.Context, r resource, ids []int64) error {
	rest := slices.Clone(ids)
	if len(ids) > 1 {
		var p *page
		var err error
		if len(ids) <= w.PageSize {
			p, err = w.api.page(ctx, r.route, w.query(r, "include", idList(ids), "per_page", strconv.Itoa(len(ids))))
		}
		// The IDs do not fit in a page, or the request crashed the store. Each half is fetched on its own, which
		// narrows a crash down to the one broken item and lets the others through.
		if half := len(ids) / 2; p == nil && (err == nil || crashed(err)) {
			if err := w.fetch(ctx, r, ids[:half]); err != nil {
				return err
			}
			return w.fetch(ctx, r, ids[half:])
		} else if err != nil {
			return err
		}
		if err := w.store(ctx, r, distinct(p.items)); err != nil {
			return err
		}
		listed := idsOf(p.items)
		rest = slices.DeleteFunc(rest, func(id int64) bool { return slices.Contains(listed, id) })
	}
	for _, id := range rest {
		if err := w.fetchOne(ctx, r, id); err != nil {
			return err
		}
	}
	return nil
}

// distinct drops all but the first item of each ID.
func distinct(items []gjson.Result) []gjson.Result {
	seen := map[int64]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item gjson.Result) (again bool) {
		id := idOf(item)
		again = seen[id]
		seen[id] = true
		return again
	})
}

// item reads an order or a product by its ID. more holds extra query parameters, as names and values in turn.
func (w *worker) item(ctx context.Context, r resource, id int64, more ...string) (gjson.Result, error) {
	answer, err := w.api.get(ctx, r.route+"/"+idText(id), w.query(r, more...))
	if err != nil {
		return gjson.Result{}, err
	}
	if idOf(answer.Result) != id {
		return gjson.Result{}, passing("the store answered with something else when asked for %s/%d. A cache or a plugin may be changing its answers", r.route, id)
	}
	return answer.Result, nil
}

// fetchOne reads and stores one order or product. Nothing else deletes one, and this does so only on a 404 with
// WooCommerce's own "invalid ID" code, not on that of a proxy or a cache.
func (w *worker) fetchOne(ctx context.Context, r resource, id int64) error {
	return w.fetchOr(ctx, r, id, func() error { return w.remove(ctx, r, id) })
}

// fetchOr is fetchOne for a caller that decides what becomes of one that is gone.
func (w *worker) fetchOr(ctx context.Context, r resource, id int64, ifGone func() error) error {
	item, err := w.item(ctx, r, id)
	if r.kind == source.OrderKind && crashed(err) {
		// A void order does not need the lines that may have crashed the store.
		if bare, failed := w.item(ctx, r, id, "_fields", voidFields); failed == nil && w.statusOf(bare) == ledger.Void {
			item = bare
			err = nil
		}
	}
	switch {
	case isGone(err, r.goneCode):
		return ifGone()
	case err != nil:
		problem, err := w.blame(ctx, r, err)
		if err != nil {
			return err
		}
		return w.SetAside(ctx, r.kind, id, idText(id), problem)
	}
	if parent := item.Get("parent_id").Int(); r.kind == source.ProductKind && item.Get("type").Str == "variation" {
		// Variations are read with their parent. One that is its own parent has none.
		if parent > 0 && parent != id {
			return w.fetchParent(ctx, parent)
		}
		return nil
	}
	return w.store(ctx, r, []gjson.Result{item})
}

func (w *worker) fetchParent(ctx context.Context, id int64) error {
	p, err := w.api.page(ctx, products.route, w.query(products, "include", idText(id)))
	if err != nil {
		return err
	}
	return w.store(ctx, products, distinct(p.items))
}

func isGone(err error, code string) bool {
	f := failureOf(err)
	return f != nil && f.status == http.StatusNotFound && f.code == code
}

func (w *worker) remove(ctx context.Context, r resource, id int64) error {
	if r.kind == source.ProductKind {
		return w.PutProducts(ctx, []*source.Product{{Number: id, Gone: true}})
	}
	void, err := w.Deleted(ctx, idText(id))
	if err != nil {
		return err
	}
	return w.PutOrders(ctx, []*source.OrderUpdate{{Number: id, Input: void}})
}

// blame decides whether a failed request is the fault of its one item or of the whole store, by asking the store for a
// list of one ID. If that works, it returns the failure as the item's problem, for a dead letter. Otherwise it returns
// an error.
func (w *worker) blame(ctx context.Context, r resource, cause error) (problem string, err error) {
	if f := failureOf(cause); f == nil || !crashed(cause) && (f.code == "" || !f.Lasting) {
		return "", cause
	}
	if _, err := w.api.page(ctx, r.route, url.Values{"per_page": {"1"}, "_fields": {"id"}}); err != nil {
		return "", err
	}
	return "when asked for it, " + cause.Error(), nil
}

// drainInbox fetches what webhooks and retries have named.
func (w *worker) drainInbox(ctx context.Context) (bool, error) {
	return w.Drain(ctx, maxPage, func(deliveries []source.Delivery) error {
		for _, r := range []resource{products, orders} {
			var ids []int64
			for _, d := range deliveries {
				if d.Kind == r.kind && !slices.Contains(ids, d.Number) {
					ids = append(ids, d.Number)
				}
			}
			if err := w.fetch(ctx, r, ids); err != nil {
				return err
			}
		}
		return nil
	})
}
