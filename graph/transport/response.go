package transport

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

const graphQLResponse = "application/graphql-response+json"

// statusClientLeft is nginx's status for a request whose client has gone. Only logs and metrics see it.
const statusClientLeft = 499

// Response is an answer that is ready to be written, any number of times.
type Response struct {
	Body []byte
	// Failed is set if the body has any error.
	Failed bool
	// Mutated is set if it answers a mutation, which must run again when it is sent again.
	Mutated bool
	// Until is when the answer is due to change, or the zero time.
	Until time.Time
	// Retry is set if the same request is likely to succeed in a moment.
	Retry bool

	status int
	// publicCaching is set if a shared cache may keep it for those who send the same key.
	publicCaching string
	// rejected marks a well-formed request that could not be run.
	rejected bool

	tagOnce, gzipOnce sync.Once
	tag               string
	gzipped           []byte
}

// Result is the answer of an operation that ran.
func Result(result *graphql.Response) *Response {
	if len(result.Errors) > 0 || len(result.Extensions) > 0 {
		return &Response{Body: encode(result), Failed: len(result.Errors) > 0, status: http.StatusOK}
	}
	// encoding/json would scan all the data again.
	body := make([]byte, 0, len(result.Data)+len(`{"data":}`))
	body = append(append(append(body, `{"data":`...), result.Data...), '}')
	return &Response{Body: body, status: http.StatusOK}
}

// Rejection is the answer to a query that does not parse or is not valid.
func Rejection(errs gqlerror.List) *Response {
	return &Response{Body: encode(map[string]any{"errors": errs}), Failed: true, status: http.StatusOK, rejected: true}
}

// Refusal is the answer to a request that was stopped by err, which the client sees as shown.
func Refusal(err error, shown *gqlerror.Error) *Response {
	status := http.StatusInternalServerError
	if e, ok := errors.AsType[*Error](err); ok {
		status = e.Status
	} else if f := fault.As(err); f != nil {
		switch f.Code {
		case fault.Unauthenticated:
			status = http.StatusUnauthorized
		case fault.Forbidden:
			status = http.StatusForbidden
		case fault.RateLimited:
			status = http.StatusTooManyRequests
		case fault.Busy:
			status = http.StatusServiceUnavailable
		default:
			status = http.StatusBadRequest
		}
	} else if errors.Is(err, context.Canceled) {
		status = statusClientLeft
	}
	retry := status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
	return &Response{Body: encode(map[string]any{"errors": gqlerror.List{shown}}), Failed: true, Retry: retry, status: status}
}

func encode(v any) []byte {
	body, err := json.Marshal(v)
	if err != nil {
		return []byte(`{"errors":[{"message":"internal error","extensions":{"code":"INTERNAL"}}]}`)
	}
	return body
}

// Write sends the response in the media type that the client accepts. Only the newer of the two
// may tell a rejected query by its status.
func (resp *Response) Write(w http.ResponseWriter, r *http.Request) {
	header, status := w.Header(), resp.status
	header.Set("Content-Type", "application/json; charset=utf-8")
	if strings.Contains(r.Header.Get("Accept"), graphQLResponse) {
		header.Set("Content-Type", graphQLResponse+"; charset=utf-8")
		if resp.rejected {
			status = http.StatusBadRequest
		}
	}
	switch status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case http.StatusMethodNotAllowed:
		header.Set("Allow", "GET, POST")
	}
	if resp.Retry {
		// Every rate is counted by the second, and a budget frees up as soon.
		header.Set("Retry-After", "1")
	}
	if resp.allowCaching(header, r) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	body := resp.bodyFor(header, r)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body)
}
