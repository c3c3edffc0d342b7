-- Only internal/store/ledger calls these. Each item of an array is looked up by its key, in a sub-select
-- that the planner cannot turn into a join: docs/development.md says why.

-- name: EventIDsClaim :many
-- Returns the digests that are new.
INSERT INTO event_ids (digest, seen_at)
SELECT d, @now::timestamptz FROM unnest(@digests::uuid[]) AS d
WHERE (SELECT true FROM ledger l WHERE l.digest = d AND l.repeat = 0) IS NULL
ORDER BY d
ON CONFLICT DO NOTHING
RETURNING digest;

-- name: EventIDsKeep :exec
-- Remembers for good the IDs of orders and cancellations that are not in the ledger.
INSERT INTO event_ids (digest, seen_at) SELECT DISTINCT d, 'infinity'::timestamptz FROM unnest(@digests::uuid[]) AS d ORDER BY 1
ON CONFLICT (shop_id, digest) DO UPDATE SET seen_at = excluded.seen_at;

-- name: EventIDsForget :exec
DELETE FROM event_ids WHERE ctid = ANY(ARRAY(
    SELECT (SELECT e.ctid FROM event_ids e WHERE e.digest = d) FROM unnest(@digests::uuid[]) AS d));

-- name: OrdersLock :exec
-- A conflict locks its row even if the condition is false. An order with no owner gets its claimant, if it has one.
INSERT INTO order_owners AS o (order_id, imported)
SELECT c.order_id, CASE WHEN c.claimed THEN @imported::boolean END
FROM (SELECT unnest(@order_ids::text[]) COLLATE "C" AS order_id, unnest(@claimed::boolean[]) AS claimed) c ORDER BY 1
ON CONFLICT (shop_id, order_id) DO UPDATE SET imported = excluded.imported WHERE o.imported IS NULL AND excluded.imported IS NOT NULL;

-- name: OrdersRelease :exec
DELETE FROM order_owners WHERE ctid = ANY(ARRAY(
    SELECT (SELECT o.ctid FROM order_owners o WHERE o.order_id = u) FROM unnest(@order_ids::text[]) AS u));

-- name: OrdersRead :many
SELECT u::text AS order_id, coalesce((SELECT o.imported FROM order_owners o WHERE o.order_id = u), false)::boolean AS imported,
       (SELECT n.notes FROM orders n WHERE n.order_id = u)::jsonb AS notes,
       ((SELECT true FROM ledger l WHERE l.order_id = u AND l.type = 'CANCEL' LIMIT 1) IS NOT NULL)::boolean AS has_cancellations
FROM unnest(@order_ids::text[]) AS u;

-- name: OrdersWrite :exec
INSERT INTO orders (order_id, notes) SELECT unnest(@order_ids::text[]), unnest(@notes::jsonb[])
ON CONFLICT (shop_id, order_id) DO UPDATE SET notes = excluded.notes;

-- name: OrdersOfMember :many
SELECT order_id FROM orders
WHERE notes #>> '{state,member}' = @member_id::text OR notes -> 'aside' @> jsonb_build_array(jsonb_build_object('member', @member_id::text));

-- name: LedgerOfOrders :many
SELECT l.* FROM unnest(@order_ids::text[]) AS u,
LATERAL (SELECT * FROM ledger WHERE ledger.order_id = u AND ledger.type IN ('ORDER', 'CANCEL') OFFSET 0) l;

-- name: LedgerOfImport :many
-- Some of an import's rows that are part of no order.
SELECT * FROM ledger WHERE import_id = @import_id::bigint AND (order_id IS NULL OR type NOT IN ('ORDER', 'CANCEL')) LIMIT @size;

-- name: LedgerOfMember :many
SELECT * FROM ledger WHERE member_id = @member_id::text;

-- name: LedgerHolds :many
SELECT k.digest::uuid AS digest, k.repeat::integer AS repeat
FROM (SELECT unnest(@digests::uuid[]) AS digest, unnest(@repeats::integer[]) AS repeat) k
WHERE (SELECT true FROM ledger l WHERE l.digest = k.digest AND l.repeat = k.repeat);

-- name: LedgerWithoutMarket :many
-- Of the rows with these keys, the sales and cancellations that have neither an order nor a market.
SELECT l.* FROM (SELECT unnest(@digests::uuid[]) AS digest, unnest(@repeats::integer[]) AS repeat) k,
LATERAL (SELECT * FROM ledger WHERE ledger.digest = k.digest AND ledger.repeat = k.repeat OFFSET 0) l
WHERE l.market IS NULL AND l.order_id IS NULL AND l.type IN ('ORDER', 'CANCEL');

-- name: LedgerDelete :exec
DELETE FROM ledger WHERE ctid = ANY(ARRAY(
    SELECT (SELECT l.ctid FROM ledger l WHERE l.digest = k.digest AND l.repeat = k.repeat)
    FROM (SELECT unnest(@digests::uuid[]) AS digest, unnest(@repeats::integer[]) AS repeat) k));

-- name: LedgerInsert :exec
-- Times are microseconds and days are numbers, both from 1970. Arrays hold no nulls: '' and 0 stand for them.
INSERT INTO ledger (digest, repeat, type, product_id, occurred_at, day, ordered_at, ordered_day, quantity, amount,
                    member_id, order_id, market, import_id, by_status, product_key, buyer, buyer_day, bought_at, bought_in)
SELECT unnest(@digests::uuid[]), unnest(@repeats::integer[]), unnest(@types::text[]), unnest(@product_ids::text[]),
       timestamptz 'epoch' + unnest(@occurred_at::bigint[]) * interval '1 microsecond', date 'epoch' + unnest(@days::integer[]),
       timestamptz 'epoch' + nullif(unnest(@ordered_at::bigint[]), 0) * interval '1 microsecond', date 'epoch' + nullif(unnest(@ordered_days::integer[]), 0),
       unnest(@quantities::bigint[]), unnest(@amounts::bigint[]), nullif(unnest(@member_ids::text[]), ''), nullif(unnest(@order_ids::text[]), ''),
       nullif(unnest(@markets::text[]), ''), nullif(unnest(@import_ids::bigint[]), 0), unnest(@by_status::boolean[]),
       unnest(@product_keys::integer[]), nullif(unnest(@buyers::bigint[]), 0),
       -- The first day of 1970 is a day too, so here the day before it stands for none.
       date 'epoch' + nullif(unnest(@buyer_days::integer[]), -1),
       timestamptz 'epoch' + nullif(unnest(@bought_at::bigint[]), 0) * interval '1 microsecond', nullif(unnest(@bought_in::text[]), '');

-- name: LedgerWithoutBuyer :many
SELECT * FROM ledger WHERE buyer_day IS NULL AND type IN ('ORDER', 'CANCEL') ORDER BY day DESC LIMIT @size;

-- name: UnsoldLines :many
SELECT d::uuid FROM unnest(@digests::uuid[]) AS d WHERE (SELECT true FROM unsold_lines n WHERE n.digest = d);

-- name: UnsoldLinesAdd :exec
INSERT INTO unsold_lines (digest) SELECT unnest(@digests::uuid[]) ON CONFLICT DO NOTHING;

-- name: ProductParents :many
SELECT u::text AS id, listed.id AS parent_id FROM unnest(@ids::text[]) AS u,
LATERAL (SELECT parent.id FROM products parent WHERE parent.key = (SELECT p.parent_key FROM products p WHERE p.id = u) OFFSET 0) listed;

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
