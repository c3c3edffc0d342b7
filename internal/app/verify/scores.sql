-- Scores a window from the metrics, and its buyers from the ledger. Returns the products that are @published, and the best of the rest.
-- Arrays hold views, carts, likes, orders, units, revenue and buyers.
WITH formula AS MATERIALIZED (
    SELECT spec, (spec->>'divisor')::float8 AS divisor, (spec->>'carryOver')::float8 AS carry_over,
           CASE WHEN @span::text LIKE 'rolling%' THEN (spec->>'dailyDecay')::float8 ELSE 1 END AS decay,
           (spec->>'cancellationDay' = 'ORDERED')::integer AS shifted
    FROM formulas WHERE id = @formula_id
),
terms AS MATERIALIZED (
    SELECT array_position('{VIEWS,CARTS,LIKES,ORDERS,UNITS,REVENUE,BUYERS}', signal) AS i, weight, curve
    FROM formula, jsonb_to_recordset(spec->'terms') AS t (signal text, weight float8, curve text)
),
boosts AS (
    WITH RECURSIVE boosted AS (
        SELECT b."categoryId" COLLATE "C" AS id, b.boost FROM formula, jsonb_to_recordset(spec->'boosts') AS b ("categoryId" text, boost float8)
        UNION
        SELECT below.id, above.boost FROM boosted above JOIN categories below ON below.parent_id = above.id
    )
    SELECT c.product_key AS key, max(b.boost) AS boost FROM boosted b JOIN product_categories c ON c.category_id = b.id GROUP BY 1
),
days AS MATERIALIZED (
    -- A daily list also reads the day before. The factor stops short of an underflow, which is an error here.
    SELECT @last::date - age AS day, @last::date - age < @first::date AS before, shifted,
           CASE WHEN age = 0 THEN 1 WHEN decay = 0 THEN 0 WHEN age * log(decay) < -100 THEN 1e-100 ELSE power(decay, age) END AS factor
    FROM formula, generate_series(0, @last::date - @first::date + (@span::text = 'day')::integer) AS age
),
lines AS (
    -- A book's days only serve to find it.
    SELECT l.*, l.type = 'ORDER' AND l.amount = 0 AND bool_or(l.type = 'ORDER' AND l.amount > 0) OVER (PARTITION BY l.book_id, l.nth) AS gift
    FROM ledger l WHERE l.first_day <= @last::date AND l.last_day >= @first::date - 1 AND l.type IN ('ORDER', 'CANCEL')
),
paid AS (
    -- Each line's units but for gifts. The gifts that an order gave back of a product are all put with one of its cancellations.
    SELECT l.*, CASE WHEN l.gift THEN 0 WHEN l.type = 'ORDER' THEN l.quantity ELSE -l.quantity END
           + CASE WHEN l.type = 'CANCEL' AND row_number() OVER (own ORDER BY l.type) = 1 THEN least(
                 sum(l.quantity * l.gift::integer) OVER own,
                 sum(l.quantity * (l.type = 'CANCEL' AND l.amount = 0)::integer) OVER own
                 + greatest(0, sum(l.quantity * (l.amount > 0)::integer * CASE l.type WHEN 'CANCEL' THEN 1 ELSE -1 END) OVER own)) ELSE 0 END AS units
    FROM lines l WINDOW own AS (PARTITION BY l.book_id, l.nth, l.product_id)
),
purchases AS MATERIALIZED (
    -- Whose purchase a cancellation is, is worked out anew. It is the order's first sale of the product, or else its first of any.
    SELECT l.product_id, l.units,
           CASE WHEN l.type = 'ORDER' OR l.order_id IS NULL THEN l.purchase
                WHEN first_value(l.type) OVER of_product = 'ORDER' THEN first_value(l.purchase) OVER of_product
                WHEN first_value(l.type) OVER of_order = 'ORDER' THEN first_value(l.purchase) OVER of_order
                ELSE l.purchase END AS purchase
    FROM (SELECT *, ARRAY[coalesce(ordered_day, day)::text, coalesce('member ' || member_id, 'guest ' || guest, 'order ' || book_id || ' ' || nth)] AS purchase
          FROM paid) l
    WINDOW of_product AS (PARTITION BY l.book_id, l.nth, l.product_id
                          ORDER BY l.type DESC, l.occurred_at, l.member_id NULLS FIRST, l.market NULLS FIRST, coalesce(l.guest, 0)),
           of_order AS (PARTITION BY l.book_id, l.nth
                        ORDER BY l.type DESC, l.occurred_at, l.member_id NULLS FIRST, l.market NULLS FIRST, coalesce(l.guest, 0))
),
kept AS (
    -- A row for each buyer who kept something of a product that they ordered on a day.
    SELECT coalesce(p.parent_key, p.key) AS key, l.purchase[1]::date AS day
    FROM purchases l JOIN products p ON p.id = l.product_id
    GROUP BY 1, l.purchase
    HAVING sum(l.units) > 0
),
sums AS (
    SELECT key, before,
           ARRAY[sum(views), sum(carts), sum(likes), sum(orders), sum(units), sum(revenue), sum(buyers)]::bigint[] AS plain,
           ARRAY[sum(factor * views), sum(factor * carts), sum(factor * likes), sum(factor * orders),
                 sum(factor * units), sum(factor * revenue), sum(factor * buyers)] AS decayed,
           -- What went into each decayed sum, which bounds its rounding.
           ARRAY[sum(factor * views), sum(factor * carts), sum(factor * abs(likes)), sum(factor * orders),
                 sum(factor * abs(units)), sum(factor * abs(revenue)), sum(factor * buyers)] AS gross
    FROM (SELECT coalesce(v.parent_key, m.product_key) AS key, d.before, d.factor, m.views, m.carts, m.likes, m.orders,
                 m.units + d.shifted * m.units_shift AS units, m.revenue + d.shifted * m.revenue_shift AS revenue, 0 AS buyers
          FROM product_metrics m JOIN days d USING (day)
          LEFT JOIN products v ON v.key = m.product_key AND v.parent_key IS NOT NULL
          WHERE m.day BETWEEN @first::date - 1 AND @last::date
          UNION ALL
          SELECT k.key, d.before, d.factor, 0, 0, 0, 0, 0, 0, 1 FROM kept k JOIN days d USING (day)) AS figures
    GROUP BY key, before
),
bases AS (
    SELECT key, before, plain, b.inputs,
           CASE WHEN before THEN carry_over ELSE 1 END * b.total / divisor AS base,
           CASE WHEN before THEN carry_over ELSE 1 END * b.magnitude / divisor * 1e-12 AS slack
    FROM formula, sums, LATERAL (
        SELECT sum(weight * y) AS total,
               sum(abs(weight) * (y + CASE WHEN decay = 1 OR gross[i] = 0 THEN 0
                                           WHEN curve = 'LINEAR' THEN gross[i] + 1e-60 ELSE 1 + gross[i] / (1 + x) END)) AS magnitude,
               array_agg(x) || array_agg(greatest(plain[i], 0)::float8) AS inputs
        FROM terms,
             LATERAL (SELECT greatest(CASE WHEN decay = 1 THEN plain[i] ELSE decayed[i] END, 0) AS x) AS floored,
             LATERAL (SELECT CASE curve WHEN 'LINEAR' THEN x WHEN 'LOG10' THEN log(1 + x) WHEN 'LN' THEN ln(1 + x) END AS y) AS curved
    ) AS b
),
scores AS (
    SELECT key, coalesce(own.plain, '{0,0,0,0,0,0,0}') AS signals, coalesce(boost, 0) AS boost,
           coalesce(own.base, 0) AS own, coalesce(earlier.base, 0) AS carried,
           greatest(own.base, earlier.base) AS base, coalesce(own.slack, 0) + coalesce(earlier.slack, 0) AS slack,
           CASE WHEN earlier.base > coalesce(own.base, 0) THEN earlier.inputs || -1::float8 ELSE own.inputs END AS inputs
    FROM (SELECT * FROM bases WHERE NOT before) AS own
    FULL JOIN (SELECT * FROM bases WHERE before) AS earlier USING (key)
    LEFT JOIN boosts USING (key)
),
named AS (SELECT p.id, p.hidden, s.* FROM scores s JOIN products p USING (key))
SELECT * FROM named WHERE key = ANY(@published::integer[])
UNION ALL
(SELECT * FROM named WHERE key <> ALL(@published::integer[]) AND base > slack ORDER BY boost + base DESC, id LIMIT 10)
