-- name: ShelfHandles :many
SELECT handle FROM shelves;

-- name: ShelfVisitsAdd :exec
INSERT INTO shelf_visits AS v (handle, day, product_id, visitors)
SELECT unnest(@handles::text[]), unnest(@days::date[]), unnest(@product_ids::text[]), unnest(@visitors::bigint[])
ON CONFLICT (shop_id, handle, day, product_id) DO UPDATE SET visitors = v.visitors + excluded.visitors;

-- name: ShelfSalesDelete :exec
DELETE FROM shelf_sales WHERE ctid = ANY(ARRAY(
    SELECT s.ctid FROM unnest(@book_ids::text[]) AS given, LATERAL (SELECT ctid FROM shelf_sales WHERE book_id = given OFFSET 0) s));

-- name: ShelfSalesAdd :exec
INSERT INTO shelf_sales (book_id, line, handle, day, product_id, units, revenue)
SELECT unnest(@book_ids::text[]), unnest(@lines::integer[]), unnest(@handles::text[]), unnest(@days::date[]),
       unnest(@product_ids::text[]), unnest(@units::bigint[]), unnest(@revenue::bigint[]);

-- name: ShelfTotals :many
-- Of one shelf, or with an empty handle of all.
SELECT s.handle, t.impressions::bigint AS impressions, t.clicks::bigint AS clicks, t.orders::bigint AS orders, t.units::bigint AS units, t.revenue::bigint AS revenue
FROM shelves s, LATERAL (
    SELECT coalesce(sum(f.impressions), 0) AS impressions, coalesce(sum(f.clicks), 0) AS clicks, coalesce(sum(f.orders), 0) AS orders,
           coalesce(sum(f.units), 0) AS units, coalesce(sum(f.revenue), 0) AS revenue
    FROM shelf_figures f WHERE f.handle = s.handle AND f.day BETWEEN @first_day::date AND @last_day::date) t
WHERE @handle::text IN ('', s.handle)
ORDER BY s.handle;

-- name: ShelfDays :many
SELECT day::date AS day, sum(impressions)::bigint AS impressions, sum(clicks)::bigint AS clicks, sum(orders)::bigint AS orders,
       sum(units)::bigint AS units, sum(revenue)::bigint AS revenue
FROM shelf_figures WHERE handle = @handle::text AND day BETWEEN @first_day::date AND @last_day::date
GROUP BY day ORDER BY day;

-- name: ShelfProducts :many
-- A variant counts for its parent.
SELECT listed.key::integer AS key, sum(f.clicks)::bigint AS clicks, sum(f.orders)::bigint AS orders, sum(f.units)::bigint AS units, sum(f.revenue)::bigint AS revenue
FROM (SELECT product_id, sum(clicks) AS clicks, sum(orders) AS orders, sum(units) AS units, sum(revenue) AS revenue
      FROM shelf_figures WHERE handle = @handle::text AND day BETWEEN @first_day::date AND @last_day::date GROUP BY product_id) f,
     LATERAL (SELECT coalesce(parent_key, key) AS key FROM products WHERE id = f.product_id OFFSET 0) sold,
     LATERAL (SELECT p.key, p.id, p.hidden FROM products p WHERE p.key = sold.key OFFSET 0) listed
WHERE @with_hidden::boolean OR NOT listed.hidden
GROUP BY listed.key, listed.id
ORDER BY 5 DESC, 2 DESC, listed.id
LIMIT @size;

-- name: RevenueByOrderDay :one
SELECT coalesce(sum(revenue + revenue_shift), 0)::float8 FROM product_metrics WHERE day BETWEEN @first_day::date AND @last_day::date;
