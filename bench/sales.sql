-- Orders for a generated catalog. The baselines get them with variants rolled up, buyers worked out,
-- and each refund on the day of its order, with its sign.
CREATE TABLE usual.sales (
    day        date NOT NULL,
    product_id integer NOT NULL,
    buyer      bigint NOT NULL,
    market     text NOT NULL,
    quantity   integer NOT NULL,
    amount     integer NOT NULL
);
CREATE TYPE usual.lines AS (n integer, day date, buyer bigint, key integer, market text, quantity integer, refunded_after integer);

-- A day has 30,000 lines from 200,000 members, over ten markets. Demand has a long tail, a few products
-- burst on each day, and one line in fifty is refunded three days later.
CREATE FUNCTION usual.busy_lines(size integer, today date, age integer, seed bigint) RETURNS SETOF usual.lines LANGUAGE sql AS $$
    SELECT n, today - age, 1 + floor(200000 * usual.chance(n, -5, seed) ^ 2)::bigint,
           CASE WHEN n % 20 = 0 THEN (age * 997 + n % 1000 * 31) % size ELSE floor(size * usual.chance(n, -6, seed) ^ 3)::integer * 7919::bigint % size END::integer,
           'm' || floor(10 * usual.chance(n, -7, seed) ^ 2), 1 + n % 3, CASE WHEN n % 50 = 7 THEN 3 END
    FROM generate_series(age * 30000, age * 30000 + 29999) n
$$;

CREATE FUNCTION usual.amount(line usual.lines, seed bigint) RETURNS integer LANGUAGE sql
RETURN line.quantity * (100 + floor(9900 * usual.chance(line.key, -2, seed)));

-- What counts against the purchases of some days.
CREATE FUNCTION usual.sales_of_ledger(since date, through date) RETURNS SETOF usual.sales LANGUAGE sql AS $$
    SELECT coalesce(l.bought_day, l.day), coalesce(p.parent_key, p.key),
           hashtextextended(coalesce(CASE l.type WHEN 'ORDER' THEN l.member_id ELSE l.bought_by END, l.book_id), 0),
           coalesce(l.bought_in, l.market, ''), sign * l.quantity, sign * l.amount
    FROM ledger l JOIN products p ON p.shop_id = l.shop_id AND p.id = l.product_id,
         LATERAL (SELECT CASE l.type WHEN 'ORDER' THEN 1 ELSE -1 END AS sign) s
    WHERE l.shop_id = current_shop() AND l.first_day <= through AND l.last_day >= since AND coalesce(l.bought_day, l.day) BETWEEN since AND through
$$;
