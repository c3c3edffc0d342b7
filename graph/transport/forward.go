package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"unicode/utf8"

	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// Forward hands the request to gqlgen's server, whose extensions keep the response. It first
// refuses what gqlgen would mend or cut short in silence, or answer with an error that has no code.
func (r *Request) Forward(ctx context.Context, server http.Handler) error {
	// No header is passed on: gqlgen refuses a request with Upgrade, which Java's client always sends.
	forwarded := &http.Request{Method: r.Method, URL: &url.URL{}, Header: http.Header{"Content-Type": {"application/json"}}}
	// An empty struct checks that the variables are an object, and leaves their values to gqlgen.
	if _, err := parse[struct{}](r); err != nil {
		return err
	}
	if r.Method == http.MethodGet {
		values, _ := url.ParseQuery(string(r.Raw))
		values.Set("variables", string(field.FlagSurrogates([]byte(values.Get("variables")))))
		forwarded.URL.RawQuery = values.Encode()
	} else {
		forwarded.Body = io.NopCloser(bytes.NewReader(field.FlagSurrogates(r.Raw)))
	}
	server.ServeHTTP(discard{}, forwarded.WithContext(ctx))
	return nil
}

type discard struct{}

func (discard) Header() http.Header         { return http.Header{} }
func (discard) Write(p []byte) (int, error) { return len(p), nil }
func (discard) WriteHeader(int)             {}

// CheckTokens refuses a body of more JSON tokens, whose values would take many times its size in
// memory. A GET is bounded by the limit on headers.
func (r *Request) CheckTokens(limit int) error {
	if r.Method == http.MethodGet || len(r.Raw) <= limit {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(r.Raw))
	decoder.UseNumber()
	for range limit + 1 {
		if _, err := decoder.Token(); err != nil {
			return nil // Forward reports bad JSON.
		}
	}
	return refuse(http.StatusRequestEntityTooLarge, "the request's JSON is over the token limit of %d", limit)
}

type parameters[V any] struct {
	Query, OperationName string
	Variables            V
	Extensions           map[string]any
}

func parse[V any](r *Request) (p parameters[V], err error) {
	if r.Method == http.MethodGet {
		err = p.fromQueryString(string(r.Raw))
	} else {
		err = decode("the request", r.Raw, &p)
	}
	if err == nil && p.Query == "" && p.Extensions["persistedQuery"] == nil {
		err = refuse(http.StatusBadRequest, "the request has no query")
	}
	return p, err
}

func (p *parameters[V]) fromQueryString(raw string) error {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return refuse(http.StatusBadRequest, "the query string is malformed: %v", err)
	}
	if p.Query, p.OperationName = values.Get("query"), values.Get("operationName"); !utf8.ValidString(p.Query) {
		return refuse(http.StatusBadRequest, "query must be UTF-8 text")
	}
	for name, into := range map[string]any{"variables": &p.Variables, "extensions": &p.Extensions} {
		if value := values.Get(name); value != "" {
			if err := decode(name, []byte(value), into); err != nil {
				return err
			}
		}
	}
	return nil
}

func decode(what string, data []byte, into any) error {
	// The decoder would turn all bad bytes into one character, and so merge IDs that differ.
	if !utf8.Valid(data) {
		return refuse(http.StatusBadRequest, "%s must be UTF-8 text", what)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return refuse(http.StatusBadRequest, "%s has a JSON %s where none can be, at byte %d", what, wrong.Value, wrong.Offset)
	} else if err != nil {
		return refuse(http.StatusBadRequest, "%s is not valid JSON: %v", what, err)
	} else if decoder.More() {
		return refuse(http.StatusBadRequest, "%s has more after its JSON value", what)
	}
	return nil
}
