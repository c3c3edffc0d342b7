package main

import (
	"fmt"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/testenv"
)

func TestTheShortcutLeavesWhatTheAPIWould(t *testing.T) {
	const today, products = "2026-04-16", 12
	shopIn := func(slug string) *testenv.Shop {
		env := testenv.NewPart(t, app.API)
		env.Clock.Set("2026-04-20T12:00:00Z")
		return env.Shop(slug)
	}
	short := shopIn("short")
	short.Exec(sampleSQL)
	short.Exec(fmt.Sprintf("CALL usual.make_catalog(%d, 1)", products))
	for age := range 2 {
		short.Exec(fmt.Sprintf("CALL usual.make_dense_views(%d, '%s', %d, 1)", products, today, age))
	}

	var catalog, events []testenv.Vars
	short.SelectJSON(&catalog, `SELECT json_agg(json_build_object('id', p.id, 'name', p.name, 'price', round(p.price / 100.0, 2)::text, 'url', p.url, 'imageUrl', p.image_url,
			'brand', json_build_object('id', b.id, 'name', b.name), 'categories', json_build_array(json_build_object('id', c.id, 'name', c.name))) ORDER BY p.key)
		FROM products p JOIN brands b ON b.id = p.brand_id JOIN product_categories pc ON pc.product_key = p.key JOIN categories c ON c.id = pc.category_id`)
	short.SelectJSON(&events, `SELECT json_agg(json_build_object('id', concat_ws(' ', p.id, day, type, n), 'type', type, 'productId', p.id, 'occurredAt', day || 'T12:00:00Z'))
		FROM product_metrics m JOIN products p ON p.key = m.product_key, LATERAL (VALUES ('VIEW', views), ('LIKE', likes)) counts (type, count), generate_series(1, count) n`)
	sent := shopIn("sent")
	sent.Upsert(catalog...)
	sent.Record(events...)

	for _, rows := range []string{
		"SELECT to_jsonb(p) - 'shop_id' - 'version' FROM products p",
		"SELECT to_jsonb(c) - 'shop_id' FROM product_categories c",
		"SELECT to_jsonb(next_key) FROM catalog_state",
		"SELECT to_jsonb(m) - 'shop_id' FROM product_metrics m",
		"SELECT DISTINCT jsonb_build_array(first_day, unnest(product_keys)) FROM changes WHERE kind = 'activity'",
		"SELECT to_jsonb((SELECT count(*) FROM books) + (SELECT count(*) FROM postings))",
	} {
		all := "SELECT string_agg(r::text, E'\\n' ORDER BY r) FROM (" + rows + ") stored (r)"
		testenv.Equal(t, short.Select(all), sent.Select(all))
	}
}
