package upload_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/platform/memory"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAFileThatWouldHoldTooMuchIsRefused(t *testing.T) {
	f := newFixture(t)
	budget := memory.NewBudget(30 * memory.MB)
	f.env.Uploads.Memory = budget
	var catalog strings.Builder
	catalog.WriteString("sku,name\n")
	for i := range 15_000 {
		fmt.Fprintf(&catalog, "P%d,%s\n", i, strings.Repeat("n", 1000))
	}
	said := f.job(f.read(catalog.String()), "files { problems }")
	Equal(t, strings.Contains(said, "more than the limit of 20 MB of memory for an upload"), true)

	// This would wait for ever if the job had kept its part.
	_, err := budget.Reserve(t.Context(), budget.Total())
	Must(t, err)
}
