// Package console serves the web pages for merchandisers and admins. They are static, and do all
// their work through the public GraphQL API.
package console

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"time"
)

//go:embed web
var files embed.FS

// policy lets a page run the console's own files and talk to its own server, and nothing else.
// Pictures alone may come from elsewhere, since a product's imageUrl is on the shop's site. Trusted
// Types with no policy make the browser refuse every way of turning a string into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' https: data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Handler serves every path that no other route takes.
func Handler() http.Handler { return http.HandlerFunc(serve) }

func serve(w http.ResponseWriter, r *http.Request) {
	name := "web" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	content, err := files.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "This is the console. The API is at /graphql.", http.StatusMethodNotAllowed)
		return
	}
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	// Files keep their names between releases, so a browser must ask each time.
	header.Set("Cache-Control", "no-cache")
	header.Set("Etag", fmt.Sprintf(`"%.16x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// SignInURL returns a link that opens the console signed in. The key is in the fragment, which a
// browser never sends.
func SignInURL(publicURL, key string) string { return publicURL + "/#key=" + key }
