package preview

import (
	"net/http"
	"regexp"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
)

// previewPath admits a shop's UID and a preview's file, and so nothing that could name an original.
var previewPath = regexp.MustCompile(`^` + Route + `([0-9a-f-]{36})/([A-Z2-7]{26,64}(?:-thumb)?\.png)$`)

// ServeHTTP serves previews to whoever has their URL. It needs no key and no database.
func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	match := previewPath.FindStringSubmatch(r.URL.Path)
	if match == nil {
		http.NotFound(w, r)
		return
	}
	shopUID, file := match[1], match[2]

	blob, err := s.blobs.Open(r.Context(), previewKey(shopUID, file))
	if blobstore.Missing(err) {
		http.NotFound(w, r)
		return
	} else if err != nil {
		if r.Context().Err() == nil {
			s.log.ErrorContext(r.Context(), "A preview could not be read", "error", err)
		}
		http.Error(w, "storage is unavailable", http.StatusServiceUnavailable)
		return
	}
	defer blob.Close()

	header.Set("Content-Type", previewType)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("ETag", `"`+file+`"`)
	// Storefronts are on other origins.
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Cross-Origin-Resource-Policy", "cross-origin")
	http.ServeContent(w, r, "", time.Time{}, blob)
}
