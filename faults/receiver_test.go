package faults

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// receiver is one shop's webhook.
type receiver struct {
	id       string
	failing  atomic.Bool
	failures atomic.Int64
	// accepted has the IDs of the messages that it answered with success.
	accepted sync.Map
}

func newReceiver(s *server, slug, key string) *receiver {
	t, r := s.rig.t, &receiver{}
	var verifier atomic.Pointer[standardwebhooks.Webhook]
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, err := io.ReadAll(req.Body)
		if err != nil {
			return // The sender was killed.
		}
		if r.failing.Load() || verifier.Load() == nil {
			if r.failures.Add(1)%2 == 0 {
				panic(http.ErrAbortHandler)
			}
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		var message struct{ Data struct{ Shop string } }
		if verifier.Load().Verify(body, req.Header) != nil || json.Unmarshal(body, &message) != nil || message.Data.Shop != slug {
			t.Errorf("the webhook of %s got a message that is not signed, or not its own: %s", slug, body)
		}
		r.accepted.Store(req.Header.Get(standardwebhooks.HeaderWebhookID), true)
	}))
	t.Cleanup(endpoint.Close)

	var created struct {
		Webhook struct{ ID string }
		Secret  string
	}
	Must(t, s.ask(key, `mutation($url: String!) { r: webhookCreate(url: $url,
		topics: [RANKINGS_PUBLISHED, RANKING_RUN_FAILED, PREVIEW_COMPLETED, PREVIEW_FAILED]) { webhook { id } secret } }`, Vars{"url": endpoint.URL}, &created))
	v, err := standardwebhooks.NewWebhook(created.Secret)
	Must(t, err)
	verifier.Store(v)
	r.id = created.Webhook.ID
	return r
}
