package main

// heapFloor is never touched, so it takes no memory, but the collector counts it as live. A server
// holds little and allocates fast, and would otherwise collect dozens of times a second. Raising
// GOGC would do the same, but would also multiply the memory that a large image takes.
var heapFloor []byte

func raiseHeapFloor() { heapFloor = make([]byte, 48<<20) }
