package memory

import "fmt"

// Limit is the most that a process is to take, in MB. Its parts are:
//
//	the program itself, caches and garbage    138 MB
//	strangers' bodies                          32 MB
//	the budget of work                        the rest
type Limit int32

const (
	// MinLimit leaves a budget that holds the largest request.
	MinLimit Limit = 400
	// BodiesBytes has room for three of the largest webhooks, or for some 800 ordinary ones at once.
	BodiesBytes = 32 * MB

	restBytes = 138 * MB
	// codeBytes is what the process takes that the Go runtime does not count: the pages of its own file.
	codeBytes = 80 * MB
)

// Work returns the size of the budget of work.
func (l Limit) Work() int64 { return int64(l)*MB - restBytes - BodiesBytes }

// Hold refuses to have a command hold more than the budget of work for one file.
func (l Limit) Hold(bytes int64) error {
	if bytes > l.Work() {
		return fmt.Errorf("its products and orders take more than the limit of %d MB of memory: split it, or raise SHELFRANK_MEMORY_MB", l.Work()/MB)
	}
	return nil
}

// Runtime returns what the collector is to keep the Go runtime under.
func (l Limit) Runtime() int64 { return int64(l)*MB - codeBytes }
