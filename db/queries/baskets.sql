-- name: BasketsAdd :exec
-- Days are numbers from 1970.
INSERT INTO baskets (merged, day, data) SELECT @merged::boolean, date 'epoch' + unnest(@days::integer[]), unnest(@data::bytea[]);

-- name: BasketStamps :many
-- A digest of the rows of each day that has any.
SELECT day, bit_xor(hashint8extended(id, 0))::bigint AS stamp FROM baskets WHERE day BETWEEN @first_day AND @last_day GROUP BY day ORDER BY day;

-- name: BasketsRead :many
SELECT b.day, b.data FROM unnest(@days::date[]) AS d, LATERAL (SELECT * FROM baskets WHERE baskets.day = d OFFSET 0) b;

-- name: BasketsTakeUnmerged :many
-- Takes all the rows of some days that have had a row added.
DELETE FROM baskets WHERE ctid = ANY(ARRAY(
    SELECT b.ctid FROM (SELECT DISTINCT u.day FROM baskets u WHERE NOT u.merged ORDER BY 1 LIMIT @size) crowded,
    LATERAL (SELECT a.ctid FROM baskets a WHERE a.day = crowded.day OFFSET 0) b))
RETURNING day, data;

-- name: CatalogOutline :one
-- What decides how each product is listed, and whether it is shown.
SELECT v.keys::integer[] AS variants, v.parents::integer[] AS parents,
       ARRAY(SELECT h.key FROM products h WHERE h.hidden)::integer[] AS hidden,
       ARRAY(SELECT d.key FROM product_details d WHERE NOT d.available)::integer[] AS sold_out
FROM (SELECT array_agg(p.key) AS keys, array_agg(p.parent_key) AS parents FROM products p WHERE p.parent_key IS NOT NULL) v;
