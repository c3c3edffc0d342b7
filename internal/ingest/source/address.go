package source

import (
	"net/url"
	"strings"

	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// SiteAddress reads a store's address as people type it, and returns it with a scheme and with no closing slash or query.
func SiteAddress(typed string) (string, error) {
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	u, ok := field.WebAddress(typed)
	if !ok {
		return "", Misconfigured("url", "the store's address must be like https://shop.example")
	}
	if u.User != nil {
		return "", Misconfigured("url", "the store's address must hold no user name or password")
	}
	return u.Scheme + "://" + strings.ToLower(u.Host) + strings.TrimRight(u.EscapedPath(), "/"), nil
}

// site returns an address without its scheme and www, so that http://www.shop.example and https://shop.example are the
// same store.
func site(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return strings.TrimPrefix(u.Host, "www.") + u.Path
}
