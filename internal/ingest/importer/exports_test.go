package importer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/serve/insight/check"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestPlatformsExportsGiveTheirFigures(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"exports", "more-exports"} {
		t.Run(name, func(t *testing.T) { checkExports(t, PublicData(t, name)) })
	}
}

func TestNothingThatAGrocerSellsIsTakenForACharge(t *testing.T) {
	t.Parallel()
	req := importer.Request{Paths: []string{PublicData(t, "complete-journey.csv")}}
	env := NewPart(t, app.API)
	s := env.Shop("shop")
	summary, err := env.Imports.Import(t.Context(), s.Shop, req)
	Must(t, err)
	Must(t, summary.Files[0].Err)
	Equal(t, summary.Rows, 75_000)
	checks, err := env.Checks.List(t.Context(), s.Shop, true)
	Must(t, err)
	for _, c := range checks {
		if c.Kind == check.NotAProduct {
			t.Error(c.Message)
		}
	}
}

// bestsellers holds the lists of the cases that are about buyers, by their first file.
var bestsellers = map[string]string{"free-gift.csv": "[SOAP BALM]", "guest-member.csv": "[TRAY HOOK]"}

func checkExports(t *testing.T, dir string) {
	cases, err := os.ReadFile(filepath.Join(dir, "expected.jsonl"))
	Must(t, err)
	env := NewPart(t, app.API)
	for i, line := range strings.Split(strings.TrimSpace(string(cases)), "\n") {
		var c struct {
			Kind    string
			Imports [][]string
			March   map[string][]any
		}
		Must(t, json.Unmarshal([]byte(line), &c))
		t.Run(c.Kind, func(t *testing.T) {
			s := env.Shop(fmt.Sprint("shop", i))
			for _, names := range c.Imports {
				var req importer.Request
				for _, name := range names {
					req.Paths = append(req.Paths, filepath.Join(dir, name))
				}
				summary, err := env.Imports.Import(t.Context(), s.Shop, req)
				Must(t, err)
				for _, f := range summary.Files {
					Must(t, f.Err)
				}
			}
			s.Refresh()
			list := s.Backend.Query(`{ rankings(formula: "units", period: MONTHLY, date: "2025-03-30") { entries { product { id } signals { units revenue } } } }`, nil)
			got := map[string][]any{}
			for _, entry := range list.Get("rankings.entries").([]any) {
				e := entry.(map[string]any)
				signals := e["signals"].(map[string]any)
				got[e["product"].(map[string]any)["id"].(string)] = []any{signals["units"], signals["revenue"]}
			}
			Equal(t, fmt.Sprint(got), fmt.Sprint(c.March))
			if want, ok := bestsellers[c.Imports[0][0]]; ok {
				list = s.Backend.Query(`{ rankings(formula: "bestsellers", period: MONTHLY, date: "2025-03-30") { entries { product { id } } } }`, nil)
				Equal(t, list.Text("rankings.entries.*.product.id"), want)
			}
		})
	}
}
