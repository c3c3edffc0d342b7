package graph_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestTheManualsExamplesRun(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("shop")
	page, err := os.ReadFile(filepath.Join(Root(), "docs", "reference", "api.md"))
	Must(t, err)
	for _, example := range regexp.MustCompile("(?s)```graphql\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if data := string(s.Admin.Query(example[1], nil).Data); strings.Contains(data, `"userErrors":[{`) {
			t.Errorf("%s\nwas refused: %s", example[1], data)
		}
	}
	s.Refresh()
	r := s.Backend.Query(`{ rankings(period: WEEKLY) { formula entries { signals { revenue } product { name } } } }`, nil)
	Equal(t, string(r.Data), `{"rankings":{"formula":"trending","entries":[{"signals":{"revenue":"9.50"},"product":{"name":"Enamel mug"}}]}}`)
}
