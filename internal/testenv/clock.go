package testenv

import (
	"sync/atomic"
	"time"
)

// Clock runs with the real one, but can be moved. River and PostgreSQL do not follow it.
type Clock struct{ offset atomic.Int64 }

// Now returns its time.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.offset.Load())) }

// Set moves it to an RFC 3339 time.
func (c *Clock) Set(instant string) {
	t, err := time.Parse(time.RFC3339, instant)
	if err != nil {
		panic(err)
	}
	c.offset.Store(int64(time.Until(t)))
}

// Advance moves it on.
func (c *Clock) Advance(d time.Duration) { c.offset.Add(int64(d)) }
