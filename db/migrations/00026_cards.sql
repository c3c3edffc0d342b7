-- +goose Up

ALTER TABLE products
    ADD regular_price bigint,
    ADD max_price bigint,
    ADD thumbnail_url text,
    -- Derived from its visible variants: the cheapest one's price and regular price, and the dearest one's price.
    ADD variants_price bigint,
    ADD variants_regular_price bigint,
    ADD variants_max_price bigint;

ALTER TABLE categories ADD url text;

ALTER TABLE import_categories ADD url_before text NOT NULL DEFAULT '', ADD url_after text NOT NULL DEFAULT '';

-- Row-level security shows even the owner one shop at a time.
-- +goose StatementBegin
DO $$
DECLARE
    shop integer;
BEGIN
    FOR shop IN SELECT id FROM shops LOOP
        PERFORM set_config('shelfrank.shop_id', shop::text, true);
        UPDATE products p SET (variants_price, variants_max_price) = (
            SELECT min(v.price), max(v.price) FROM products v
            WHERE v.shop_id = shop AND v.parent_key = p.key AND v.alias IS NOT TRUE AND NOT v.hidden)
        WHERE p.shop_id = shop AND p.key = ANY(ARRAY(
            SELECT parent_key FROM products WHERE shop_id = shop AND parent_key IS NOT NULL AND price IS NOT NULL));
    END LOOP;
    PERFORM set_config('shelfrank.shop_id', '', true);
END $$;
-- +goose StatementEnd

-- As before, but a product that has no prices of its own has those of its variants.
CREATE OR REPLACE VIEW product_details WITH (security_invoker) AS
SELECT p.key, p.id, p.name, p.brand_id, coalesce(p.price, p.variants_price) AS price, p.url, p.image_url, p.hidden, p.parent_key, p.released_at,
       (p.available AND NOT p.variants_sold_out)::boolean AS available,
       (p.parent_key IS NOT NULL AND (SELECT parent.hidden FROM products parent WHERE parent.key = p.parent_key) IS TRUE)::boolean AS parent_hidden,
       coalesce((SELECT b.name FROM brands b WHERE b.id = p.brand_id), p.brand_id, '')::text AS brand_name,
       coalesce(p.regular_price, CASE WHEN p.price IS NULL THEN p.variants_regular_price END) AS regular_price,
       coalesce(p.max_price, p.variants_max_price) AS max_price,
       p.thumbnail_url
FROM products p;
