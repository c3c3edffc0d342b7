-- +goose Up

-- A product as it is read. A column that a query does not use costs nothing. Without security_invoker,
-- the view would read with its owner's rights, which a superuser's policies do not limit.
CREATE VIEW product_details WITH (security_invoker) AS
SELECT p.key, p.id, p.name, p.brand_id, p.price, p.url, p.image_url, p.hidden, p.parent_key, p.released_at,
       -- It is sold out if it says so itself, or if all its variants are. The index products_sold_out holds those.
       (p.available AND NOT p.variants_sold_out)::boolean AS available,
       (p.parent_key IS NOT NULL AND (SELECT parent.hidden FROM products parent WHERE parent.key = p.parent_key) IS TRUE)::boolean AS parent_hidden,
       coalesce((SELECT b.name FROM brands b WHERE b.id = p.brand_id), p.brand_id, '')::text AS brand_name
FROM products p;

-- A category's products are those in it or below it. The two functions below find them from either end. Each is one
-- SELECT with no settings, so that the planner puts it into the calling query.

-- The products of any of the categories. A product comes once for each category of the subtrees that it is in.
-- OFFSET 0 makes one look-up for each category, even in a shop that has no statistics yet.
-- +goose StatementBegin
CREATE FUNCTION category_products(roots text[]) RETURNS SETOF integer LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT pc.product_key FROM unnest(category_subtree(roots)) AS below,
         LATERAL (SELECT product_key FROM product_categories WHERE category_id = below OFFSET 0) pc
$$;
-- +goose StatementEnd

-- One row if the product is among those of any of the categories, else none. The concatenation keeps the planner
-- to the index by product, and the inner SELECT finds the subtrees once for all products.
-- +goose StatementBegin
CREATE FUNCTION category_match(of_product integer, roots text[]) RETURNS SETOF boolean LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT true FROM product_categories pc
    WHERE pc.product_key = of_product AND pc.category_id || '' = ANY((SELECT category_subtree(roots))::text[]) LIMIT 1
$$;
-- +goose StatementEnd
