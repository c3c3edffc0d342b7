package woocommerce

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

// Probe implements source.Connector. It finds the API and a way in which the store takes the key, and reads its settings.
func (c *Connector) Probe(ctx context.Context, in source.Input) (*source.Store, error) {
	address, err := source.SiteAddress(in.URL)
	switch {
	case err != nil:
		return nil, err
	case in.Key == "":
		return nil, source.Misconfigured("key", "the consumer key is missing. %s", keyRemedy)
	case in.Secret == "":
		return nil, source.Misconfigured("secret", "the consumer secret is missing. %s", keyRemedy)
	case strings.HasPrefix(in.Key, "cs_") && strings.HasPrefix(in.Secret, "ck_"):
		return nil, source.Misconfigured("key", "the key and the secret are swapped: the key begins with ck_, and the secret with cs_")
	}
	site, err := c.discover(ctx, withoutPage(address))
	if err != nil {
		return nil, err
	}
	api, err := c.signIn(ctx, site, in)
	if err != nil {
		return nil, err
	}
	currency, err := api.get(ctx, "/wc/v3/data/currencies/current", nil)
	if err != nil {
		return nil, err
	}
	return &source.Store{
		Platform: source.WooCommerce, URL: site.address, Credentials: api.credentials(in.WebhookSecret),
		Currency: source.Text(currency.Get("code")), TimeZone: zoneOf(site.index), WeekStart: api.weekStart(ctx),
	}, nil
}

// signIn returns a client with the first way of presenting the key that the store takes.
func (c *Connector) signIn(ctx context.Context, s *site, in source.Input) (*client, error) {
	var refused *failure
	for _, method := range []string{basic, oauthHeader, oauthQuery} {
		// Basic would show the secret to anybody on the way.
		if method == basic && !strings.HasPrefix(s.address, "https:") {
			continue
		}
		for _, signed := range s.ownAddresses() {
			api := &client{c, access{in.Key, in.Secret, method, s.address + s.prefix, signed + s.prefix}}
			_, err := api.page(ctx, orders.route, url.Values{"per_page": {"1"}, "_fields": {"id"}})
			f := failureOf(err)
			switch {
			case f == nil:
				return api, err
			case f.code == codeNoRoute:
				return nil, source.Misconfigured("url", "%s runs WordPress, but not WooCommerce. Activate WooCommerce there, or give the store's own address", s.address)
			case f.status != http.StatusUnauthorized && f.status != http.StatusForbidden:
				return nil, err
			case refused == nil || refused.code != codeBadKey:
				refused = f
			}
			// Signing for another address can only help if the store saw the signature and found it wrong.
			if f.code != codeBadKey || method == basic {
				break
			}
		}
		if refused.code == codeBadKey {
			break
		}
	}
	return nil, refused
}

// ownAddresses returns the addresses that WordPress may believe it has, the likeliest first.
func (s *site) ownAddresses() (all []string) {
	for _, address := range []string{s.address, strings.TrimRight(source.Text(s.index.Get("home")), "/")} {
		_, rest, ok := strings.Cut(address, "://")
		for _, candidate := range []string{address, "http://" + rest, "https://" + rest} {
			if ok && !slices.Contains(all, candidate) {
				all = append(all, candidate)
			}
		}
	}
	return all
}

// partHours has a zone that keeps each fixed offset which is no whole number of hours.
var partHours = map[float64]string{
	-9.5: "Pacific/Marquesas", 3.5: "Asia/Tehran", 4.5: "Asia/Kabul", 5.5: "Asia/Kolkata", 5.75: "Asia/Kathmandu",
	6.5: "Asia/Yangon", 8.75: "Australia/Eucla", 9.5: "Australia/Darwin",
}

// zoneOf returns the store's time zone, or "".
func zoneOf(index gjson.Result) string {
	offset := index.Get("gmt_offset")
	switch name, hours := source.Text(index.Get("timezone_string")), offset.Float(); {
	case name != "" || !offset.Exists():
		return name
	case hours == 0:
		return "UTC"
	case hours == float64(int(hours)):
		// The IANA names invert the sign: UTC+2 is Etc/GMT-2.
		return fmt.Sprintf("Etc/GMT%+d", -int(hours))
	default:
		return partHours[hours]
	}
}

// weekStart returns nil if the store does not tell. An administrator's WooCommerce key reaches the first route,
// and a WordPress application password the second.
func (c *client) weekStart(ctx context.Context) *time.Weekday {
	for _, way := range [][2]string{{"/wc-admin/options", "options"}, {"/wp/v2/settings", "_fields"}} {
		if r, err := c.send(ctx, http.MethodGet, way[0], url.Values{way[1]: {"start_of_week"}}, nil); err == nil {
			if day := source.Text(r.Get("start_of_week")); len(day) == 1 && day >= "0" && day <= "6" {
				return new(time.Weekday(day[0] - '0'))
			}
		}
	}
	return nil
}
