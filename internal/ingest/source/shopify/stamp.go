package shopify

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

// maxVersions bounds the digests that are kept for one second.
const maxVersions = 32

// stamp orders the versions of an order or a product. Shopify's updated_at is in whole seconds, and a checkout changes
// an order several times in one second. So the stamp also holds what tells a redelivered webhook from a later change in
// the same second.
type stamp struct {
	Updated time.Time `json:"updated,omitzero"`
	// Triggered is when Shopify made the webhook, which a retry keeps.
	Triggered time.Time `json:"triggered,omitzero"`
	// Versions has a digest of each body that came with this Updated. It is empty until one has come.
	Versions []string `json:"versions,omitempty"`
}

func stampOf(item gjson.Result, header http.Header) stamp {
	sum := sha256.Sum256([]byte(item.Raw))
	return stamp{timeOf(item.Get("updated_at").Str), timeOf(header.Get("X-Shopify-Triggered-At")), []string{hex.EncodeToString(sum[:8])}}
}

// timeOf returns the zero time for text that is none.
func timeOf(text string) time.Time {
	t, err := time.Parse(time.RFC3339, text)
	if year := t.UTC().Year(); err != nil || year < 1 || year > 9999 {
		return time.Time{}
	}
	return t.UTC()
}

// next reports whether news is a newer version than s, and returns the stamp to keep. Within one second, a body that
// was seen before, or a webhook that was triggered earlier, is not newer.
func (s stamp) next(news stamp) (stamp, bool) {
	switch {
	case len(news.Versions) == 0 || news.Updated.Before(s.Updated):
		return s, false
	case news.Updated.After(s.Updated):
		return news, true
	case slices.Contains(s.Versions, news.Versions[0]) || !news.Triggered.IsZero() && news.Triggered.Before(s.Triggered):
		return s, false
	}
	news.Versions = append(news.Versions, s.Versions[:min(len(s.Versions), maxVersions)]...)
	return news, true
}
