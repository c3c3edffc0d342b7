-- A generated shop. shelfrank's tables are filled directly, since sending 30 million days of
-- figures as events would take hours. The schema "usual" holds the same figures for the baselines.
CREATE SCHEMA usual;

-- A number from 0 to below 1 that depends only on its arguments.
CREATE FUNCTION usual.chance(a bigint, b bigint, seed bigint) RETURNS float8 LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (hashint8extended(a, seed * 1000003 + b) & 16777215)::float8 / 16777216;

-- Padded, so that the order of IDs is that of keys, and both sides break ties alike.
CREATE FUNCTION usual.product_id(key integer) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN 'p' || lpad(key::text, 7, '0');

CREATE TABLE usual.metrics (
    product_id integer NOT NULL,
    day        date NOT NULL,
    views      bigint NOT NULL,
    likes      bigint NOT NULL,
    units      bigint NOT NULL,
    revenue    bigint NOT NULL
);
CREATE TABLE usual.staging (product_id integer NOT NULL, score float8 NOT NULL);
CREATE TABLE usual.ranks (days integer, rank integer, product_id integer NOT NULL, score float8 NOT NULL, PRIMARY KEY (days, rank));

CREATE PROCEDURE usual.make_catalog(size integer, seed bigint) LANGUAGE sql AS $$
    INSERT INTO brands (id, name) SELECT 'b' || n, 'Brand ' || n FROM generate_series(0, 4999) n;
    INSERT INTO categories (id, name) SELECT 'c' || n, 'Category ' || n FROM generate_series(0, 999) n;
    INSERT INTO products (key, id, name, name_source, brand_id, price, url, image_url)
    SELECT n, usual.product_id(n), 'Generated product number ' || n, 'catalog', 'b' || floor(5000 * usual.chance(n, -1, seed)),
           100 + floor(9900 * usual.chance(n, -2, seed)), 'https://shop.example/products/' || n, 'https://shop.example/pictures/' || n || '.jpg'
    FROM generate_series(0, size - 1) n;
    INSERT INTO product_categories (product_key, category_id, position)
    SELECT n, 'c' || floor(1000 * usual.chance(n, -3, seed)), 0 FROM generate_series(0, size - 1) n;
    UPDATE catalog_state SET next_key = size;
$$;

-- Every product is viewed and sold every day. Demand has a long tail.
CREATE PROCEDURE usual.make_day(size integer, today date, age integer, seed bigint) LANGUAGE sql AS $$
    WITH made AS (
        INSERT INTO usual.metrics
        SELECT n, today - age, 1 + floor(40 * demand), floor(2 * demand), 1 + floor(demand), (1 + floor(demand)) * price
        FROM (SELECT n, usual.chance(n, age, seed) * 2 / sqrt(usual.chance(n, -4, seed) + 1e-5) AS demand,
                     100 + floor(9900 * usual.chance(n, -2, seed)) AS price
              FROM generate_series(0, size - 1) n OFFSET 0) d
        RETURNING *)
    INSERT INTO product_metrics (day, product_key, views, likes, orders, units, revenue)
    SELECT day, product_id, views, likes, units, units, revenue FROM made;
$$;

-- Every product sells some more.
CREATE PROCEDURE usual.change_day(today date, round integer, seed bigint) LANGUAGE sql AS $$
    UPDATE usual.metrics SET views = views + 9, units = units + 1, revenue = revenue + 1 + floor(revenue * usual.chance(product_id, 1000 + round, seed))
    WHERE day = today;
    UPDATE product_metrics SET views = views + 9, units = units + 1, revenue = revenue + 1 + floor(revenue * usual.chance(product_key, 1000 + round, seed))
    WHERE day = today;
$$;
