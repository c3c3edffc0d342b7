-- A generated shop. Its orders go through ordersSync. Its catalog and its past views and likes are written straight
-- into shelfrank's tables, as no more than that is kept of them. The schema "usual" holds the same for the baselines.
CREATE SCHEMA usual;

-- A number from 0 to below 1 that depends only on its arguments.
CREATE FUNCTION usual.chance(a bigint, b bigint, seed bigint) RETURNS float8 LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (hashint8extended(a, seed * 1000003 + b) & 16777215)::float8 / 16777216;

-- Padded, so that the order of IDs is that of keys, and both sides break ties alike.
CREATE FUNCTION usual.product_id(key integer) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN 'p' || lpad(key::text, 7, '0');

-- Each product's days, with variants rolled up.
CREATE TABLE usual.metrics (
    product_id integer NOT NULL,
    day        date NOT NULL,
    views      bigint NOT NULL,
    likes      bigint NOT NULL,
    units      bigint NOT NULL,
    revenue    bigint NOT NULL,
    PRIMARY KEY (day, product_id)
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

-- How much a product of the dense shop is wanted on a day: 2 on average, with a long tail.
CREATE FUNCTION usual.demand(key integer, age integer, seed bigint) RETURNS float8 LANGUAGE sql IMMUTABLE
RETURN usual.chance(key, age, seed) * 2 / sqrt(usual.chance(key, -4, seed) + 1e-5);

CREATE PROCEDURE usual.make_dense_views(size integer, today date, age integer, seed bigint) LANGUAGE sql AS $$
    WITH made AS (
        INSERT INTO usual.metrics
        SELECT n, today - age, 1 + floor(40 * demand), floor(2 * demand), 0, 0
        FROM (SELECT n, usual.demand(n, age, seed) AS demand FROM generate_series(0, size - 1) n OFFSET 0) d
        RETURNING *)
    INSERT INTO product_metrics (day, product_key, views, likes) SELECT day, product_id, views, likes FROM made;
$$;
