// Package widget serves the script that puts shelves and badges on a shop's own pages.
package widget

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

// Route is where the script is. It finds the API beside itself.
const Route = "/shelf.js"

//go:embed shelf.js
var script []byte

// Handler serves the script to any site.
func Handler() http.Handler {
	// The tag is weak, since it stands for the compressed script too.
	tag := fmt.Sprintf(`W/"%.16x"`, sha256.Sum256(script))
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Type", "text/javascript; charset=utf-8")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		// Pages name no version, so an upgrade reaches them within the hour.
		header.Set("Cache-Control", "public, max-age=3600, stale-while-revalidate=86400, stale-if-error=86400")
		header.Set("Etag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(script))
	}))
}

// Snippet returns the HTML that shows a shelf. The style holds its place until the script has come,
// and the handler gives that place up if the script never does. For a shelf that ranks by products, the page must replace PRODUCT_ID.
func Snippet(publicURL, handle, key string, forProducts bool) string {
	products := ""
	if forProducts {
		products = ` product-ids="PRODUCT_ID"`
	}
	return fmt.Sprintf(`<shelfrank-shelf handle="%s"%s style="display:block;height:21em"></shelfrank-shelf>
<script async src="%s" data-key="%s" onerror="this.previousElementSibling.remove()"></script>`,
		html.EscapeString(handle), products, html.EscapeString(publicURL+Route), html.EscapeString(key))
}
