package main

import (
	"os"
	"runtime/debug"

	"github.com/shelfrank/shelfrank/internal/platform/memory"
)

// heapFloor is never touched, so it takes no memory, but the collector counts it as live.
var heapFloor [180][]byte

// paceCollector lets garbage grow to 45 MB and a quarter of what is live, and to less near the limit,
// unless GOGC or GOMEMLIMIT is set. By default it may grow to as much as is live: a server that holds
// little would collect dozens of times a second, and one with full caches or a large image would take
// twice their memory.
func paceCollector(limit memory.Limit) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// In one piece, all of it would be zeroed if its start had been used before.
	const piece = 1 << 20
	for i := range heapFloor {
		heapFloor[i] = make([]byte, piece)
	}
	debug.SetGCPercent(25)
	debug.SetMemoryLimit(limit.Runtime() + int64(len(heapFloor))*piece)
}
