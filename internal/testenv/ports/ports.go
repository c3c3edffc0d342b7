// Package ports finds loopback ports for the servers that a test starts.
package ports

import (
	"net"
	"testing"
)

// Free returns n different ports that nothing listens on.
func Free(t testing.TB, n int) []int {
	t.Helper()
	ports := make([]int, n)
	for i := range ports {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		// Held until all are chosen, so that none is chosen twice.
		defer listener.Close()
		ports[i] = int(listener.Addr().(*net.TCPAddr).AddrPort().Port())
	}
	return ports
}
