// Package ports finds loopback ports for the servers that a test starts.
package ports

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
)

// These ports are below those that the system hands out, so no connection takes one before its server has started.
const (
	first = 10_000
	count = 10_000
)

// Free returns n different ports that nothing listens on, and that no other test gets until this one ends.
func Free(t testing.TB, n int) []int {
	t.Helper()
	var ports []int
	var err error
	for _, i := range rand.Perm(count) {
		err = claim(t, first+i)
		if err == nil {
			ports = append(ports, first+i)
		}
		if len(ports) == n {
			return ports
		}
	}
	t.Fatalf("found %d of %d free ports: %v", len(ports), n, err)
	return nil
}

// claim keeps tests in all processes off a port, by holding the UDP port that stands for it in the next range.
func claim(t testing.TB, port int) error {
	var config net.ListenConfig
	lock, err := config.ListenPacket(t.Context(), "udp", fmt.Sprint("127.0.0.1:", port+count))
	if err != nil {
		return err
	}
	listener, err := config.Listen(t.Context(), "tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return errors.Join(err, lock.Close())
	}
	t.Cleanup(func() { _ = lock.Close() })
	return listener.Close()
}
