// Package woocommerce translates a WooCommerce store. Its REST API is the truth: a full pass reads everything
// and finds deletions, a poll reads what has changed, and a webhook only says what to read now.
package woocommerce

import (
	"context"
	"net/http"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/webhook"
)

const dialTimeout = 15 * time.Second

// Connector implements source.Connector.
type Connector struct {
	transport *http.Transport
	// timeout bounds one request, and pauses are the waits before it is sent again.
	timeout time.Duration
	pauses  []time.Duration
	// hasPublicURL is set if the operator has said where this service is reached.
	hasPublicURL bool
}

// New returns a connector that reaches only public and allowed addresses. If the service has a public URL that
// they can post to, it creates webhooks at the stores whose keys may.
func New(allowed webhook.Allowed, hasPublicURL bool) *Connector {
	return &Connector{
		timeout: time.Minute, pauses: []time.Duration{250 * time.Millisecond, time.Second}, hasPublicURL: hasPublicURL,
		// The transport uses no proxy, which would resolve the host itself and so bypass the dialer's check of the
		// address.
		transport: &http.Transport{
			DialContext: allowed.Dialer(dialTimeout).DialContext, TLSHandshakeTimeout: dialTimeout,
			IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: 256 << 10,
		},
	}
}

// checkpoint is all that a turn needs to go on where the last one stopped.
type checkpoint struct {
	// Feeds are by the name of their list.
	Feeds map[string]*feed `json:"feeds"`
	Polls int              `json:"polls"`
	Pass  *pass            `json:"pass,omitempty"`
	// PageSize is below maxPage once the store has been too slow for that many.
	PageSize int `json:"pageSize,omitempty"`
	// Scheduled has the products that were waiting to be published when they were last seen.
	Scheduled []int64 `json:"scheduled,omitempty"`
	// Signing is a digest of the secret that the store's webhooks were last given.
	Signing uint64 `json:"signing,omitempty"`
}

// worker is one turn at a store. It has one request in flight at a time.
type worker struct {
	*source.Turn
	checkpoint
	api *client
	// labels are read when a product needs them.
	labels labels
}

// Work implements source.Connector. The kinds of work alternate, so a long history holds up no new order.
func (c *Connector) Work(ctx context.Context, t *source.Turn) error {
	w := &worker{Turn: t, api: c.client(t.Credentials), checkpoint: checkpoint{Feeds: map[string]*feed{}, PageSize: maxPage}}
	if err := t.Checkpoint(&w.checkpoint); err != nil {
		return err
	}
	for busy := true; busy && !t.Over(); {
		busy = false
		for _, step := range []func(context.Context) (bool, error){w.pollIfDue, w.catchUp, w.drainInbox, w.advancePass} {
			worked, err := step(ctx)
			if err != nil {
				return w.slowDown(ctx, err)
			}
			busy = busy || worked
		}
	}
	return nil
}

// slowDown halves the pages if the error is a timeout, and returns the error. The next full pass tries large ones again.
func (w *worker) slowDown(ctx context.Context, cause error) error {
	if f := failureOf(cause); f == nil || !f.timedOut || w.PageSize == minPage {
		return cause
	}
	// The step that failed may have moved the checkpoint in memory.
	var saved checkpoint
	if err := w.Checkpoint(&saved); err != nil {
		return err
	}
	saved.PageSize = max(w.PageSize/2, minPage)
	if saved.Feeds == nil {
		saved.Feeds = map[string]*feed{}
	}
	if err := w.Save(ctx, saved); err != nil {
		return err
	}
	return cause
}

func (w *worker) save(ctx context.Context) error { return w.Save(ctx, w.checkpoint) }
