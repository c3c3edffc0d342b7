-- name: MetricsAdd :exec
-- Days are numbers from 1970. Those that the shop's retention has purged are left out.
INSERT INTO product_metrics AS m (day, product_key, views, carts, likes, orders, units, revenue, units_shift, revenue_shift)
SELECT * FROM (
    SELECT date 'epoch' + unnest(@days::integer[]) AS day, unnest(@product_keys::integer[]) AS product_key,
           unnest(@views::bigint[]) AS views, unnest(@carts::bigint[]) AS carts, unnest(@likes::bigint[]) AS likes,
           unnest(@orders::bigint[]) AS orders, unnest(@units::bigint[]) AS units, unnest(@revenue::bigint[]) AS revenue,
           unnest(@units_shift::bigint[]) AS units_shift, unnest(@revenue_shift::bigint[]) AS revenue_shift) d
WHERE d.day >= (SELECT coalesce(s.purged_before, '-infinity') FROM shops s WHERE s.id = current_shop())
ORDER BY 1, 2
ON CONFLICT (shop_id, day, product_key) DO UPDATE SET
    views = m.views + excluded.views, carts = m.carts + excluded.carts, likes = m.likes + excluded.likes,
    orders = m.orders + excluded.orders, units = m.units + excluded.units, revenue = m.revenue + excluded.revenue,
    units_shift = m.units_shift + excluded.units_shift, revenue_shift = m.revenue_shift + excluded.revenue_shift;

-- name: MetricsDropEmpty :exec
DELETE FROM product_metrics WHERE ctid = ANY(ARRAY(
    SELECT (SELECT m.ctid FROM product_metrics m WHERE m.day = date 'epoch' + c.day AND m.product_key = c.product_key
              AND (m.views, m.carts, m.likes, m.orders, m.units, m.revenue, m.units_shift, m.revenue_shift) = (0, 0, 0, 0, 0, 0, 0, 0))
    FROM (SELECT unnest(@days::integer[]) AS day, unnest(@product_keys::integer[]) AS product_key) c));

-- name: MetricsRead :many
SELECT c.id::text AS id, m.day, m.units, m.revenue, m.units_shift, m.revenue_shift
FROM (SELECT unnest(@days::date[]) AS day, unnest(@ids::text[]) AS id) c,
LATERAL (SELECT * FROM product_metrics
         WHERE product_metrics.day = c.day AND product_metrics.product_key = (SELECT p.key FROM products p WHERE p.id = c.id) OFFSET 0) m;

-- name: MetricsLargest :one
SELECT coalesce(max(greatest(abs(units), abs(revenue), abs(units_shift), abs(revenue_shift))), 0)::bigint
FROM product_metrics WHERE day BETWEEN @first_day::date AND @last_day::date;
