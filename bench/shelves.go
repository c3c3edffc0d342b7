package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/serve/shelf"
)

const shownFields = "product { id name price url brand { id name } }"

// popularShelf compares a shelf that has a filter, a pin and a limit for brands with a plain page of as many products.
func popularShelf(ctx context.Context, l *lab) error {
	s, err := l.sample(ctx, large)
	if err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	d := shelf.New("gifts", "Gifts")
	d.Size, d.MaxPerBrand, d.Filter.MaxPrice, d.Pins = 20, new(2), new("30"), []*shelf.Pin{{ProductID: "p0000007", Position: 2}}
	if err := s.app.Shelving.Upsert(ctx, s.shop, "bench", d); err != nil {
		return err
	}
	ofShelf := graphQL(`{ shelf(handle: "gifts") { items { position `+shownFields+` } } }`, nil)
	ofPage := graphQL(`{ rankings(period: WEEKLY) { entries { rank `+shownFields+` } } }`, nil)
	for _, request := range [][]byte{ofShelf, ofPage} {
		if answer, err := server.post(ctx, s.storefront, request); err != nil || bytes.Count(answer, []byte(`"product"`)) != 20 {
			return errors.Join(errors.New("an answer has not 20 products"), err)
		}
	}
	defer l.profile(ctx, server, "popular-shelf", 3)()
	results, err := l.compare(ctx, newLoad(server, s.storefront, readers, ofShelf), newLoad(server, s.storefront, readers, ofPage))
	if err != nil {
		return err
	}
	results[0].report("a shelf of 20, 32 connections", server)
	results[1].report("a page of 20", server)
	atLeast("the page's rate", results[0].rates.median()/results[1].rates.median(), 0.9)
	return nil
}

// firstShelves reads shelves and badges that nobody has read since the last publication. The shop's
// weekly order, which all of them share, is computed by the first of all, which is reported apart. So are the first badges,
// which look through the catalog for charges.
func firstShelves(ctx context.Context, l *lab) error {
	s, err := l.sample(ctx, large)
	if err != nil {
		return err
	}
	// With no least number of buyers, no product is spared the ranking, on either side.
	if _, err := s.app.Shelving.SetMinBuyers(ctx, s.shop, "bench", 0, nil); err != nil {
		return err
	}
	server, err := s.serveReady(ctx)
	if err != nil {
		return err
	}
	defer l.profile(ctx, server, "shelves", 2)()
	var shelves, plainShelves, badges, plainBadges times
	if err := s.withProductIndex(ctx, func() (err error) {
		for n := 0; n <= 20*l.rounds && err == nil; n++ {
			err = errors.Join(s.firstShelf(ctx, server, n, &shelves, &plainShelves), s.firstBadges(ctx, server, n, &badges, &plainBadges))
		}
		return err
	}); err != nil {
		return err
	}
	reportTime("the first shelf after a publication, over HTTP", shelves[:1], server.memory())
	reportTime("any other filtered shelf, first read", shelves[1:])
	reportTime("the best SELECT, with no HTTP", plainShelves[1:])
	atLeast("how much faster", ratio(plainShelves[1:].median(), shelves[1:].median()), 2)
	reportTime("the first badges after a change to the catalog", badges[:1])
	reportTime("any other 48 products' badges, first read", badges[1:])
	reportTime("the best SELECT, with no HTTP", plainBadges[1:])
	atLeast("how much faster", ratio(plainBadges[1:].median(), badges[1:].median()), 2)
	return nil
}

// firstShelf reads a shelf of ten categories under a price.
func (s *sample) firstShelf(ctx context.Context, server *process, n int, ours, theirs *times) error {
	d := shelf.New(fmt.Sprint("shelf-", n%50), "Gifts")
	d.Fill, d.Filter.MaxPrice = false, new("30")
	for i := range 10 {
		d.Filter.CategoryIDs = append(d.Filter.CategoryIDs, fmt.Sprint("c", (7*n+i)%1000))
	}
	if err := s.app.Shelving.Upsert(ctx, s.shop, "bench", d); err != nil {
		return err
	}
	var data struct {
		Shelf struct {
			Items []struct{ Product struct{ ID string } }
		}
	}
	var plain list
	err := errors.Join(timed(ours, func() error {
		return server.ask(ctx, s.storefront, graphQL(`query($handle: String!) { shelf(handle: $handle) { items { product { id } } } }`, variables{"handle": d.Handle}), &data)
	}), timed(theirs, func() (err error) {
		plain, err = s.entries(ctx, s.bestAmong(`SELECT p.key FROM product_categories c JOIN products p ON (p.shop_id, p.key) = (c.shop_id, c.product_key)
			WHERE c.shop_id = (SELECT current_shop()) AND c.category_id = ANY($1) AND p.price <= 3000 AND p.available AND NOT p.hidden`, 7, d.Size), d.Filter.CategoryIDs)
		return err
	}))
	if err != nil {
		return err
	}
	var got, want list
	for i, item := range data.Shelf.Items {
		got, want = append(got, entry{ProductID: item.Product.ID}), append(want, entry{ProductID: plain[min(i, len(plain)-1)].ProductID})
	}
	if len(got) != d.Size {
		return fmt.Errorf("the shelf has %d items", len(got))
	}
	return got.same(want)
}

// firstBadges reads the badges of 48 products of as many categories. The baseline ranks only within
// categories, as if it had the whole shop's ranks stored.
func (s *sample) firstBadges(ctx context.Context, server *process, n int, ours, theirs *times) error {
	var ids []string
	var keys []int
	for i := range 48 {
		keys, ids = append(keys, 48*n+i), append(ids, fmt.Sprintf("p%07d", 48*n+i))
	}
	var data struct {
		ProductsByID []struct {
			Badges []struct {
				Rank     int
				Category *struct{ ID string }
			}
		}
	}
	var plain list
	err := errors.Join(timed(ours, func() error {
		// Each round has its own top, so that no category's leaders are cached.
		return server.ask(ctx, s.storefront, graphQL(`query($ids: [ID!]!, $top: Int!) { productsById(ids: $ids) { badges(top: $top) { rank category { id } } } }`,
			variables{"ids": ids, "top": 50 + n%50}), &data)
	}), timed(theirs, func() (err error) {
		plain, err = s.entries(ctx, fmt.Sprintf(`SELECT usual.product_id(product_key), rank::float8 FROM (
			SELECT c.product_key, row_number() OVER (PARTITION BY c.category_id ORDER BY (SELECT %s FROM usual.metrics m
				WHERE m.product_id = c.product_key AND m.day > date '%s' - 7) DESC, c.product_key) AS rank
			FROM product_categories c
			WHERE c.category_id = ANY(ARRAY(SELECT category_id FROM product_categories WHERE shop_id = (SELECT current_shop()) AND product_key = ANY($1)))
			) ranked WHERE product_key = ANY($1) AND rank <= $2 ORDER BY product_key`, usualScore, s.today), keys, 50+n%50)
		return err
	}))
	if err != nil {
		return err
	}
	var got list
	for i, product := range data.ProductsByID {
		for _, badge := range product.Badges {
			if badge.Category != nil {
				got = append(got, entry{ids[i], float64(badge.Rank)})
			}
		}
	}
	return got.same(plain)
}
