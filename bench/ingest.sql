-- The baselines of ingestion.
CREATE TABLE usual.event_ids (id text PRIMARY KEY);
CREATE TABLE usual.totals (product_id text, day date, views bigint, carts bigint, likes bigint, units bigint, revenue bigint,
    PRIMARY KEY (product_id, day));

-- Tables like those that events are written to, without row-level security. An order line is a row, indexed for what reads it.
CREATE SCHEMA batched;
CREATE TABLE batched.event_ids (LIKE event_ids INCLUDING ALL);
CREATE TABLE batched.orders (shop_id integer, order_id text COLLATE "C", PRIMARY KEY (shop_id, order_id));
CREATE TABLE batched.ledger (shop_id integer, digest uuid, occurred_at timestamptz, day date, type text, product_id text COLLATE "C", product_key integer,
    member_id text COLLATE "C", order_id text COLLATE "C", quantity bigint, amount bigint, buyer bigint, buyer_day date, PRIMARY KEY (shop_id, digest));
CREATE INDEX ON batched.ledger (shop_id, order_id);
CREATE INDEX ON batched.ledger (shop_id, buyer_day, product_key);
CREATE TABLE batched.recent_interest (LIKE recent_interest INCLUDING ALL);
CREATE TABLE batched.changes (LIKE changes INCLUDING ALL);
CREATE TABLE batched.product_metrics (LIKE product_metrics INCLUDING ALL) WITH (fillfactor = 90);

-- One statement, whose plan is kept. It checks no input, and knows no cancellation and no new product.
CREATE PROCEDURE batched.record(shop integer, today date, ids text[], types text[], product_ids text[], members text[], quantities bigint[], amounts bigint[])
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    WITH given AS MATERIALIZED (
        SELECT md5(e.id)::uuid AS digest, e.* FROM unnest(ids, types, product_ids, members, quantities, amounts) e (id, type, product_id, member, quantity, amount)
    ), claimed AS (
        INSERT INTO batched.event_ids SELECT shop, digest, now() FROM given ORDER BY digest ON CONFLICT DO NOTHING RETURNING digest
    ), fresh AS MATERIALIZED (
        SELECT g.*, (SELECT p.key FROM products p WHERE p.id = g.product_id AND p.shop_id = shop) AS key
        FROM given g WHERE (g.digest IN (SELECT digest FROM claimed)) IS TRUE
    ), owners AS (
        INSERT INTO batched.orders SELECT shop, id FROM fresh WHERE type = 'ORDER' ORDER BY id ON CONFLICT DO NOTHING
    ), lines AS (
        INSERT INTO batched.ledger (shop_id, digest, occurred_at, day, type, product_id, product_key, member_id, order_id, quantity, amount, buyer, buyer_day)
        SELECT shop, digest, now(), today, type, product_id, key, member, id, quantity, amount, hashtextextended(member, 0), today FROM fresh WHERE type = 'ORDER'
    ), interest AS (
        INSERT INTO batched.recent_interest
        SELECT shop, type || 'S', date_bin('5 minutes', now(), 'epoch'), array_agg(key), array_agg(n)
        FROM (SELECT type, key, count(*) AS n FROM fresh WHERE type <> 'ORDER' GROUP BY 1, 2) c GROUP BY type
    ), written AS (
        INSERT INTO batched.product_metrics AS m (shop_id, day, product_key, views, carts, likes, orders, units, revenue)
        SELECT shop, today, key, count(*) FILTER (WHERE type = 'VIEW'), count(*) FILTER (WHERE type = 'CART'), count(*) FILTER (WHERE type = 'LIKE'),
               count(*) FILTER (WHERE type = 'ORDER'), sum(quantity), sum(amount)
        FROM fresh GROUP BY key ORDER BY key
        ON CONFLICT (shop_id, day, product_key) DO UPDATE SET views = m.views + excluded.views, carts = m.carts + excluded.carts,
            likes = m.likes + excluded.likes, orders = m.orders + excluded.orders, units = m.units + excluded.units, revenue = m.revenue + excluded.revenue
        RETURNING product_key
    )
    INSERT INTO batched.changes (shop_id, kind, first_day, last_day, product_keys) SELECT shop, 'activity', today, today, array_agg(product_key) FROM written;
END $$;
