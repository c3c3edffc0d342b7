package transport

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/rs/cors"
)

// preflightLife is in seconds, and the most that Chromium accepts.
const preflightLife = 7200

var anyOrigin = []string{"*"}

// Origins are the sites whose pages may call the endpoint.
type Origins struct{ patterns []string }

var originPattern = regexp.MustCompile(`^(\*|[a-z][a-z0-9+.-]*://(\*\.)?[^\s/*?#@]+)$`)

// UnmarshalText reads "none", or origins with commas between.
func (o *Origins) UnmarshalText(text []byte) error {
	if string(text) == "none" {
		return nil
	}
	for origin := range strings.SplitSeq(string(text), ",") {
		origin = strings.TrimSpace(origin)
		if !originPattern.MatchString(origin) {
			return fmt.Errorf("%q is not *, none, or an origin such as https://shop.example or https://*.shop.example, with no path", origin)
		}
		o.patterns = append(o.patterns, origin)
	}
	return nil
}

// Allow lets the origins' pages call next, and read its refusals too. A key is no cookie: a page
// has only the one it was given, so credentials are never allowed.
func (o Origins) Allow(next http.Handler) http.Handler {
	if len(o.patterns) == 0 {
		return next
	}
	allowed := cors.New(cors.Options{
		AllowedOrigins: o.patterns, AllowedMethods: []string{http.MethodGet, http.MethodPost},
		// Clients and tracers add headers of their own.
		AllowedHeaders: []string{"*"}, ExposedHeaders: []string{"ETag", "Retry-After", "X-Request-Id"},
		MaxAge: preflightLife,
	}).Handler(next)
	if !slices.Contains(o.patterns, "*") {
		return allowed
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A CDN that ignores Vary may hand a page the answer to a request that named no origin.
		if _, named := r.Header["Origin"]; !named {
			w.Header()["Access-Control-Allow-Origin"] = anyOrigin
		}
		allowed.ServeHTTP(w, r)
	})
}
