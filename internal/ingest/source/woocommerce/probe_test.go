package woocommerce_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/ingest/source/woocommerce"
	"github.com/shelfrank/shelfrank/internal/platform/webhook"
	woo "github.com/shelfrank/shelfrank/internal/testenv/woostore"
)

func TestConnectingWorksOrNamesTheCause(t *testing.T) {
	t.Parallel()
	// answering has the store give one answer to the paths that hold the text.
	answering := func(path string, status int, body string) woo.Interceptor {
		return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			if !strings.Contains(r.URL.Path, path) {
				store.ServeHTTP(w, r)
				return
			}
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	index := func(body string) woo.Interceptor {
		return func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			if r.URL.Path == "/wp-json/" {
				_, _ = io.WriteString(w, body)
			} else {
				store.ServeHTTP(w, r)
			}
		}
	}
	for name, c := range map[string]struct {
		// In typed, PLAIN and SECURE stand for the store's two hosts. In want, ^ stands for the start.
		typed, key, secret string
		front              woo.Interceptor
		guarded, untrusted bool
		want               string
	}{
		"https":                      {want: "https://SECURE basic UTC USD Sunday"},
		"http":                       {typed: "http://PLAIN", want: "http://PLAIN oauth-header"},
		"an admin page, no scheme":   {typed: "SECURE/wp-admin/admin.php?page=wc-settings", want: "https://SECURE basic"},
		"https where there is none":  {typed: "PLAIN", want: "Begin it with http://"},
		"a password in the address":  {typed: "https://me:pw@SECURE", want: "no user name or password"},
		"no address":                 {typed: "ftp://SECURE", want: "must be like https://shop.example"},
		"a wrong key":                {key: "ck_wrong", want: "Consumer key is invalid.). Make a key"},
		"a wrong secret":             {secret: "cs_wrong", want: "Consumer secret is invalid"},
		"a wrong secret over http":   {typed: "http://PLAIN", secret: "cs_wrong", want: "refused the key or its secret"},
		"swapped":                    {key: woo.Secret, secret: woo.Key, want: "are swapped"},
		"a private address":          {guarded: true, want: "127.0.0.1 is not a public address, and SHELFRANK_WEBHOOK_ALLOW_CIDRS"},
		"an unknown certificate":     {untrusted: true, want: "certificate cannot be trusted"},
		"another kind of site":       {front: answering("/", 200, "<html></html>"), want: "no WordPress or WooCommerce was found"},
		"another kind of API":        {front: answering("/", 200, "{}"), want: "no WordPress or WooCommerce was found"},
		"WordPress alone":            {front: answering("/wc/", 404, `{"code": "rest_no_route"}`), want: "runs WordPress, but not WooCommerce"},
		"a PHP notice":               {front: answering("/", 200, `<b>Notice</b> {"home": "x"}`), want: "^the store prints text before its answer"},
		"a PHP notice at the end":    {front: answering("/", 200, `{"home": "x"} <b>Notice</b>`), want: "^the store's answer was cut short, or has other text"},
		"a firewall":                 {front: answering("/", 403, "Blocked"), want: "Let /wp-json/ through its firewall"},
		"a fixed offset":             {front: index(`{"gmt_offset": "-5", "timezone_string": ""}`), want: "Etc/GMT+5"},
		"a fixed offset of 5½ hours": {front: index(`{"gmt_offset": 5.5, "timezone_string": ""}`), want: "Asia/Kolkata"},
		"a proxy that hides https": {want: "https://SECURE oauth-header", front: func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			r.TLS = nil
			store.ServeHTTP(w, r)
		}},
		"a server that drops the header": {want: "oauth-query", front: func(w http.ResponseWriter, r *http.Request, store http.Handler) {
			r.Header.Del("Authorization")
			store.ServeHTTP(w, r)
		}},
		"plain permalinks": {want: "Settings > Permalinks", front: func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			_, _ = io.WriteString(w, map[bool]string{true: `{"home": "x"}`, false: "<html></html>"}[r.FormValue("rest_route") == "/"])
		}},
		"a redirect to https":      {typed: "http://PLAIN/to/https/SECURE", want: "https://SECURE basic"},
		"a redirect to http":       {typed: "https://SECURE/to/http/PLAIN", want: "redirects to http://PLAIN. If that is the store"},
		"a redirect to other host": {typed: "https://SECURE/to/https/elsewhere.invalid", want: "redirects to https://elsewhere.invalid"},
	} {
		t.Run(name, func(t *testing.T) {
			store := woo.New()
			store.WeekStart = "0"
			store.Intercept(c.front)
			site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if _, _, isBasic := r.BasicAuth(); isBasic && r.TLS == nil || strings.Contains(r.URL.RawQuery, woo.Secret) {
					t.Error("the secret was sent where others can read it")
				}
				if target, moved := strings.CutPrefix(r.URL.Path, "/to/"); moved {
					http.Redirect(w, r, strings.Replace(target, "/", "://", 1), http.StatusMovedPermanently)
				} else {
					store.ServeHTTP(w, r)
				}
			})
			plain, secure := httptest.NewServer(site), httptest.NewTLSServer(site)
			defer plain.Close()
			defer secure.Close()
			hosts := strings.NewReplacer("PLAIN", plain.Listener.Addr().String(), "SECURE", secure.Listener.Addr().String())

			allowed := webhook.Allowed{netip.MustParsePrefix("127.0.0.1/32")}
			if c.guarded {
				allowed = nil
			}
			connector := woocommerce.New(allowed, false)
			connector.Hurry(time.Minute)
			if !c.untrusted {
				connector.Trust(secure.Certificate())
			}
			found, err := connector.Probe(t.Context(), source.Input{
				URL: hosts.Replace(cmp.Or(c.typed, "https://SECURE/")), Key: cmp.Or(c.key, woo.Key), Secret: cmp.Or(c.secret, woo.Secret),
			})
			got := fmt.Sprint(err)
			if err == nil {
				got = fmt.Sprintln(found.URL, found.Credentials.Access["method"], found.TimeZone, found.Currency, found.WeekStart)
			}
			contains(t, "^"+got, hosts.Replace(c.want))
		})
	}
}
