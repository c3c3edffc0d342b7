package transport

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/shelfrank/shelfrank/internal/platform/budget"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
)

const (
	// maxBody is the limit on a JSON request.
	maxBody = 8 << 20
	// modestBody is the most that a public key may send, and that any other sends without taking a turn.
	modestBody = 256 << 10
	// maxBeacon is the most that browsers send in a beacon.
	maxBeacon = 64 << 10

	// largeSlots is how many larger bodies a process holds at once, of which one shop gets four.
	largeSlots   = 6
	largeWaiting = 64
)

var (
	errBodyTooLarge   = refuse(http.StatusRequestEntityTooLarge, "the request body is over the limit of 8 MiB")
	errPublicTooLarge = refuse(http.StatusRequestEntityTooLarge, "the request body is over a storefront key's limit of 256 KiB")
	errBeaconTooLarge = refuse(http.StatusRequestEntityTooLarge, "a body of text/plain is over the limit of 64 KiB")
)

// Receiver takes requests off the wire, within the process's memory.
type Receiver struct {
	public *memory.Bodies
	work   *memory.Budget
	large  *budget.Budget
}

// NewReceiver takes the room for public keys' bodies, and the budget that large requests run in.
func NewReceiver(public *memory.Bodies, work *memory.Budget) *Receiver {
	return &Receiver{public: public, work: work, large: budget.New("large requests", largeSlots, largeWaiting)}
}

// readPublic reads a body that anyone may have sent, and may never finish.
func (rc *Receiver) readPublic(w http.ResponseWriter, r *http.Request, req *Request, limit int64, tooLarge error) error {
	err := rc.public.Read(w, r, limit, func(body []byte) error {
		req.Raw = body
		return nil
	})
	return bodyError(err, tooLarge)
}

// readPrivate reads the body of a shop's own program. Past modestBody it waits for one of the shop's turns.
func (rc *Receiver) readPrivate(w http.ResponseWriter, r *http.Request, req *Request, shopID int32) (err error) {
	if r.ContentLength > maxBody {
		return errBodyTooLarge
	}
	body := http.MaxBytesReader(w, r.Body, maxBody)
	if r.ContentLength <= modestBody {
		// A length that is not known is -1, and shows only in the reading.
		req.Raw, err = io.ReadAll(io.LimitReader(body, modestBody+1))
		if err != nil || len(req.Raw) <= modestBody {
			return bodyError(err, errBodyTooLarge)
		}
	}
	release, err := rc.large.Acquire(r.Context(), shopID)
	if err != nil {
		return err
	}
	req.releases = append(req.releases, release)
	req.Raw, err = io.ReadAll(io.MultiReader(bytes.NewReader(req.Raw), body))
	return bodyError(err, errBodyTooLarge)
}

func bodyError(err, tooLarge error) error {
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
		return nil
	case isTooLarge:
		return tooLarge
	case errors.Is(err, memory.ErrCrowdedOut):
		return fault.New(fault.Busy, "", "%v; retry in a second", err)
	}
	return refuse(http.StatusBadRequest, "the request body could not be read: %v", err)
}
