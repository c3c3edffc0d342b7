package ranking_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/budget"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestAFloodOfListsIsRefusedAndSparesOtherShops(t *testing.T) {
	env, s := setUp(t)
	other := env.Shop("other")
	other.Upsert(Vars{"id": "A", "brand": Vars{"id": "b"}})
	other.Record(Order("A", today, 1, "5"))
	// The shop's share of the budget is taken, as by lists that are slow.
	impatient, cancel := context.WithCancel(budget.ForRequest(t.Context()))
	cancel()
	for {
		release, err := env.Rankings.Budget().Acquire(impatient, s.ID)
		if err != nil {
			break
		}
		defer release()
	}
	codes := make(chan string, 20)
	for request := range cap(codes) {
		var query strings.Builder
		for alias := range 30 {
			fmt.Fprintf(&query, `a%d: rankings(categoryId: "%d-%d") { totalCount } `, alias, request, alias)
		}
		go func() {
			resp, err := s.Storefront.Try("{"+query.String()+"}", nil)
			if err != nil {
				codes <- err.Error()
			} else {
				codes <- resp.Code()
			}
		}()
	}
	Equal(t, <-codes, "BUSY")
	Equal(t, ids(other, `brandId: "b"`), "[A]")
	for range cap(codes) - 1 {
		Equal(t, <-codes, "BUSY")
	}
}

func TestAListThatNobodyWaitsForIsCancelled(t *testing.T) {
	env, s := setUp(t)
	const waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'product_categories'::regclass AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
	Must(t, env.DB.AsOwner(t.Context(), s.ID, func(tx postgres.Tx) error {
		_, err := tx.Exec(t.Context(), "LOCK product_categories")
		Must(t, err)
		ctx, leave := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			_, err := env.Rankings.List(ctx, s.Shop, ranking.Query{Period: span.Weekly, Window: span.Rolling, Filter: ranking.Filter{CategoryID: "c"}})
			ended <- err
		}()
		Eventually(t, "the list's statement runs", func() bool { return s.Select(waiting) == "1" })
		leave()
		Equal(t, errors.Is(<-ended, context.Canceled), true)
		Eventually(t, "the statement ends", func() bool { return s.Select(waiting) == "0" })
		return nil
	}))
}
