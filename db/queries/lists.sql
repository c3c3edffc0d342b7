-- name: ProductIDs :many
SELECT key, id, hidden FROM products WHERE key = ANY(@product_keys::integer[]);

-- name: ProductsInCategories :many
SELECT product_key, category_id FROM product_categories
WHERE product_key = ANY(@product_keys::integer[]) AND category_id || '' = ANY(@category_ids::text[]);

-- name: ProductsInCategoriesBetween :many
SELECT pc.product_key, pc.category_id FROM unnest(@category_ids::text[]) AS given, LATERAL (
    SELECT product_key, category_id FROM product_categories WHERE category_id = given AND product_key BETWEEN @first_key AND @last_key OFFSET 0) pc;

-- name: CategorySubtrees :many
SELECT root::text AS root_id, unnest(category_subtree(ARRAY[root]))::text AS id FROM unnest(@root_ids::text[]) AS root;

-- name: HiddenKeys :many
SELECT key FROM products WHERE hidden AND key >= @first_key AND key < @end_key;

-- name: SoldOutKeys :many
SELECT key FROM product_details WHERE NOT available;

-- name: SoldOutAmong :many
SELECT key FROM product_details WHERE key = ANY(@product_keys::integer[]) AND NOT available;

-- name: KeysInCategories :one
-- Arrays cost far less than a message for each row. A product may come twice.
SELECT ARRAY(SELECT * FROM category_products(@ids::text[]))::integer[];

-- name: CategoryKeysWhere :many
SELECT member::integer FROM category_products(ARRAY[@category_id::text]) AS member
WHERE (SELECT (@brand_id::text = '' OR p.brand_id = @brand_id) AND (p.available OR NOT @available_only::boolean)
       FROM product_details p WHERE p.key = member);

-- name: BrandKeys :many
SELECT key FROM product_details WHERE brand_id = @brand_id::text AND (available OR NOT @available_only::boolean);

-- name: ListVersions :one
SELECT r.version AS published, c.version AS catalog, c.next_key AS products FROM ranking_state r, catalog_state c;

-- name: ListRead :one
SELECT l.depth, l.truncated, l.published_at, l.entries,
       ARRAY(SELECT p.key FROM products p WHERE p.hidden AND p.key = ANY(l.product_keys))::integer[] AS hidden_keys
FROM mv_product_rank l WHERE l.formula_id = @formula_id AND l.span = @span AND l.start_date = @start_date;

-- name: ListOnlyOfOthers :one
-- Whether a formula has yet to publish a window and the one before, while others have published either.
SELECT (NOT EXISTS (SELECT FROM mv_product_rank o WHERE o.formula_id = @formula_id AND o.span = @span AND o.start_date = @start_before)
    AND EXISTS (SELECT FROM mv_product_rank l WHERE l.formula_id = ANY(ARRAY(SELECT id FROM formulas)) AND l.span = @span
                AND l.start_date IN (@start_date::date, @start_before::date)))::boolean;

-- name: ListOrders :many
SELECT l.start_date, visible_head(l.product_keys, l.depth)::integer[] AS product_keys
FROM mv_product_rank l WHERE l.formula_id = @formula_id AND l.span = @span AND l.start_date BETWEEN @first_start AND @last_start;

-- name: ListsPublish :many
-- Replaces the lists, each given by position in the arrays; one with empty entries is deleted.
-- A list that comes out the same is left alone, unless this is a rebuild. Returns the positions,
-- from 1, of those whose visible order changed.
WITH given AS (
    SELECT unnest(@formula_ids::bigint[]) AS formula_id, unnest(@spans::text[]) AS span,
           unnest(@start_dates::date[]) AS start_date, unnest(@end_dates::date[]) AS end_date,
           unnest(@depths::integer[]) AS depth, unnest(@truncated::boolean[]) AS truncated,
           unnest(@product_keys::text[])::integer[] AS product_keys, unnest(@entries::bytea[]) AS entries,
           generate_subscripts(@formula_ids::bigint[], 1) AS position
), deleted AS (
    DELETE FROM mv_product_rank d USING given g
    WHERE g.entries = '' AND d.formula_id = g.formula_id AND d.span = g.span AND d.start_date = g.start_date
), written AS (
    INSERT INTO mv_product_rank AS w (formula_id, span, start_date, end_date, depth, truncated, published_at, product_keys, entries)
    SELECT g.formula_id, g.span, g.start_date, g.end_date, g.depth, g.truncated, @now::timestamptz, g.product_keys, g.entries
    FROM given g WHERE g.entries <> ''
    ON CONFLICT (shop_id, formula_id, span, start_date) DO UPDATE SET
        depth = excluded.depth, truncated = excluded.truncated, published_at = excluded.published_at,
        product_keys = excluded.product_keys, entries = excluded.entries
    WHERE @rebuild::boolean OR (w.depth, w.truncated, w.entries) <> (excluded.depth, excluded.truncated, excluded.entries)
)
SELECT g.position::integer FROM given g
WHERE coalesce((SELECT visible_head(l.product_keys, l.depth) FROM mv_product_rank l
                WHERE l.formula_id = g.formula_id AND l.span = g.span AND l.start_date = g.start_date), '{}')
      <> visible_head(g.product_keys, g.depth);

-- name: ListsFallingShort :many
SELECT formula_id, span, start_date, end_date FROM mv_product_rank
WHERE truncated AND cardinality(visible_head(product_keys, depth)) < depth;

-- name: ListsOverlapping :many
SELECT formula_id, span, start_date, end_date FROM mv_product_rank WHERE start_date <= @last_day AND end_date >= @first_day;

-- name: KeysByCategory :many
SELECT category_id::text AS id, array_agg(product_key)::integer[] AS product_keys FROM product_categories GROUP BY 1;

-- name: KeysByBrand :many
SELECT brand_id::text AS id, array_agg(key)::integer[] AS product_keys, (SELECT b.name FROM brands b WHERE b.id = p.brand_id)::text AS name
FROM products p WHERE brand_id IS NOT NULL GROUP BY brand_id;

-- name: HistoryBetween :one
-- How many lists end on some days, and the first and last of some other days that have metrics.
SELECT (SELECT count(*) FROM mv_product_rank l WHERE l.end_date >= @lists_from::date AND l.end_date < @lists_before::date) AS lists,
       ARRAY((SELECT m.day FROM product_metrics m WHERE m.day >= @metrics_from::date AND m.day < @metrics_before::date ORDER BY m.day LIMIT 1)
             UNION ALL
             (SELECT m.day FROM product_metrics m WHERE m.day >= @metrics_from::date AND m.day < @metrics_before::date ORDER BY m.day DESC LIMIT 1)
            )::date[] AS first_and_last_day;

-- name: ProductsToSort :one
-- Those of the products that are listed and visible. A release is in microseconds from 1970, and none is the least number.
SELECT array_agg(key)::integer[] AS keys, array_agg(id)::text[] AS ids, array_agg(available)::boolean[] AS available,
       array_agg(coalesce((date_part('epoch', released_at) * 1e6)::bigint, -9223372036854775807))::bigint[] AS released
FROM product_details WHERE key = ANY(@product_keys::integer[]) AND NOT hidden AND parent_key IS NULL;
