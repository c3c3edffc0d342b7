package upload

import (
	"context"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/platform/memory"
)

// unreservedBytes is what a job may hold without a reservation: the products of most shops' files.
const unreservedBytes = 16 * memory.MB

// allowance is one job's memory. How much a file holds shows only as it is read, so a job that
// passes unreservedBytes waits for all that a job may have.
type allowance struct {
	ctx     context.Context // The reader calls hold for each row, with none.
	budget  *memory.Budget
	release func()
}

// limit leaves a third of the budget to pictures and requests, since a job may take minutes.
func (a *allowance) limit() int64 { return a.budget.Total() * 2 / 3 }

func (a *allowance) hold(bytes int64) (err error) {
	if bytes > a.limit() {
		return fmt.Errorf("its products and orders take more than the limit of %d MB of memory for an upload: "+
			"split it, or raise the server's SHELFRANK_MEMORY_MB", a.limit()/memory.MB)
	}
	if bytes > unreservedBytes && a.release == nil {
		a.release, err = a.budget.Reserve(a.ctx, a.limit())
	}
	return err
}

func (a *allowance) close() {
	if a.release != nil {
		a.release()
	}
}
