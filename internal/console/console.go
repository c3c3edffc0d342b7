// Package console serves the web pages for merchandisers and admins.
package console

import "net/http"

// Handler serves every path that no other route takes.
func Handler() http.Handler { return http.NotFoundHandler() }
