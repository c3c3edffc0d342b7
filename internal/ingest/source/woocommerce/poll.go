package woocommerce

import (
	"context"
	"hash/fnv"
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

// overlap is how far each poll reads back before the last change that it saw. WooCommerce stamps a change in whole
// seconds and before it commits, so a change can appear after one with a later time.
const overlap = 2 * time.Minute

// apiTime is how the API writes a time. With dates_are_gmt it must have no Z, or the store shifts it by its own offset.
const apiTime = "2006-01-02T15:04:05"

func timeOf(value gjson.Result) (time.Time, bool) {
	t, err := time.Parse(apiTime, value.Str)
	return t, err == nil
}

// feed follows the changes to one list.
type feed struct {
	// After is the time up to which all changes have been read. It is zero while the list has always been empty.
	After time.Time `json:"after,omitzero"`
	// Seen has digests of the items that the last poll stored or found unchanged.
	Seen []uint64 `json:"seen,omitempty"`
	// Backlog is set while more has changed than a page holds. Once it has been read, After becomes Next.
	Backlog *walk     `json:"backlog,omitempty"`
	Next    time.Time `json:"next,omitzero"`
}

func (f *feed) filter() []string {
	if f.After.IsZero() {
		return nil
	}
	return []string{"modified_after", f.After.UTC().Format(apiTime), "dates_are_gmt", "true"}
}

func digest(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return h.Sum64()
}

func (w *worker) pollIfDue(ctx context.Context) (bool, error) {
	if !w.PollDue() {
		return false, nil
	}
	// Products are seldom trashed, so an idle store is spared every second request for them. The polls between
	// look at scheduled products.
	w.Polls++
	if w.Polls%2 == 1 {
		if err := w.pollScheduled(ctx); err != nil {
			return true, err
		}
	}
	return true, w.poll(ctx, w.Polls%2 == 0)
}

func (w *worker) poll(ctx context.Context, trashedProducts bool) error {
	began := w.Now()
	for _, l := range lists {
		f := w.Feeds[l.name()]
		if f != nil && (f.Backlog != nil || l == list{products, "trash"} && !trashedProducts) {
			continue
		}
		if err := w.pollList(ctx, l, f); err != nil {
			return err
		}
	}
	w.Polled(began)
	return w.save(ctx)
}

// pollList reads the newest changes to a list, in one request. The first time it only notes the newest time, since a
// full pass follows.
func (w *worker) pollList(ctx context.Context, l list, f *feed) error {
	first := f == nil
	if first {
		f = &feed{}
	}
	query := with(w.query(l.resource, "status", l.status, "orderby", "modified", "order", "desc", "per_page", strconv.Itoa(w.PageSize)), f.filter()...)
	timesOnly := with(query, "_fields", "id,date_modified_gmt")
	if first {
		query = timesOnly
	}
	p, err := w.api.page(ctx, l.route, query)
	broken := crashed(err)
	if broken {
		p, err = w.api.page(ctx, l.route, timesOnly)
	}
	if err != nil {
		return err
	}
	more := p.total > len(p.items) || p.total < 0 && len(p.items) >= w.PageSize
	next := f.readUpTo(p, more || broken)
	switch {
	case first:
		w.Feeds[l.name()] = &feed{After: next}
	case more || broken:
		f.Backlog = &walk{}
		f.Next = next
		f.Seen = nil
	default:
		var seen []uint64
		news := slices.DeleteFunc(distinct(p.items), func(item gjson.Result) bool {
			seen = append(seen, digest(item.Raw))
			return slices.Contains(f.Seen, seen[len(seen)-1])
		})
		if err := w.store(ctx, l.resource, news); err != nil {
			return err
		}
		f.After, f.Seen = next, seen
	}
	return nil
}

// readUpTo returns the feed's next After, given the page with its newest changes. costly is set if the changes did not
// fit in a page, or crashed the store.
func (f *feed) readUpTo(p *page, costly bool) time.Time {
	var newest time.Time
	for _, item := range p.items {
		if at, _ := timeOf(item.Get("date_modified_gmt")); at.After(newest) {
			newest = at
		}
	}
	if newest.IsZero() {
		return f.After
	}
	// A scheduled product has a modification time in the future. The store's clock caps After, or no change before that
	// time would be read.
	next := earlier(newest, p.at).Add(-overlap)
	if costly {
		// A bulk edit can give thousands of orders the same second. Once the store's clock is 2 minutes past it, After
		// moves up to that second, so they are not read again at every poll.
		next = earlier(newest, p.at.Add(-overlap))
	}
	if next.Before(f.After) {
		return f.After
	}
	return next
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// catchUp reads one page of the first list that has a backlog. It pages in order of ID, since items changed in the same
// second have no stable order by time. An item that changes after its page was read is newer than Next, so the next
// poll finds it.
func (w *worker) catchUp(ctx context.Context) (bool, error) {
	for _, l := range lists {
		f := w.Feeds[l.name()]
		if f == nil || f.Backlog == nil {
			continue
		}
		if _, err := w.step(ctx, l, f.Backlog, f.filter()...); err != nil {
			return true, err
		}
		if f.Backlog.Ended {
			*f = feed{After: f.Next}
		}
		return true, w.save(ctx)
	}
	return false, nil
}

func (w *worker) behind() bool {
	return slices.ContainsFunc(lists, func(l list) bool { f := w.Feeds[l.name()]; return f != nil && f.Backlog != nil })
}
