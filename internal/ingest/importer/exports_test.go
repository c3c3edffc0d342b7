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
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestPlatformsExportsGiveTheirFigures(t *testing.T) {
	t.Parallel()
	dir := PublicData(t, "exports")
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
			list := s.Backend.Query(`{ rankings(period: MONTHLY, date: "2025-03-30") { entries { product { id } signals { units revenue } } } }`, nil)
			got := map[string][]any{}
			for _, entry := range list.Get("rankings.entries").([]any) {
				e := entry.(map[string]any)
				signals := e["signals"].(map[string]any)
				got[e["product"].(map[string]any)["id"].(string)] = []any{signals["units"], signals["revenue"]}
			}
			Equal(t, fmt.Sprint(got), fmt.Sprint(c.March))
		})
	}
}
