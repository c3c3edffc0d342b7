package woocommerce

import (
	"context"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

const (
	maxRedirects = 5
	indexFields  = "name,url,home,gmt_offset,timezone_string"
)

// site is a WordPress whose API has been found, at address + prefix.
type site struct {
	address, prefix string
	// index is empty if a plugin keeps it from visitors.
	index gjson.Result
}

// ownPage matches the pages of WordPress whose address people paste for the store's.
var ownPage = regexp.MustCompile(`(/index\.php)?(/(wp-admin|wp-json|wp-login\.php)(/.*)?)?/*$`)

func withoutPage(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host, path, _ := strings.Cut(rest, "/")
	return scheme + "://" + host + ownPage.ReplaceAllString("/"+path, "")
}

// discover finds a site's API without using the key. It follows redirects within the site, such as to https or www.
func (c *Connector) discover(ctx context.Context, address string) (*site, error) {
	var first *failure
	// The second prefix is that of servers that cannot rewrite addresses.
	prefixes := []string{"/wp-json", "/index.php/wp-json"}
	for redirects := 0; len(prefixes) > 0; {
		s := &site{address: address, prefix: prefixes[0]}
		r, err := (&client{c, access{root: address + s.prefix}}).get(ctx, "/", url.Values{"_fields": {indexFields}})
		f := failureOf(err)
		switch {
		case err == nil && isIndex(r):
			s.index = r.Result
			return s, nil
		case err == nil:
		case f == nil || f.status == 0 || f.garbled || f.status >= http.StatusInternalServerError || f.status == http.StatusTooManyRequests:
			return nil, err
		case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden:
			if f.code == "" {
				return nil, err
			}
			return s, nil
		case f.location != nil:
			moved := withoutPage(f.location.Scheme + "://" + f.location.Host + f.location.EscapedPath())
			if !sameSite(address, f.location) {
				return nil, source.Misconfigured("url", "%s redirects to %s. If that is the store, connect it by that address", address, moved)
			}
			if strings.Contains(f.location.Path, "/wp-json") && moved != address {
				redirects++
				if redirects > maxRedirects {
					return nil, source.Misconfigured("url", "%s redirects in a circle. Check the site's address under Settings > General in WordPress", address)
				}
				address = moved
				continue
			}
		}
		prefixes = prefixes[1:]
		if first == nil {
			first = f
		}
	}
	r, err := (&client{c, access{root: address}}).send(ctx, http.MethodGet, "/", url.Values{"rest_route": {"/"}, "_fields": {indexFields}}, nil)
	if err == nil && isIndex(r) {
		return nil, source.Misconfigured("url", "%s has plain permalinks, with which WooCommerce ignores its keys. In WordPress, choose any other structure under Settings > Permalinks", address)
	}
	if f := failureOf(err); f != nil && f.garbled {
		return nil, err
	}
	cause := "it has no /wp-json/"
	if first != nil {
		cause = first.Message
	}
	return nil, source.Misconfigured("url", "no WordPress or WooCommerce was found at %s: give the address of the store's home page. At /wp-json/, %s", address, cause)
}

func isIndex(r *reply) bool { return r.Get("gmt_offset").Exists() || r.Get("home").Exists() }

// sameSite reports whether the key may follow a redirect: not to another host, and never from https to http.
func sameSite(address string, to *url.URL) bool {
	from, err := url.Parse(address)
	bare := func(u *url.URL) string { return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.") }
	return err == nil && bare(from) == bare(to) && (to.Scheme == "https" || to.Scheme == from.Scheme)
}
