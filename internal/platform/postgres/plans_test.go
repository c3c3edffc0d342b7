package postgres_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestNoPlanIsKeptForAStatementThatTakesAnArray(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	shop := env.Shop("shop")
	// PostgreSQL considers keeping a plan once a connection has run the statement five times.
	for range 30 {
		_, err := env.DB.Shop(shop.ID).ProductsByID(t.Context(), make([]string, 100))
		Must(t, err)
		Must(t, env.DB.InShop(t.Context(), shop.ID, func(tx postgres.Tx) error {
			_, err := tx.ProductKeys(t.Context(), make([]string, 100))
			return err
		}))
	}
	Equal(t, shop.Select(`SELECT (count(*), min(custom_plans) > 5, sum(generic_plans)) FROM pg_prepared_statements
		WHERE statement ~ '^-- name: Product(sByID|Keys) '`), "(2,t,0)")
}
