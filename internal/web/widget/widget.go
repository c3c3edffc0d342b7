// Package widget serves the script that puts shelves and badges on a shop's own pages.
package widget

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

// Route is where the script is. It finds the API beside itself.
const Route = "/shelf.js"

var (
	//go:embed js
	sources embed.FS
	//go:embed styles.css
	styles string

	// modules are in order of their imports. They become one scope, so their top-level names must differ.
	modules = []string{"api", "base", "tracking", "shelf", "badge"}

	// The sources keep these simple: an import is one line, and no string holds "/*" or has a line that begins with "//".
	commentsAndImports = regexp.MustCompile(`(?m)/\*(?s:.*?)\*/|^ *//.*|^import .*|^export `)
	lineBreaks         = regexp.MustCompile(`\s*\n\s*`)
)

func compact(source string) string {
	return lineBreaks.ReplaceAllString(commentsAndImports.ReplaceAllString(source, ""), "\n")
}

// bundle joins the modules into one plain script, which a page may have several times. Its first semicolon
// ends whatever a plugin that combines scripts has put before it.
func bundle() []byte {
	var joined strings.Builder
	for _, name := range modules {
		source, err := sources.ReadFile("js/" + name + ".js")
		if err != nil {
			panic(err)
		}
		joined.Write(source)
	}
	body := strings.Replace(compact(joined.String()), `"STYLES"`, strconv.Quote(compact(styles)), 1)
	return fmt.Appendf(nil, `;(() => { "use strict"; if (customElements.get("shelfrank-shelf")) return;%s})();`+"\n", body)
}

// Handler serves the script to any site.
func Handler() http.Handler {
	script := bundle()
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

// collapse hides the shelves unless the script has defined them. It names no neighbour, since editors and
// plugins put other things before a script, or move it to the page's end.
const collapse = `document.head.appendChild(document.createElement('style')).append('shelfrank-shelf:not(:defined){display:none!important}')`

// Snippet returns the HTML that shows a shelf. The style holds its place until the script has come, and the handlers give that
// place up if the script never comes, or the browser is too old to run it. The element has the key and the address too, for
// plugins that combine scripts and drop their tags. It is one line, since WordPress turns a line break into a <br>.
//
// For a shelf that ranks by products, the page must replace PRODUCT_ID.
func Snippet(publicURL, handle, key string, forProducts bool) string {
	products := ""
	if forProducts {
		products = ` product-ids="PRODUCT_ID"`
	}
	return fmt.Sprintf(`<shelfrank-shelf handle="%[2]s"%[6]s key="%[3]s" endpoint="%[1]s/graphql" style="display:block;height:21em"></shelfrank-shelf>`+
		`<script async src="%[1]s%[4]s" data-key="%[3]s" onload="this.onerror()" onerror="%[5]s"></script>`,
		html.EscapeString(publicURL), html.EscapeString(handle), html.EscapeString(key), Route, collapse, products)
}
