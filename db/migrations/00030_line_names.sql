-- +goose Up

-- The names that an import's order lines gave to an ID that no catalog has, besides the one that the product keeps.
-- They show a later catalog that two of its products have shared the ID.
CREATE TABLE line_names (
    shop_id    integer NOT NULL,
    product_id text COLLATE "C" NOT NULL,
    import_id  bigint NOT NULL,
    names      text[] NOT NULL,
    PRIMARY KEY (shop_id, product_id, import_id)
);
CALL own_by_shop('line_names');
