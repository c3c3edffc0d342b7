package woocommerce

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
)

// maxLost is how often a walk may lose its place on the way to one page.
const maxLost = 4

var errUnordered = passing("the store does not list in order of ID when asked to. A plugin may be changing its answers")

// walk is a cursor in a list that is read in order of ID while the list changes. The API pages only by offset, and a
// deletion moves all later items down by one. So pages overlap by one item: after a page that ends with ID 250, the
// next must start at 250 or lower. If it starts at 253, the walk steps back until it finds its place again.
type walk struct {
	Offset int `json:"offset"`
	// Last is the highest ID so far. Every lower one that stayed in the list has been read.
	Last  int64 `json:"last"`
	Total int   `json:"total"`
	Ended bool  `json:"ended,omitempty"`
}

// next returns the next items, of which there are none only at the end. It leaves the walk as it was on an error.
func (k *walk) next(read func(offset int) (*page, error)) ([]gjson.Result, error) {
	// reached is the highest ID of the page before, or -1 after a step back.
	offset := k.Offset
	back := 8
	lost := 0
	reached := int64(0)
	for lost <= maxLost {
		p, err := read(offset)
		if err != nil {
			return nil, err
		}
		if offset == 0 && p.total == len(p.items) {
			slices.SortFunc(p.items, func(a, b gjson.Result) int { return cmp.Compare(idOf(a), idOf(b)) })
		}
		ids := idsOf(p.items)
		if !slices.IsSorted(ids) {
			return nil, errUnordered
		}
		if offset > 0 && (len(ids) == 0 || ids[0] > k.Last) {
			if reached >= 0 {
				lost++
			}
			offset = max(offset-back, 0)
			back = back * 4
			reached = -1
			continue
		}
		seen, _ := slices.BinarySearch(ids, k.Last+1)
		highest := slices.Max(append(ids, 0))
		stuck := highest <= max(reached, 0)
		unlisted := p.total - offset - len(ids)
		// The list has ended if the store's total says so. A short page alone is not the end. A page with nothing but
		// the overlapping item is, in two cases: the total is absent or too low, or the store counts fewer than 10 more
		// items and does not give them, as happens with corrupt ones.
		ended := unlisted == 0 || len(ids) <= min(seen, 1) && (unlisted < 0 || stuck && len(ids) > 0 && unlisted < minPage)
		offset = max(offset+len(ids)-1, 0)
		reached = highest
		if seen < len(ids) || ended {
			*k = walk{Offset: offset, Last: max(highest, k.Last), Total: max(p.total, 0), Ended: ended}
			return distinct(p.items[seen:]), nil
		}
		if stuck {
			lost++
		}
	}
	return nil, passing("the store's list stops short of the length that it reports. A cache or a plugin may be changing its answers")
}

func paged(query url.Values, offset, size int) url.Values {
	return with(query, "orderby", "id", "order", "asc", "per_page", strconv.Itoa(size), "offset", strconv.Itoa(offset))
}

// all reads a list that is short enough to hold.
func (c *client) all(ctx context.Context, route string, query url.Values, size int) (items []gjson.Result, err error) {
	for k := (walk{}); !k.Ended; {
		more, err := k.next(func(offset int) (*page, error) { return c.page(ctx, route, paged(query, offset, size)) })
		if errors.Is(err, errUnordered) {
			return c.allInAnyOrder(ctx, route, query, size)
		} else if err != nil {
			return nil, err
		}
		items = append(items, more...)
	}
	return items, nil
}

// allInAnyOrder reads a list that a plugin keeps in an order of its own. Items that tie in that order can come on two
// pages and others on none, so a caller asks by ID for any that it needs and lacks.
func (c *client) allInAnyOrder(ctx context.Context, route string, query url.Values, size int) (items []gjson.Result, err error) {
	for offset := 0; ; {
		p, err := c.page(ctx, route, paged(query, offset, size))
		if err != nil {
			return nil, err
		}
		had := len(items)
		items = distinct(append(items, p.items...))
		offset += len(p.items)
		if len(items) == had || p.total >= 0 && offset >= p.total {
			return items, nil
		}
	}
}

// step stores the next page of a walk through a list, and returns the IDs that it had.
func (w *worker) step(ctx context.Context, l list, k *walk, filter ...string) (ids []int64, err error) {
	query := with(w.query(l.resource, "status", l.status), filter...)
	read := func(offset int) (*page, error) { return w.api.page(ctx, l.route, paged(query, offset, w.PageSize)) }
	moved := *k
	items, err := moved.next(read)
	if crashed(err) {
		query.Set("_fields", "id")
		items, err = moved.next(read)
		if err == nil {
			err = w.fetch(ctx, l.resource, idsOf(items))
		}
	} else if err == nil {
		err = w.store(ctx, l.resource, items)
	}
	if err == nil {
		*k = moved
	}
	return idsOf(items), err
}
