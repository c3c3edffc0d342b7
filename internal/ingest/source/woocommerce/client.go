package woocommerce

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

const (
	maxReplyBytes = 32 << 20
	// maxPause is the longest Retry-After that is waited out within a turn.
	maxPause = 10 * time.Second
)

// client asks one store.
type client struct {
	*Connector
	access
}

func (c *Connector) client(credentials source.Credentials) *client {
	return &client{c, accessOf(credentials)}
}

// asShopper returns a client that presents no key, and so gets the prices of a visitor who is not signed in.
func (c *client) asShopper() *client { return &client{c.Connector, access{root: c.root}} }

// reply is an answer that is whole JSON.
type reply struct {
	gjson.Result
	// total is the length of the whole list, or -1 if the store did not say.
	total int
	// at is the store's time when it answered.
	at time.Time
}

// get reads a route such as /wc/v3/orders, and tries again a few times if the trouble may pass.
func (c *client) get(ctx context.Context, route string, query url.Values) (*reply, error) {
	for attempt := 0; ; attempt++ {
		r, err := c.send(ctx, http.MethodGet, route, query, nil)
		f := failureOf(err)
		// A store that is still working on a request is not sent another.
		if f == nil || f.Lasting || f.timedOut || f.RetryAfter > maxPause || attempt == len(c.pauses) {
			return r, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(max(c.pauses[attempt], f.RetryAfter)):
		}
	}
}

// send makes one request. It follows no redirect, which could send the credentials to another host.
func (c *client) send(ctx context.Context, method, route string, query url.Values, body []byte) (*reply, error) {
	limited, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(limited, method, c.root+route, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "shelfrank")
	request.Header.Set("Cache-Control", "no-cache")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	// Some caches keep the API's answers whatever the headers say, so no address is asked for twice.
	c.authorize(request, route, with(query, "shelfrank", rand.Text()))

	response, err := c.transport.RoundTrip(request)
	var text []byte
	if err == nil {
		defer response.Body.Close()
		text, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReplyBytes))
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, unreachable(err, errors.Is(limited.Err(), context.DeadlineExceeded), c.timeout)
	}
	// A plugin's file that was saved with a byte-order mark puts one before every answer.
	text = bytes.TrimSpace(bytes.TrimLeft(text, "\ufeff \t\r\n"))
	if f := judge(response, text); f != nil {
		return nil, f
	}
	r := &reply{Result: gjson.ParseBytes(text), total: -1, at: time.Now()}
	if total, err := strconv.Atoi(response.Header.Get("X-WP-Total")); err == nil {
		r.total = total
	}
	if at, err := http.ParseTime(response.Header.Get("Date")); err == nil {
		r.at = at
	}
	return r, nil
}
