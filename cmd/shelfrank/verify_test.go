package main

import (
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/testenv"
)

func TestVerifyNamesTheDifferenceAndItsRemedy(t *testing.T) {
	env := testenv.NewPart(t, app.API)
	t.Setenv("SHELFRANK_DATABASE_URL", env.Settings.DatabaseURL)
	t.Setenv("SHELFRANK_DATA_DIR", t.TempDir())
	sh := env.Shop("default")
	sh.Record(testenv.Order("mug", "2025-01-06", 1, "4"), testenv.Order("mug", "2025-06-02", 1, "4"))
	sh.Refresh()
	sh.Exec(`DELETE FROM mv_product_rank WHERE span = 'day' AND start_date = '2025-01-06'`)

	const missing = "units, day, 2025-01-06 to 2025-01-06: missing: its window holds activity, and it is neither published nor due"
	const remedy = "rebuild --shop default --from 2025-01-06 --to 2025-01-06"
	for _, step := range []struct{ args, stdout, stderr string }{
		// 2 daily, 7 weekly and 30 monthly lists, a calendar week and a calendar month.
		{"verify --formula units", "", "41 equal to the metrics, 0 different, 0 due and not compared."},
		{"verify --formula units --to 2025-01-06", missing, remedy},
		{"verify --formula units --all", missing, remedy},
		{remedy, "", "lists."},
		{"verify --formula units --from 2024-01-01", "", "82 equal to the metrics, 0 different, 0 due and not compared."},
	} {
		stdout, stderr := runWithInput(t, "", strings.Fields(step.args)...)
		if stdout != step.stdout || !strings.HasSuffix(stderr, step.stderr) || strings.Contains(stderr, "failed:") != (stdout != "") {
			t.Errorf("%s\nstdout: %q\nstderr: %q", step.args, stdout, stderr)
		}
	}
}
