package source

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Route is where stores post their webhooks.
const Route = "/sources/{shop}/{platform}"

// maxWebhookBytes has room for a product with thousands of variants.
const maxWebhookBytes = 8 << 20

type address struct {
	slug     string
	platform Platform
}

// receiver is what it takes to check a source's webhooks. It is cached, so that strangers' requests cost the shop no queries.
type receiver struct {
	shop   *shop.Shop
	id     int64
	secret string
}

// Signed reports whether the signature is the body's HMAC-SHA256 in base64, which is how both platforms sign.
func Signed(secret, signature string, body []byte) bool {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return hmac.Equal([]byte(signature), []byte(base64.StdEncoding.EncodeToString(mac.Sum(nil))))
}

// ServeHTTP answers a webhook with 200 once it is in the inbox.
func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxWebhookBytes)
	err := s.receive(r, address{r.PathValue("shop"), Platform(strings.ToUpper(r.PathValue("platform")))})
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
	case errors.Is(err, ErrSignature):
		http.Error(w, "The signature does not match the source's webhook secret.", http.StatusUnauthorized)
	case tooLarge:
		http.Error(w, "A webhook may have 8 MiB.", http.StatusRequestEntityTooLarge)
	case fault.Is(err, fault.NotFound):
		http.Error(w, "No source is connected at this address.", http.StatusNotFound)
	case fault.Is(err, fault.Invalid):
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		s.Log.WarnContext(r.Context(), "a store's webhook could not be stored", "error", err)
		http.Error(w, "The webhook could not be stored. Send it again.", http.StatusServiceUnavailable)
	}
}

func (s *Service) receive(r *http.Request, at address) error {
	ctx, connector := r.Context(), s.Connectors[at.platform]
	if connector == nil {
		return fault.New(fault.NotFound, "platform", "there is no such platform")
	}
	to, err := s.receivers.Get(ctx, at, func(ctx context.Context) (*receiver, error) { return s.receiverAt(ctx, at) })
	if err != nil {
		return err
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return errors.Join(fault.New(fault.Invalid, "", "The body was cut short."), err)
	}
	count := func(result string) { s.webhooks.WithLabelValues(at.slug, at.platform.Slug(), result).Inc() }
	delivery, err := connector.Receive(to.secret, r.Header, body)
	switch {
	case errors.Is(err, ErrSignature):
		count("wrong_signature")
		return err
	case delivery == nil:
		count("ignored")
		return err
	}
	err = s.DB.InShop(ctx, to.shop.ID, func(tx postgres.Tx) error {
		added, err := tx.SourceInboxAdd(ctx, dbgen.SourceInboxAddParams{SourceID: to.id, Kind: string(delivery.Kind), Number: delivery.Number, Payload: delivery.Payload})
		if err != nil {
			return err
		} else if added == 0 {
			return fault.New(fault.NotFound, "", "the source has been removed")
		}
		return s.enqueue(ctx, tx, to.shop, to.id)
	})
	if err == nil {
		count("accepted")
	}
	return err
}

func (s *Service) receiverAt(ctx context.Context, at address) (*receiver, error) {
	sh, err := s.Shops.BySlug(ctx, at.slug)
	if err != nil {
		return nil, err
	}
	row, err := s.DB.Shop(sh.ID).SourceByPlatform(ctx, string(at.platform))
	if err != nil {
		return nil, notFound(err)
	}
	var credentials Credentials
	err = json.Unmarshal(row.Credentials, &credentials)
	return &receiver{sh, row.ID, credentials.WebhookSecret}, err
}

// Drain gives apply the oldest deliveries of the inbox, and removes them once it succeeds. It reports whether there were any.
func (t *Turn) Drain(ctx context.Context, size int32, apply func([]Delivery) error) (bool, error) {
	q := t.service.DB.Shop(t.Shop.ID)
	rows, err := q.SourceInboxRead(ctx, t.ID, size)
	if err != nil || len(rows) == 0 {
		return false, err
	}
	deliveries, ids := make([]Delivery, len(rows)), make([]int64, len(rows))
	for i, row := range rows {
		deliveries[i], ids[i] = Delivery{Kind(row.Kind), row.Number, row.Payload}, row.ID
	}
	if err := apply(deliveries); err != nil {
		return true, err
	}
	t.worked, t.advanced = true, true
	return true, q.SourceInboxDelete(ctx, t.ID, ids)
}
