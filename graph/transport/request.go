// Package transport is GraphQL over HTTP: GET, POST and multipart uploads in, and responses with
// the status and media type that the specification asks for. gqlgen's own transports differ from it.
package transport

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"

	"github.com/99designs/gqlgen/graphql"

	"github.com/shelfrank/shelfrank/internal/fault"
)

// MaxBody is the limit on a JSON request.
const MaxBody = 8 << 20

// Error is a request that HTTP itself refuses.
type Error struct {
	Status int
	Fault  *fault.Error
}

func (e *Error) Error() string { return e.Fault.Message }
func (e *Error) Unwrap() error { return e.Fault }

func refuse(status int, format string, args ...any) *Error {
	return &Error{status, fault.New(fault.Invalid, "", format, args...)}
}

// ErrMutationByGet refuses a mutation that a link or a cache could repeat.
var ErrMutationByGet = refuse(http.StatusMethodNotAllowed, "send a mutation by POST")

var errBodyTooLarge = refuse(http.StatusRequestEntityTooLarge, "the request body is over the limit of 8 MiB")

// Request is a request that has been read, but not parsed.
type Request struct {
	Method string
	// Raw is the query string of a GET, or the JSON of a POST.
	Raw     []byte
	uploads *uploads
}

// Read takes the request off the wire. The caller closes it.
func Read(w http.ResponseWriter, r *http.Request, mayUpload bool) (*Request, error) {
	if r.Method == http.MethodGet {
		return &Request{Method: r.Method, Raw: []byte(r.URL.RawQuery)}, nil
	}
	if r.Method != http.MethodPost {
		return nil, refuse(http.StatusMethodNotAllowed, "use GET or POST")
	}
	mediaType := r.Header.Get("Content-Type")
	if mediaType != "application/json" {
		mediaType, _, _ = mime.ParseMediaType(mediaType)
	}
	switch {
	case mediaType == "multipart/form-data" && mayUpload:
		return readMultipart(w, r)
	case mediaType == "multipart/form-data":
		return nil, fault.New(fault.Forbidden, "", "an upload needs a key with the backend role")
	case mediaType != "application/json":
		return nil, refuse(http.StatusUnsupportedMediaType, "send Content-Type: application/json")
	case r.ContentLength > MaxBody:
		return nil, errBodyTooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errBodyTooLarge
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "the request body could not be read: %v", err)
	}
	return &Request{Method: r.Method, Raw: body}, nil
}

// Close removes the request's uploads.
func (r *Request) Close() {
	if r.uploads != nil {
		r.uploads.close()
	}
}

// HasFiles reports whether the request came as a multipart form.
func (r *Request) HasFiles() bool { return r.uploads != nil }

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
			return nil // Params reports bad JSON.
		}
	}
	return refuse(http.StatusRequestEntityTooLarge, "the request's JSON is over the token limit of %d", limit)
}

// Params parses the request.
func (r *Request) Params() (*graphql.RawParams, error) {
	var params graphql.RawParams
	var err error
	if r.Method == http.MethodGet {
		err = parseQueryString(string(r.Raw), &params)
	} else {
		err = decode("the request", r.Raw, &params)
	}
	if err != nil {
		return nil, err
	}
	if params.Query == "" && params.Extensions["persistedQuery"] == nil {
		return nil, refuse(http.StatusBadRequest, "the request has no query")
	}
	if r.uploads != nil {
		err = r.uploads.addTo(&params)
	}
	return &params, err
}

func parseQueryString(raw string, params *graphql.RawParams) error {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return refuse(http.StatusBadRequest, "the query string is malformed: %v", err)
	}
	params.Query, params.OperationName = values.Get("query"), values.Get("operationName")
	for name, into := range map[string]*map[string]any{"variables": &params.Variables, "extensions": &params.Extensions} {
		if value := values.Get(name); value != "" {
			if err := decode(name, []byte(value), into); err != nil {
				return err
			}
		}
	}
	return nil
}

// decode keeps numbers as they were written, so that no amount passes through a float.
func decode(what string, data []byte, into any) error {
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
