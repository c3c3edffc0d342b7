package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/shop"
)

// boost moves best sellers of the realistic shop into a boosted category, one at a time, and then
// rebuilds all its lists, which must come out the same.
func boost(ctx context.Context, l *lab) error {
	s, err := l.realistic(ctx)
	if err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	const digest = "SELECT md5(string_agg(product_keys[:depth]::text, '' ORDER BY formula_id, span, start_date)), count(*) FROM mv_product_rank"
	var before, moved, rebuilt string
	var lists int
	if err := s.db.QueryRow(ctx, digest).Scan(&before, &lists); err != nil {
		return err
	}
	var moves, rebuild times
	for round := range l.rounds {
		// These are the products that sell most, so they are on nearly every list.
		move := graphQL(`mutation($id: ID!) { productsUpsert(products: [{id: $id, categories: [{id: "c0"}]}]) { userErrors { message } } }`,
			variables{"id": fmt.Sprintf("p%07d", 2*round*7919%s.products)})
		_, err := server.post(ctx, s.backend, move)
		profiled := l.profile(ctx, server, "boost", 1)
		err = errors.Join(err, timed(&moves, func() error { return s.publish(ctx) }))
		profiled()
		if err != nil {
			return err
		}
	}
	defer l.profile(ctx, server, "rebuild", 5)()
	if err := errors.Join(s.db.QueryRow(ctx, digest).Scan(&moved, &lists), timed(&rebuild, func() error {
		return errors.Join(s.rebuild(ctx, server, shop.Epoch.String(), s.today), s.published(ctx))
	}), s.db.QueryRow(ctx, digest).Scan(&rebuilt, &lists)); err != nil {
		return err
	}
	if moved == before {
		return errors.New("the moves changed no list")
	}
	if moved != rebuilt {
		return errors.New("the answers differ: a rebuild changed lists")
	}
	reportTime("moving one product, until all lists are published", moves, server.memory())
	report(fmt.Sprintf("a rebuild of all %d lists, once", lists), short(rebuild[0]))
	reportRatio("how much faster the move is", ratio(rebuild[0], moves.median()))
	return nil
}
