-- +goose Up

-- One row for each run of the import command that changed something.
CREATE TABLE imports (
    shop_id    integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    -- From 1 within the shop. The ledger's import_id refers to it.
    id         bigint NOT NULL,
    started_at timestamptz NOT NULL,
    source     text NOT NULL,
    first_file text NOT NULL,
    files      integer NOT NULL,
    events     bigint NOT NULL,
    duplicates bigint NOT NULL,
    first_day  date,
    last_day   date,
    undone_at  timestamptz,
    PRIMARY KEY (shop_id, id)
);

-- The products that an import changed, as they were and as it left them.
CREATE TABLE import_products (
    shop_id    integer NOT NULL,
    import_id  bigint NOT NULL,
    product_id text COLLATE "C" NOT NULL,
    -- Set if orders or events filled its blanks, and no catalog file changed it.
    filled     boolean NOT NULL,
    before     jsonb NOT NULL,
    after      jsonb NOT NULL,
    PRIMARY KEY (shop_id, import_id, product_id)
);

-- The order lines that an export had as failed before any had them as sales. A sale is then the
-- later word, as when a payment is retried, and importing the old export again must not cancel it.
CREATE TABLE unsold_lines (
    shop_id integer NOT NULL,
    digest  uuid NOT NULL,
    PRIMARY KEY (shop_id, digest)
);

-- The ID that a product's activity counts for: its parent's, or its own.
CREATE FUNCTION listed_as(product_id text) RETURNS text LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce((SELECT parent.id FROM products p JOIN products parent ON parent.key = p.parent_key WHERE p.id = product_id), product_id);

CALL own_by_shop('imports', 'import_products', 'unsold_lines');
