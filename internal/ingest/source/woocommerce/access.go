package woocommerce

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

// The ways to present a key. WooCommerce takes Basic only where WordPress sees https. OAuth 1.0a never
// sends the secret, and in the query it gets past servers that drop the Authorization header.
const (
	basic       = "basic"
	oauthHeader = "oauth-header"
	oauthQuery  = "oauth-query"
)

// access is how a store takes requests. With no method, they carry no key.
type access struct {
	key, secret, method string
	// root is the API's address, and signedRoot the one that the store believes it has, which a proxy can make differ.
	root, signedRoot string
}

func accessOf(c source.Credentials) access {
	return access{c.Key, c.Secret, c.Access["method"], c.Access["root"], c.Access["signedRoot"]}
}

func (a access) credentials(webhookSecret string) source.Credentials {
	return source.Credentials{
		Key: a.key, Secret: a.secret, WebhookSecret: webhookSecret,
		Access: map[string]string{"method": a.method, "root": a.root, "signedRoot": a.signedRoot},
	}
}

// authorize gives the request its query and the key.
func (a access) authorize(r *http.Request, route string, query url.Values) {
	r.URL.RawQuery = query.Encode()
	if a.method == basic {
		r.SetBasicAuth(a.key, a.secret)
	}
	if a.method != oauthHeader && a.method != oauthQuery {
		return
	}
	oauth := url.Values{
		"oauth_consumer_key": {a.key}, "oauth_nonce": {rand.Text()}, "oauth_signature_method": {"HMAC-SHA256"},
		"oauth_timestamp": {strconv.FormatInt(time.Now().Unix(), 10)},
	}
	all := maps.Clone(oauth)
	maps.Copy(all, query)
	mac := hmac.New(sha256.New, []byte(a.secret+"&"))
	mac.Write([]byte(r.Method + "&" + escape(a.signedRoot+route) + "&" + escape(strings.ReplaceAll(all.Encode(), "+", "%20"))))
	signature := []string{base64.StdEncoding.EncodeToString(mac.Sum(nil))}
	all["oauth_signature"], oauth["oauth_signature"] = signature, signature
	if a.method == oauthQuery {
		r.URL.RawQuery = all.Encode()
		return
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(oauth)) {
		parts = append(parts, name+`="`+escape(oauth.Get(name))+`"`)
	}
	r.Header.Set("Authorization", "OAuth "+strings.Join(parts, ", "))
}

// escape encodes as RFC 3986 does.
func escape(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }
