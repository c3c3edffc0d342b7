package woocommerce

import (
	"cmp"
	"context"
	"encoding/json"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Topics implements source.Connector.
func (*Connector) Topics() (topics []source.Topic) {
	for _, about := range []string{"Order", "Product"} {
		for _, event := range []string{"created", "updated", "deleted", "restored"} {
			topics = append(topics, source.Topic{Name: strings.ToLower(about) + "." + event, Label: about + " " + event})
		}
	}
	return topics
}

const (
	webhooksRoute = "/wc/v3/webhooks"
	// webhookName tells the webhooks that the connector made from those made by hand.
	webhookName = "shelfrank"
)

// ping is the unsigned body with which the store tries a new webhook.
var ping = regexp.MustCompile(`^webhook_id=\d+$`)

// Receive implements source.Connector. It takes only the ID from a webhook, and the worker then fetches the item. So a
// forged topic, which the signature does not cover, cannot change any data.
func (*Connector) Receive(_ *shop.Shop, secret string, header http.Header, body []byte) (*source.Delivery, error) {
	signature := header.Get("X-WC-Webhook-Signature")
	if signature == "" && ping.Match(body) {
		return nil, nil
	}
	// The store decodes its secret as HTML before it signs.
	if err := source.CheckSignature(html.UnescapeString(secret), signature, body); err != nil {
		return nil, err
	}
	d := &source.Delivery{Number: gjson.GetBytes(body, "id").Int()}
	switch about, _, _ := strings.Cut(header.Get("X-WC-Webhook-Topic"), "."); {
	case d.Number <= 0:
		return nil, nil
	case about == "order":
		d.Kind = source.OrderKind
	case about == "product":
		d.Kind = source.ProductKind
		if gjson.GetBytes(body, "type").Str == "variation" {
			d.Number = cmp.Or(gjson.GetBytes(body, "parent_id").Int(), d.Number)
		}
	default:
		return nil, nil
	}
	return d, nil
}

// webhooksTo returns the store's webhooks that post to the address.
func (c *client) webhooksTo(ctx context.Context, address string) ([]gjson.Result, error) {
	hooks, err := c.all(ctx, webhooksRoute, url.Values{"_fields": {"id,name,status,topic,delivery_url"}}, maxPage)
	return slices.DeleteFunc(hooks, func(hook gjson.Result) bool { return hook.Get("delivery_url").Str != address }), err
}

// mendWebhooks creates the webhooks that are missing, and turns on those that the store has disabled after failed
// deliveries. A refusal, as of a read-only key, fails nothing: polls find every change that webhooks would.
func (w *worker) mendWebhooks(ctx context.Context) error {
	w.Pass.Walk.Ended = true
	if !w.api.hasPublicURL {
		return nil
	}
	if !w.WebhookReachable() {
		w.WebhooksActive = false
		return nil
	}
	hooks, err := w.api.webhooksTo(ctx, w.WebhookURL)
	secret := w.Credentials.WebhookSecret
	paused := false
	for _, topic := range w.WebhookTopics {
		if err != nil {
			break
		}
		at := slices.IndexFunc(hooks, func(hook gjson.Result) bool { return hook.Get("topic").Str == topic.Name })
		switch {
		case at < 0:
			err = w.api.write(ctx, http.MethodPost, webhooksRoute, map[string]string{"name": webhookName, "topic": topic.Name, "delivery_url": w.WebhookURL, "secret": secret})
		case hooks[at].Get("status").Str == "paused":
			paused = true
		case hooks[at].Get("status").Str != "active" || hooks[at].Get("name").Str == webhookName && w.Signing != digest(secret):
			err = w.api.write(ctx, http.MethodPut, webhooksRoute+"/"+idText(idOf(hooks[at])), map[string]string{"status": "active", "secret": secret})
		}
	}
	w.WebhooksActive = err == nil && !paused
	if err == nil {
		w.Signing = digest(secret)
	} else if f := failureOf(err); f != nil && f.RetryAfter == 0 {
		return nil
	}
	return err
}

func (c *client) write(ctx context.Context, method, route string, fields map[string]string) error {
	body, err := json.Marshal(fields)
	if err == nil {
		_, err = c.send(ctx, method, route, url.Values{"_fields": {"id"}}, body)
	}
	return err
}

// Leave implements source.Connector. It deletes the webhooks that the connector made.
func (c *Connector) Leave(ctx context.Context, s *source.Source, credentials source.Credentials) error {
	if !s.WebhooksActive {
		return nil
	}
	api := c.client(credentials)
	hooks, err := api.webhooksTo(ctx, s.WebhookURL)
	for _, hook := range hooks {
		if err == nil && hook.Get("name").Str == webhookName {
			_, err = api.send(ctx, http.MethodDelete, webhooksRoute+"/"+idText(idOf(hook)), url.Values{"force": {"true"}}, nil)
		}
	}
	return err
}
