// Package transport is the HTTP around gqlgen's executor. On the way in it bounds and parses a request
// and sets its files aside. On the way out it adds the status, media type and caching headers that
// GraphQL over HTTP asks for.
package transport

import (
	"mime"
	"net/http"
	"net/netip"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
)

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

// Sender is what a request's key may send.
type Sender struct {
	ShopID int32
	// Public is set for a key that anyone may hold.
	Public bool
	// MaxUpload is the most that the request's files may hold together.
	MaxUpload int64
}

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
	// Prerendered is set if the page was loaded ahead of a click, and is not shown yet.
	Prerendered bool
	uploads     *uploads
	// work is nil for a GET or a public key, whose limits keep a request small.
	work *memory.Budget
	// releases give back the turn and the memory that a large request holds.
	releases []func()
}

// Receive takes the request off the wire. The caller closes it.
func (rc *Receiver) Receive(w http.ResponseWriter, r *http.Request, from Sender) (*Request, error) {
	req := &Request{Method: r.Method}
	if r.Method == http.MethodGet {
		req.Raw = []byte(r.URL.RawQuery)
		return req, nil
	}
	if !from.Public {
		req.work = rc.work
	}
	if err := rc.readBody(w, r, req, from); err != nil {
		req.Close()
		return nil, err
	}
	return req, nil
}

func (rc *Receiver) readBody(w http.ResponseWriter, r *http.Request, req *Request, from Sender) error {
	if r.Method != http.MethodPost {
		return refuse(http.StatusMethodNotAllowed, "use GET or POST")
	}
	mediaType := r.Header.Get("Content-Type")
	if mediaType != "application/json" {
		mediaType, _, _ = mime.ParseMediaType(mediaType)
	}
	switch _, keyInURL := Key(r); {
	case mediaType == "text/plain" && keyInURL:
		req.IsBeacon = true
		return rc.readPublic(w, r, req, maxBeacon, errBeaconTooLarge)
	case mediaType == "multipart/form-data" && from.MaxUpload > 0:
		return readMultipart(w, r, req, from.MaxUpload)
	case mediaType == "multipart/form-data":
		return fault.New(fault.Forbidden, "", "an upload needs a key with the backend role")
	case mediaType != "application/json":
		return refuse(http.StatusUnsupportedMediaType, "send Content-Type: application/json")
	case from.Public:
		return rc.readPublic(w, r, req, modestBody, errPublicTooLarge)
	}
	return rc.readPrivate(w, r, req, from.ShopID)
}

// Close removes the request's uploads, and gives back what it holds.
func (r *Request) Close() {
	if r.uploads != nil {
		r.uploads.close()
	}
	for _, release := range r.releases {
		release()
	}
}

// HasFiles reports whether the request came as a multipart form.
func (r *Request) HasFiles() bool { return r.uploads != nil }
