package search_test

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/search"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestPatternsInPostgreSQL(t *testing.T) {
	conn, err := pgx.Connect(t.Context(), EmptyDatabase(t))
	Must(t, err)
	defer conn.Close(t.Context())
	const signs = `a.b*c+d?(e)[f]{2}|^$\w%_-`
	for _, c := range []struct {
		typed, text string
		found       bool
	}{
		{"", "anything", true},
		{" \u00a0", "anything", true},
		{"MUG  blu", "Blue enamel mug", true},
		{"mug red", "Blue enamel mug", false},
		{"CRÈME", "crème", true},
		{"creme brulee", "CRÈME BRÛLÉE", true},
		{"crème", "cre\u0300me", true},
		{"cre\u0300me", "Creme", true},
		{"STRASSE", "Straße", true},
		{"straße", "STRASSE", true},
		{"чашка", "ЧАШКА", true},
		{"ΚΑΦΕΣ", "καφές", true},
		{"ışık", "IŞIK", true},
		{"茶碗", "青い茶碗", true},
		{"머그", "파란 머그컵", true},
		{"マグ", "マク", false},
		{signs, "x" + signs, true},
		{"a.c", "abc", false},
		{"%", "abc", false},
		{"***=a", "a", false},
		{"(?i)", "a", false},
		{strings.Repeat("ass", 333), strings.Repeat("Äß", 333), true},
		{strings.Repeat("a ", 400) + "kettle", "a mug", false},
	} {
		patterns, err := search.Patterns("search", c.typed)
		Must(t, err)
		var found bool
		Must(t, conn.QueryRow(t.Context(), `SELECT $1::text COLLATE "C" ~ ALL($2::text[])`, c.text, patterns).Scan(&found))
		if found != c.found {
			t.Errorf("%.40q in %.40q: got %v", c.typed, c.text, found)
		}
	}
	_, err = search.Patterns("search", strings.Repeat("a", 1001))
	Equal(t, fault.As(err).Code, fault.LimitExceeded)
}
