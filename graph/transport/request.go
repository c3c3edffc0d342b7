// Package transport is the HTTP around gqlgen's server. On the way in it bounds and checks a request
// and sets its files aside. On the way out it adds the status, media type and caching headers that
// GraphQL over HTTP asks for.
package transport

import (
	"errors"
	"io"
	"mime"
	"net/http"
	"net/netip"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// MaxBody is the limit on a JSON request.
const MaxBody = 8 << 20

// maxBeacon is the most that browsers send in a beacon.
const maxBeacon = 64 << 10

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

// ErrQueryByBeacon refuses work that would go on after its client has left, for an answer that nobody reads.
var ErrQueryByBeacon = refuse(http.StatusUnsupportedMediaType, "send a query by GET, or with Content-Type: application/json")

var (
	errBodyTooLarge   = refuse(http.StatusRequestEntityTooLarge, "the request body is over the limit of 8 MiB")
	errBeaconTooLarge = refuse(http.StatusRequestEntityTooLarge, "a body of text/plain is over the limit of 64 KiB")
)

// Request is a request that has been read, but not parsed.
type Request struct {
	Method string
	// Raw is the query string of a GET, or the JSON of a POST.
	Raw []byte
	// IsBeacon marks JSON that was sent as text/plain, as a page's sendBeacon does.
	IsBeacon bool
	// Address and UserAgent are the client's.
	Address   netip.Addr
	UserAgent string
	uploads   *uploads
}

// Receive takes the request off the wire, with files of up to maxUpload bytes in all. The caller closes it.
func Receive(w http.ResponseWriter, r *http.Request, maxUpload int64) (*Request, error) {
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
	switch _, keyInURL := Key(r); {
	case mediaType == "text/plain" && keyInURL:
		return readBeacon(w, r)
	case mediaType == "multipart/form-data" && maxUpload > 0:
		return readMultipart(w, r, maxUpload)
	case mediaType == "multipart/form-data":
		return nil, fault.New(fault.Forbidden, "", "an upload needs a key with the backend role")
	case mediaType != "application/json":
		return nil, refuse(http.StatusUnsupportedMediaType, "send Content-Type: application/json")
	case r.ContentLength > MaxBody:
		return nil, errBodyTooLarge
	}
	return readJSON(w, r, MaxBody, errBodyTooLarge)
}

func readBeacon(w http.ResponseWriter, r *http.Request) (*Request, error) {
	req, err := readJSON(w, r, maxBeacon, errBeaconTooLarge)
	if err == nil {
		req.IsBeacon = true
	}
	return req, err
}

func readJSON(w http.ResponseWriter, r *http.Request, limit int64, tooLarge error) (*Request, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return nil, tooLarge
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
