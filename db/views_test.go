package db_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// Any other view reads with its owner's rights. Where that is a superuser, it would show every shop's rows.
func TestEveryViewReadsWithItsCallersRights(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("shop")
	Equal(t, s.Select(`SELECT bool_and(coalesce(reloptions, '{}') && '{security_invoker=true,security_invoker=on}')
		FROM pg_class WHERE relkind = 'v' AND relnamespace = current_schema()::regnamespace`), "true")
}
