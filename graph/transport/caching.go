package transport

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

const (
	// publicCaching lets browsers and CDNs keep a storefront's page for five seconds.
	publicCaching = "public, max-age=5"
	// smallBody is too small to gain from compression.
	smallBody = 1024
)

// allowCaching sets the headers that say who may keep the response, and reports whether the
// client already has it.
func (resp *Response) allowCaching(header http.Header, r *http.Request) (unchanged bool) {
	header.Add("Vary", "Authorization, Accept, Accept-Encoding")
	if r.Method != http.MethodGet || resp.Failed {
		header.Set("Cache-Control", "no-store")
		return false
	}
	if resp.Public {
		header.Set("Cache-Control", publicCaching)
	} else {
		header.Set("Cache-Control", "private, no-cache")
	}
	resp.tagOnce.Do(func() {
		sum := sha256.Sum256(resp.Body)
		resp.tag = `"` + base64.RawURLEncoding.EncodeToString(sum[:16]) + `"`
	})
	// Weak, since it stands for the compressed body too.
	header.Set("Etag", "W/"+resp.tag)
	held := r.Header.Get("If-None-Match")
	return held == "*" || strings.Contains(held, resp.tag)
}

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return w
}}

// bodyFor returns the body as the client accepts it. Compressing here and not in a middleware
// means that a cached page is compressed once.
func (resp *Response) bodyFor(header http.Header, r *http.Request) []byte {
	if len(resp.Body) < smallBody || !acceptsGzip(r.Header.Get("Accept-Encoding")) {
		return resp.Body
	}
	resp.gzipOnce.Do(func() {
		buffer, w := bytes.NewBuffer(make([]byte, 0, len(resp.Body)/3)), compressors.Get().(*gzip.Writer)
		defer compressors.Put(w)
		// Writing to memory cannot fail.
		w.Reset(buffer)
		_, _ = w.Write(resp.Body)
		_ = w.Close()
		resp.gzipped = buffer.Bytes()
	})
	header.Set("Content-Encoding", "gzip")
	return resp.gzipped
}

func acceptsGzip(accepted string) bool {
	for coding := range strings.SplitSeq(accepted, ",") {
		name, weight, weighed := strings.Cut(coding, ";")
		if strings.EqualFold(strings.TrimSpace(name), "gzip") {
			q, _ := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return !weighed || q > 0
		}
	}
	return false
}
