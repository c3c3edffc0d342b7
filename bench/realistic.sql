-- What makes a generated catalog and its orders like a real shop's. It builds on sample.sql and sales.sql.

-- One product in ten is a variant of the one before it, and the categories are the leaves of a tree of three levels.
CREATE PROCEDURE usual.make_families() LANGUAGE sql AS $$
    UPDATE products SET parent_key = key - 1, alias = false, brand_id = NULL WHERE key % 10 = 9;
    DELETE FROM product_categories WHERE product_key % 10 = 9;
    UPDATE categories SET parent_id = 'aisle' || substr(id, 2)::integer / 10;
    INSERT INTO categories (id, name, parent_id) SELECT 'aisle' || n, 'Aisle ' || n, 'department' || n / 10 FROM generate_series(0, 99) n;
    INSERT INTO categories (id, name) SELECT 'department' || n, 'Department ' || n FROM generate_series(0, 9) n;
$$;

-- A day has 3,500 order lines for about 3% of the products, and views of about 5% more. Of every four orders, two have one
-- line, one two and one six. Half of the later lines are one of the four products that go with the order's first. Demand and
-- buyers have long tails, and one line in fifty is refunded up to six weeks later.
CREATE FUNCTION usual.realistic_lines(size integer, today date, age integer, seed bigint)
RETURNS SETOF usual.lines LANGUAGE sql AS $$
    SELECT order_id, today - age, usual.buyer(order_id, seed), (popularity * 7919 % size)::integer,
           'm' || floor(10 * usual.chance(order_id, -7, seed) ^ 2), 1 + n % 3, CASE WHEN n % 50 = 7 THEN 1 + n / 50 % 42 END
    FROM generate_series(age * 3500, age * 3500 + 3499) n,
         LATERAL (SELECT n - n % 10 + (ARRAY[0, 1, 2, 2, 4, 4, 4, 4, 4, 4])[1 + n % 10] AS order_id) o,
         LATERAL (SELECT CASE WHEN n > order_id AND usual.chance(n, -9, seed) < 0.5
                     THEN floor(size * usual.chance(order_id, -6, seed) ^ 4) + 1 + floor(4 * usual.chance(n, -10, seed))
                     ELSE floor(size * usual.chance(n, -6, seed) ^ 4) END::bigint AS popularity) p
$$;

CREATE PROCEDURE usual.make_views(size integer, today date, days integer, seed bigint) LANGUAGE sql AS $$
    INSERT INTO product_metrics AS m (day, product_key, views, likes)
    SELECT today - age, key, views, views / 25 FROM generate_series(0, days - 1) age, LATERAL (
        SELECT (floor(size * usual.chance(age * 7000 + n, -8, seed) ^ 4)::bigint * 7919 % size)::integer AS key, 9 * count(*) AS views
        FROM generate_series(0, 6999) n GROUP BY 1 ORDER BY 1) v
    ON CONFLICT (shop_id, day, product_key) DO UPDATE SET views = excluded.views, likes = excluded.likes;
$$;
