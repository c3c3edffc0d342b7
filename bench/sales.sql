-- Orders for a generated catalog. The baselines get them with variants rolled up, and each refund on the day of its
-- order, with its sign.
CREATE TABLE usual.sales (
    day        date NOT NULL,
    product_id integer NOT NULL,
    buyer      bigint NOT NULL,
    market     text NOT NULL,
    quantity   integer NOT NULL,
    amount     integer NOT NULL,
    order_id   bigint NOT NULL
);

-- A generator gives the lines of the day that is so many days old. The lines of one order share its number, buyer and market.
CREATE TYPE usual.lines AS (order_id bigint, day date, buyer bigint, key integer, market text, quantity integer, refunded_after integer);

CREATE FUNCTION usual.buyer(order_id bigint, seed bigint) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN 1 + floor(200000 * usual.chance(order_id, -5, seed) ^ 2);

CREATE FUNCTION usual.amount(line usual.lines, seed bigint) RETURNS integer LANGUAGE sql IMMUTABLE
RETURN line.quantity * (100 + floor(9900 * usual.chance(line.key, -2, seed)));

-- Every product is sold every day, and a much wanted one to many buyers. An order has about ten lines.
CREATE FUNCTION usual.dense_lines(size integer, today date, age integer, seed bigint) RETURNS SETOF usual.lines LANGUAGE sql AS $$
    SELECT order_id, today - age, usual.buyer(order_id, seed), n, '', 1 + least(floor(demand), 7)::integer, NULL::integer
    FROM (SELECT n, usual.demand(n, age, seed) AS demand FROM generate_series(0, size - 1) n OFFSET 0) d,
         LATERAL (SELECT age::bigint * size + (n + nth * 37) % (size / 10) AS order_id FROM generate_series(0, floor(demand / 8)::integer) nth) o
$$;

-- Every product is sold once more today. In place of an age it takes the number of the round, which is above any age.
CREATE FUNCTION usual.once_more(size integer, today date, round integer, seed bigint) RETURNS SETOF usual.lines LANGUAGE sql AS $$
    SELECT order_id, today, usual.buyer(order_id, seed), n, '', 1, NULL::integer
    FROM generate_series(0, size - 1) n, LATERAL (SELECT round::bigint * size + n % (size / 10) AS order_id) o
$$;

-- A day has 30,000 orders of one line, over ten markets. Demand has a long tail, a few products burst on each day, and
-- one line in fifty is refunded three days later.
CREATE FUNCTION usual.busy_lines(size integer, today date, age integer, seed bigint) RETURNS SETOF usual.lines LANGUAGE sql AS $$
    SELECT n, today - age, usual.buyer(n, seed),
           CASE WHEN n % 20 = 0 THEN (age * 997 + n % 1000 * 31) % size ELSE floor(size * usual.chance(n, -6, seed) ^ 3)::integer * 7919::bigint % size END::integer,
           'm' || floor(10 * usual.chance(n, -7, seed) ^ 2), 1 + n % 3, CASE WHEN n % 50 = 7 THEN 3 END
    FROM generate_series(age * 30000, age * 30000 + 29999) n
$$;

-- Brings the daily totals from a day on up to the sales.
CREATE PROCEDURE usual.total_sales(since date) LANGUAGE sql AS $$
    INSERT INTO usual.metrics AS m SELECT product_id, day, 0, 0, sum(quantity), sum(amount) FROM usual.sales WHERE day >= since GROUP BY 2, 1 ORDER BY 2, 1
    ON CONFLICT (day, product_id) DO UPDATE SET units = excluded.units, revenue = excluded.revenue
    WHERE (m.units, m.revenue) <> (excluded.units, excluded.revenue);
$$;
