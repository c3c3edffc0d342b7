package woocommerce

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// meaning is what an order counts as once it has been paid or completed, and before.
type meaning struct{ paid, unpaid ledger.Status }

var (
	sale   = meaning{ledger.Placed, ledger.Placed}
	noSale = meaning{ledger.Void, ledger.Void}
	// A plugin's status may be "shipped" or "quote rejected", and only a payment tells them apart.
	saleIfPaid = meaning{ledger.Placed, ledger.Void}
)

// meanings has WooCommerce's own statuses.
var meanings = map[string]meaning{
	"processing": sale, "completed": sale, "on-hold": sale,
	"pending": noSale, "failed": noSale, "checkout-draft": noSale, "draft": noSale, "auto-draft": noSale, "trash": noSale,
	"refunded": {ledger.Cancelled, ledger.Cancelled}, "cancelled": {ledger.Cancelled, ledger.Void},
}

func meaningOf(status string) meaning { return cmp.Or(meanings[status], saleIfPaid) }

func statusName(status gjson.Result) string {
	return source.Clipped(strings.TrimPrefix(source.Text(status), "wc-"), 100)
}

func (w *worker) statusOf(item gjson.Result) ledger.Status {
	status := statusName(item.Get("status"))
	if set, ok := w.StatusRules[status]; ok {
		return set
	}
	_, paid := timeOf(item.Get("date_paid_gmt"))
	_, completed := timeOf(item.Get("date_completed_gmt"))
	if paid || completed {
		return meaningOf(status).paid
	}
	return meaningOf(status).unpaid
}

// rules returns a digest of what an admin has set statuses to count as. It is never 0.
func (w *worker) rules() uint64 { return digest(fmt.Sprint(w.StatusRules)) | 1 }

// The matters of notices.
const (
	aboutUnregistered = "unregistered statuses"
	aboutAnalytics    = "analytics"
)

// optional reports whether a pass may go on without the answer to a failed request. It may unless the store asks for a rest.
func optional(err error) bool {
	f := failureOf(err)
	return f != nil && f.RetryAfter == 0
}

// readStatuses notes the statuses that the store has registered. They are nil if it does not tell.
func (w *worker) readStatuses(ctx context.Context) error {
	r, err := w.api.get(ctx, "/wc/v3/reports/orders/totals", nil)
	if err != nil && !optional(err) {
		return err
	}
	w.Pass.Walk.Ended = true
	if err != nil {
		return nil
	}
	for _, total := range r.Array() {
		if status := statusName(total.Get("slug")); status != "" {
			label := source.Clipped(plain(total.Get("name")), 200)
			w.Pass.Statuses = append(w.Pass.Statuses, &source.Status{Status: status, Label: cmp.Or(label, status), Orders: total.Get("total").Int(), Registered: true})
		}
	}
	return nil
}

func (p *pass) registered() (statuses []string) {
	for _, status := range p.Statuses {
		statuses = append(statuses, status.Status)
	}
	return statuses
}

// readUnlisted asks by ID for the known orders whose status is no longer registered, as when its plugin is turned off.
// The store's lists lack them, but they are not deleted, and must not look like many deletions.
func (w *worker) readUnlisted(ctx context.Context) error {
	k := &w.Pass.Walk
	unlisted, err := w.Unlisted(ctx, slices.AppendSeq(w.Pass.registered(), maps.Keys(meanings)), k.Last, minPage)
	if err != nil {
		return err
	}
	k.Ended = len(unlisted) == 0
	for _, o := range unlisted {
		k.Last = o.Number
		err := w.fetchOr(ctx, orders, o.Number, func() error {
			if o.Live {
				// It stays missing, for the stage that guards against many deletions.
				return nil
			}
			return w.remove(ctx, orders, o.Number)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// discoverUnlisted finds orders that had such a status before they were ever read. Only the store's Analytics lists them.
func (w *worker) discoverUnlisted(ctx context.Context) error {
	k := &w.Pass.Walk
	giveUp := func() error {
		w.Notice(aboutAnalytics, "The store's reports or its Analytics did not answer. Without them, orders in a status that is no longer registered are found only if they were read before.")
		k.Ended = true
		return nil
	}
	if w.Pass.Statuses == nil {
		return giveUp()
	}
	r, err := w.api.get(ctx, "/wc-analytics/reports/orders", url.Values{
		"status_is_not": {strings.Join(append(w.Pass.registered(), "trash"), ",")}, "after": {"1990-01-01T00:00:00"}, "before": {"2100-01-01T00:00:00"},
		"order": {"asc"}, "per_page": {strconv.Itoa(maxPage)}, "page": {strconv.Itoa(k.Offset + 1)}, "force_cache_refresh": {"true"}, "_fields": {"order_id,parent_id,status"},
	})
	if optional(err) {
		return giveUp()
	} else if err != nil {
		return err
	}
	w.Notice(aboutAnalytics, "")
	var ids []int64
	for _, row := range r.Array() {
		// A refund has a row too, and names its order as the parent.
		if _, own := meanings[statusName(row.Get("status"))]; !own {
			ids = append(ids, cmp.Or(row.Get("parent_id").Int(), row.Get("order_id").Int()))
		}
	}
	known, err := source.Notes[lineProducts](ctx, w.Turn, source.OrderKind, ids)
	if err != nil {
		return err
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if _, read := known[id]; read || id <= 0 {
			continue
		}
		if err := w.fetchOr(ctx, orders, id, func() error { return nil }); err != nil {
			return err
		}
	}
	k.Offset++
	k.Ended = k.Offset*maxPage >= r.total
	return nil
}

// storeStatuses lists the store's statuses for an admin: the registered ones with the store's counts, and then any
// other that an order or a rule has.
func (w *worker) storeStatuses(ctx context.Context) error {
	counts, err := w.CountByStatus(ctx)
	if err != nil {
		return err
	}
	others := map[string]int64{}
	for status := range w.StatusRules {
		others[status] = 0
	}
	for _, count := range counts {
		others[count.Status] = count.Orders
	}
	// Nothing that is trashed or was never saved can be made to count.
	for _, status := range append(w.Pass.registered(), "trash", "auto-draft") {
		delete(others, status)
	}
	statuses := append([]*source.Status{}, w.Pass.Statuses...)
	var lost []string
	for _, status := range slices.Sorted(maps.Keys(others)) {
		_, own := meanings[status]
		registered := own || w.Pass.Statuses == nil
		statuses = append(statuses, &source.Status{Status: status, Label: status, Orders: others[status], Registered: registered})
		if _, set := w.StatusRules[status]; !registered && !set {
			lost = append(lost, fmt.Sprintf("%s (%d)", status, others[status]))
		}
	}
	for _, status := range statuses {
		status.IfPaid = meaningOf(status.Status).paid
		status.IfUnpaid = meaningOf(status.Status).unpaid
	}
	w.Notice(aboutUnregistered, "")
	if lost != nil {
		w.Notice(aboutUnregistered, "Some orders have a status that the store no longer registers: "+strings.Join(lost, ", ")+". Those that were paid count, until you set what the status counts as.")
	}
	w.Pass.Walk.Ended = true
	return w.PutStatuses(ctx, statuses)
}
