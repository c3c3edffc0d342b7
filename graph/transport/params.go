package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfrank/shelfrank/internal/platform/memory"
)

// What the costliest requests take for each of their bytes, until the limits on tokens stop them:
// JSON that is all small objects, and a query that is one list of digits.
const (
	jsonFactor, maxJSONBytes   = 100, 170 * memory.MB
	queryFactor, maxQueryBytes = 200, 200 * memory.MB
	// unreserved is the most that a request takes without waiting for the budget of work.
	unreserved = 13 * memory.MB
)

// parameters are the parts of a request that GraphQL over HTTP names.
type parameters struct {
	Query, OperationName  string
	Variables, Extensions map[string]any
}

// Params parses the request, and puts its files among its variables. A large one first waits for
// the memory that it will take, and holds it until it is closed. A body of more than so many JSON
// tokens is refused.
func (r *Request) Params(ctx context.Context, maxTokens int) (*graphql.RawParams, error) {
	p, err := r.parseWithinMemory(ctx, maxTokens)
	if err != nil {
		return nil, err
	}
	if p.Query == "" && p.Extensions["persistedQuery"] == nil {
		return nil, refuse(http.StatusBadRequest, "the request has no query")
	}
	params := &graphql.RawParams{Query: p.Query, OperationName: p.OperationName, Variables: p.Variables, Extensions: p.Extensions}
	return params, r.addFiles(params)
}

func (r *Request) parseWithinMemory(ctx context.Context, maxTokens int) (p parameters, err error) {
	if r.work == nil {
		return r.parse(maxTokens)
	}
	forJSON := min(jsonFactor*int64(len(r.Raw)), maxJSONBytes)
	// The smallest budget that can be set has less than both limits together.
	forQuery := func() int64 { return min(queryFactor*int64(len(p.Query)), maxQueryBytes, r.work.Total()-forJSON) }
	var release func()
	if forJSON > unreserved {
		release, err = r.work.ReserveInTwoSteps(ctx, forJSON, func() (_ int64, err error) {
			p, err = r.parse(maxTokens)
			return forQuery(), err
		})
	} else {
		p, err = r.parse(maxTokens)
		if err == nil && forQuery() > unreserved {
			release, err = r.work.Reserve(ctx, forQuery())
		}
	}
	if release != nil {
		r.releases = append(r.releases, release)
	}
	return p, err
}

func (r *Request) parse(maxTokens int) (p parameters, err error) {
	switch {
	case r.Method == http.MethodGet:
		// The limit on headers bounds it.
		err = p.fromQueryString(string(r.Raw))
	case countTokens(r.Raw) > maxTokens:
		err = refuse(http.StatusRequestEntityTooLarge, "the request's JSON is over the token limit of %d", maxTokens)
	default:
		err = decode("the request", r.Raw, &p)
	}
	return p, err
}

// countTokens bounds the tokens of JSON without parsing it: each but the first follows one of these
// marks. The same marks inside strings count too.
func countTokens(text []byte) (tokens int) {
	for _, mark := range []byte("[{,:") {
		tokens += bytes.Count(text, []byte{mark})
	}
	return tokens
}

func (p *parameters) fromQueryString(raw string) error {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return refuse(http.StatusBadRequest, "the query string is malformed: %v", err)
	}
	p.Query = values.Get("query")
	p.OperationName = values.Get("operationName")
	if !utf8.ValidString(p.Query) {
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
