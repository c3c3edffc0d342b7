package embedded

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

// users are the connections to a supervisor, one for each open Server.
type users struct {
	mu sync.Mutex
	// greeted holds every connection that is open.
	greeted map[net.Conn]bool
	// closed is set once the last has left. Latecomers are turned away, and
	// start a new supervisor when this one has gone.
	closed bool
}

// admitUsers greets each connection when awaitReady returns true, and calls
// unused when the last one closes.
func admitUsers(listener net.Listener, unused func(), awaitReady func() bool) *users {
	u := &users{greeted: map[net.Conn]bool{}}
	go func() {
		for {
			conn, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err != nil {
				time.Sleep(pollInterval)
				continue
			}
			if !u.add(conn) {
				_ = conn.Close()
				continue
			}
			go func() {
				if awaitReady() {
					u.greet(conn)
				}
			}()
			go func() {
				_, _ = io.Copy(io.Discard, conn)
				if last := u.remove(conn); last {
					unused()
				}
			}()
		}
	}()
	return u
}

func (u *users) add(conn net.Conn) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	if !u.closed {
		u.greeted[conn] = false
	}
	return !u.closed
}

func (u *users) greet(conn net.Conn) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if _, open := u.greeted[conn]; open {
		u.greeted[conn] = true
		_ = json.NewEncoder(conn).Encode(greeting{})
	}
}

// remove closes conn, unless it is the last: that one waits for the server to stop.
func (u *users) remove(conn net.Conn) (last bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.greeted) <= 1 {
		u.closed = true
		return true
	}
	delete(u.greeted, conn)
	_ = conn.Close()
	return false
}

// dismiss closes every connection, and first tells those that still wait for
// the server why it failed, if it did.
func (u *users) dismiss(failure string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.closed = true
	for conn, greeted := range u.greeted {
		if !greeted && failure != "" {
			_ = json.NewEncoder(conn).Encode(greeting{Error: failure})
		}
		_ = conn.Close()
	}
	clear(u.greeted)
}
