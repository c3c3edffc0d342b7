package main

import (
	"context"
	"errors"
	"fmt"
)

func segments(ctx context.Context, l *lab) error {
	s, err := l.sample(ctx, large)
	if err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	defer l.profile(ctx, server, "segments", 2)()
	for _, kind := range []struct{ name, products string }{
		{"brand", "SELECT key FROM products WHERE brand_id = $1"},
		{"category", "SELECT product_key FROM product_categories WHERE category_id = $1"},
	} {
		var first, again, plain times
		for n := range 40 * l.rounds {
			id := fmt.Sprintf("%c%d", kind.name[0], n%1000)
			var ours, theirs list
			read := func() (err error) {
				ours, err = s.list(ctx, server, fmt.Sprintf("period: MONTHLY, %sId: %q", kind.name, id))
				return err
			}
			baseline := func() (err error) {
				theirs, err = s.singleSelect(ctx, s.window(s.today, 30)+" AND m.product_id = ANY(ARRAY("+kind.products+"))", id)
				return err
			}
			if err := errors.Join(timed(&first, read), timed(&again, read), timed(&plain, baseline)); err != nil {
				return err
			}
			if err := ours.same(theirs); err != nil {
				return err
			}
		}
		reportTime("a "+kind.name+"'s monthly list over HTTP, first read", first, server.memory())
		reportTime("read again", again)
		reportTime("a single SELECT, with no HTTP", plain)
	}
	return nil
}
