package source

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/platform/webhook"
)

// localDomains are the top levels under which no name is on the internet.
var localDomains = []string{"localhost", "local", "localdomain", "internal", "lan", "home", "arpa"}

// wordPressPorts are those that WooCommerce's webhooks may use, by WordPress's wp_http_validate_url.
var wordPressPorts = []string{"", "80", "443", "8080"}

// WebhookReachable reports whether the store could post to WebhookURL, going by its text alone. Neither platform
// posts to a private address, even from the same network, and Shopify posts only by https.
func (s *Source) WebhookReachable() bool {
	u, err := url.Parse(s.WebhookURL)
	if err != nil || !isPublic(u.Hostname()) {
		return false
	}
	if s.Platform == Shopify {
		return u.Scheme == "https"
	}
	return slices.Contains(wordPressPorts, u.Port())
}

func isPublic(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return webhook.Allowed(nil).Check(address) == nil
	}
	// A name with no dot, such as a container's, is known only on its own network.
	labels := strings.Split(strings.ToLower(strings.TrimSuffix(host, ".")), ".")
	return len(labels) > 1 && !slices.Contains(localDomains, labels[len(labels)-1])
}
