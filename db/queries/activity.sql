-- name: EventIDsClaim :many
-- Returns the digests that are new. The scalar sub-select keeps the ledger check a look-up by
-- key, whatever the table's statistics say.
INSERT INTO event_ids (digest, seen_at)
SELECT d, @now::timestamptz FROM unnest(@digests::uuid[]) AS d
WHERE (SELECT true FROM ledger l WHERE l.digest = d LIMIT 1) IS NULL
ORDER BY d
ON CONFLICT DO NOTHING
RETURNING digest;

-- name: EventIDsExpire :execrows
DELETE FROM event_ids WHERE ctid = ANY(ARRAY(
    SELECT e.ctid FROM event_ids e WHERE e.seen_at < @before::timestamptz ORDER BY e.seen_at LIMIT @size FOR UPDATE SKIP LOCKED));

-- name: OrdersClaim :exec
INSERT INTO order_owners (order_id, imported)
SELECT DISTINCT o COLLATE "C", @imported::boolean FROM unnest(@order_ids::text[]) AS o ORDER BY 1
ON CONFLICT DO NOTHING;

-- name: OrdersOwnedByFiles :many
SELECT order_id FROM order_owners WHERE order_id = ANY(@order_ids::text[]) AND imported;

-- name: LedgerInsert :exec
-- Arrays hold no nulls: '' and the year 1 stand for them.
INSERT INTO ledger (digest, type, product_id, occurred_at, day, ordered_at, ordered_day, quantity, amount, member_id, order_id)
SELECT e.digest, e.type, e.product_id, e.occurred_at, e.day,
       CASE WHEN e.ordered_at > '1900-01-01' THEN e.ordered_at END,
       CASE WHEN e.ordered_at > '1900-01-01' THEN e.ordered_day END,
       e.quantity, e.amount, nullif(e.member_id, ''), nullif(e.order_id, '')
FROM (SELECT unnest(@digests::uuid[]) AS digest, unnest(@types::text[]) AS type, unnest(@product_ids::text[]) AS product_id,
             unnest(@occurred_at::timestamptz[]) AS occurred_at, unnest(@days::date[]) AS day,
             unnest(@ordered_at::timestamptz[]) AS ordered_at, unnest(@ordered_days::date[]) AS ordered_day,
             unnest(@quantities::bigint[]) AS quantity, unnest(@amounts::bigint[]) AS amount,
             unnest(@member_ids::text[]) AS member_id, unnest(@order_ids::text[]) AS order_id) e;

-- name: MetricsAdd :exec
INSERT INTO product_metrics AS m (day, product_key, views, carts, likes, orders, units, revenue, units_shift, revenue_shift)
SELECT d.day, e.product_key, sum(d.views), sum(d.carts), sum(d.likes), sum(d.orders),
       sum(d.units), sum(d.revenue), sum(d.units_shift), sum(d.revenue_shift)
FROM (SELECT unnest(@product_keys::integer[]) AS product_key, unnest(@types::text[]) AS type,
             unnest(@days::date[]) AS day, unnest(@ordered_days::date[]) AS ordered_day,
             unnest(@quantities::bigint[]) AS quantity, unnest(@amounts::bigint[]) AS amount) e,
     metric_deltas(e.type, e.day, e.ordered_day, e.quantity, e.amount) d
GROUP BY 1, 2 ORDER BY 1, 2
ON CONFLICT (shop_id, day, product_key) DO UPDATE SET
    views = m.views + excluded.views, carts = m.carts + excluded.carts, likes = m.likes + excluded.likes,
    orders = m.orders + excluded.orders, units = m.units + excluded.units, revenue = m.revenue + excluded.revenue,
    units_shift = m.units_shift + excluded.units_shift, revenue_shift = m.revenue_shift + excluded.revenue_shift;

-- name: ActivityExtent :one
-- No row if there is no activity.
SELECT oldest.day AS first_day, newest.day AS last_day
FROM (SELECT a.day FROM product_metrics a ORDER BY a.day LIMIT 1) oldest,
     (SELECT b.day FROM product_metrics b ORDER BY b.day DESC LIMIT 1) newest;
