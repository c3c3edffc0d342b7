package memory

import (
	"errors"
	"io"
	"net/http"
	"sync"
	"time"
)

const (
	// connectionBytes is about what a waiting request holds besides its body and headers: a stack and two buffers.
	connectionBytes = 32 << 10
	firstBuffer     = 4 << 10
)

var (
	// ErrCrowdedOut is the error of a body that was dropped to make room for newer ones.
	ErrCrowdedOut = errors.New("the body came too slowly while the server was short of room for others")
	// ErrCutShort is the error of a body whose client gave up or ran out of time.
	ErrCutShort = errors.New("the body was cut short")
)

// Bodies bounds what the requests of strangers hold together while their bodies arrive.
//
// When it is full, it does not refuse the newcomer, or a few stalled posts would lock everyone out.
// It drops the unfinished body that has cost the most, in bytes times seconds. A real sender's
// body is there for milliseconds, so it is the last to go.
type Bodies struct {
	mu       sync.Mutex
	changed  *sync.Cond
	free     int64
	arriving map[*body]struct{}
}

type body struct {
	connection *http.ResponseController
	began      time.Time
	held       int64
	dropped    bool
}

// NewBodies returns room for so many bytes, which must be well above the limit of any one body.
func NewBodies(bytes int64) *Bodies {
	b := &Bodies{free: bytes, arriving: map[*body]struct{}{}}
	b.changed = sync.NewCond(&b.mu)
	return b
}

// Read reads the request's body, and counts it as held until use returns. It fails with use's error, an
// [http.MaxBytesError] past the limit, [ErrCrowdedOut], or [ErrCutShort].
func (b *Bodies) Read(w http.ResponseWriter, r *http.Request, limit int64, use func([]byte) error) error {
	if r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	own := &body{connection: http.NewResponseController(w), began: time.Now()}
	b.mu.Lock()
	b.arriving[own] = struct{}{}
	b.mu.Unlock()
	defer b.release(own)

	content, err := b.fill(own, w, r, limit)
	if !b.arrived(own) {
		w.Header().Set("Connection", "close")
		return ErrCrowdedOut
	}
	if err != nil {
		return err
	}
	return use(content)
}

// fill doubles its buffer as the bytes come, so that announcing a length takes no room.
func (b *Bodies) fill(own *body, w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	source := http.MaxBytesReader(w, r.Body, limit)
	if r.ContentLength >= 0 {
		limit = r.ContentLength
	}
	overhead := connectionBytes + headerBytes(r)
	var content []byte
	for {
		if len(content) == cap(content) {
			// The byte past the limit is for the read that finds the end.
			size := min(max(2*int64(len(content)), firstBuffer), limit+1)
			if !b.grow(own, overhead+size) {
				return nil, ErrCrowdedOut
			}
			content = append(make([]byte, 0, size), content...)
		}
		n, err := source.Read(content[len(content):cap(content)])
		content = content[:len(content)+n]
		if errors.Is(err, io.EOF) {
			return content, nil
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return nil, err
		}
		if err != nil {
			return nil, ErrCutShort
		}
	}
}

func headerBytes(r *http.Request) int64 {
	const perLine = 100 // its place in the map
	size := len(r.RequestURI)
	for name, values := range r.Header {
		for _, value := range values {
			size += perLine + len(name) + len(value)
		}
	}
	return int64(size)
}

// grow raises what a body holds to size. It reports false if the body has been dropped.
func (b *Bodies) grow(own *body, size int64) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for !own.dropped && b.free < size-own.held {
		if costliest := b.costliestBut(own); costliest != nil {
			b.drop(costliest)
		} else {
			// The room is held by whole bodies, which are done with in a moment.
			b.changed.Wait()
		}
	}
	if own.dropped {
		return false
	}
	b.free -= size - own.held
	own.held = size
	return true
}

func (b *Bodies) costliestBut(own *body) (costliest *body) {
	now := time.Now()
	cost := func(c *body) float64 { return float64(c.held) * now.Sub(c.began).Seconds() }
	for other := range b.arriving {
		if other != own && other.held > 0 && (costliest == nil || cost(other) > cost(costliest)) {
			costliest = other
		}
	}
	return costliest
}

// drop ends a body's wait, whether for its client or for room. The caller holds the lock.
func (b *Bodies) drop(victim *body) {
	victim.dropped = true
	// Only a connection that is closed already refuses a deadline.
	_ = victim.connection.SetReadDeadline(time.Now())
	b.forget(victim)
}

// arrived puts a body beyond being dropped. It reports false if that is too late.
func (b *Bodies) arrived(own *body) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.arriving, own)
	return !own.dropped
}

func (b *Bodies) release(own *body) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.forget(own)
}

func (b *Bodies) forget(own *body) {
	delete(b.arriving, own)
	b.free += own.held
	own.held = 0
	b.changed.Broadcast()
}
