package value

import (
	"net/url"

	fields "github.com/shelfrank/shelfrank/internal/platform/field"
)

// ShopifyThumbnail returns the address at which Shopify serves one of its pictures 400 pixels wide. It returns "" for a
// picture from anywhere else.
func ShopifyThumbnail(picture string) string {
	address, err := url.Parse(picture)
	if err != nil || address.Host != "cdn.shopify.com" {
		return ""
	}
	query := address.Query()
	query.Set("width", "400")
	address.RawQuery = query.Encode()
	link, _ := fields.Link("thumbnail", address.String())
	return link
}
