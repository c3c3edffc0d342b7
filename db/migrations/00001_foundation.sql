-- +goose Up

-- Shops ---------------------------------------------------------------------------------------

-- The shop that the transaction works for, or null, which matches no row. A setting that was
-- once local to a transaction reads as '' afterwards.
CREATE FUNCTION current_shop() RETURNS integer LANGUAGE sql STABLE PARALLEL SAFE
RETURN nullif(current_setting('shelfrank.shop_id', true), '')::integer;

-- Puts a table with a shop_id column under forced row-level security. The sub-select makes the
-- shop a constant of the plan, usable as an index condition.
-- +goose StatementBegin
CREATE PROCEDURE own_by_shop(VARIADIC tables text[]) LANGUAGE plpgsql AS $$
DECLARE
    t text;
BEGIN
    FOREACH t IN ARRAY tables LOOP
        EXECUTE format('ALTER TABLE %I ALTER shop_id SET DEFAULT current_shop(),
            ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', t);
        EXECUTE format('CREATE POLICY own_shop ON %I USING (shop_id = (SELECT current_shop()))', t);
    END LOOP;
END $$;
-- +goose StatementEnd

CREATE TABLE shops (
    id             integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Names the shop in Redis and blob keys, which may outlive it or serve several databases.
    uid            uuid NOT NULL DEFAULT gen_random_uuid(),
    slug           text NOT NULL UNIQUE,
    time_zone      text NOT NULL,
    currency       text NOT NULL,
    -- Fixed at creation: stored amounts keep their meaning if ISO 4217 changes.
    minor_digits   integer NOT NULL,
    week_start     integer NOT NULL CHECK (week_start BETWEEN 0 AND 6),
    sample         boolean NOT NULL DEFAULT false,
    retention_days integer CHECK (retention_days > 0),
    -- Metrics before this day have been purged, or are being.
    purged_before  date,
    created_at     timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_keys (
    shop_id    integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hash       bytea NOT NULL UNIQUE,
    -- The key's last characters, to tell keys apart in a list.
    hint       text NOT NULL,
    name       text NOT NULL,
    role       text NOT NULL CHECK (role IN ('storefront', 'backend', 'admin')),
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);

CREATE TABLE audit_log (
    shop_id   integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    id        bigint GENERATED ALWAYS AS IDENTITY,
    actor     text NOT NULL,
    action    text NOT NULL,
    target_id text,
    reason    text,
    detail    jsonb,
    at        timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (shop_id, id)
);
COMMENT ON TABLE audit_log IS 'append-only';

-- Catalog -------------------------------------------------------------------------------------
-- Tables written in bulk have no foreign keys: each would cost a locked look-up for every row.

-- Its row lock orders a shop's catalog changes.
CREATE TABLE catalog_state (
    shop_id  integer PRIMARY KEY REFERENCES shops ON DELETE CASCADE,
    next_key integer NOT NULL DEFAULT 0,
    version  bigint NOT NULL DEFAULT 0
);

CREATE TABLE products (
    shop_id        integer NOT NULL,
    -- Dense from 0 within the shop and never reused, so that a range of keys is an array.
    key            integer NOT NULL,
    id             text COLLATE "C" NOT NULL,
    name           text NOT NULL,
    name_source    text NOT NULL DEFAULT 'id' CHECK (name_source IN ('id', 'order', 'catalog')),
    brand_id       text COLLATE "C",
    price          bigint,
    url            text,
    image_url      text,
    available      boolean NOT NULL DEFAULT true,
    hidden         boolean NOT NULL DEFAULT false,
    hidden_by_hand boolean NOT NULL DEFAULT false,
    parent_key     integer,
    PRIMARY KEY (shop_id, key),
    UNIQUE (id, shop_id)
);
CREATE INDEX products_hidden ON products (shop_id, key) WHERE hidden;
CREATE INDEX products_variant ON products (shop_id, key) INCLUDE (parent_key) WHERE parent_key IS NOT NULL;
CREATE INDEX products_parent ON products (shop_id, parent_key) WHERE parent_key IS NOT NULL;
CREATE INDEX products_brand ON products (shop_id, brand_id) WHERE brand_id IS NOT NULL;

CREATE TABLE brands (
    shop_id integer NOT NULL,
    id      text COLLATE "C" NOT NULL,
    name    text NOT NULL,
    PRIMARY KEY (shop_id, id)
);

CREATE TABLE categories (
    shop_id integer NOT NULL,
    id      text COLLATE "C" NOT NULL,
    name    text NOT NULL,
    PRIMARY KEY (shop_id, id)
);

CREATE TABLE product_categories (
    shop_id     integer NOT NULL,
    product_key integer NOT NULL,
    category_id text COLLATE "C" NOT NULL,
    position    integer NOT NULL,
    PRIMARY KEY (shop_id, product_key, category_id)
);
CREATE INDEX product_categories_category ON product_categories (category_id, shop_id, product_key);

-- Activity ------------------------------------------------------------------------------------
-- Writers take their locks in this order, each table's rows sorted, so that none deadlock:
-- event_ids, order_owners, ledger, catalog_state, product_metrics.

-- The digests of recent event IDs.
CREATE TABLE event_ids (
    shop_id integer NOT NULL,
    digest  uuid NOT NULL,
    seen_at timestamptz NOT NULL,
    PRIMARY KEY (shop_id, digest)
);
CREATE INDEX event_ids_age ON event_ids (seen_at, shop_id);

-- Whether files or live events reported an order first.
CREATE TABLE order_owners (
    shop_id  integer NOT NULL,
    order_id text COLLATE "C" NOT NULL,
    imported boolean NOT NULL,
    PRIMARY KEY (shop_id, order_id)
);

-- Orders, cancellations and imported rows, for good.
CREATE TABLE ledger (
    shop_id     integer NOT NULL,
    -- Of the event ID, with repeat 0; or of an imported row's fingerprint.
    digest      uuid NOT NULL,
    repeat      integer NOT NULL DEFAULT 0,
    occurred_at timestamptz NOT NULL,
    quantity    bigint NOT NULL,
    amount      bigint NOT NULL,
    day         date NOT NULL,
    ordered_day date,
    ordered_at  timestamptz,
    import_id   bigint,
    -- Set on a cancellation that an import made of a line's status.
    by_status   boolean NOT NULL DEFAULT false,
    type        text NOT NULL,
    product_id  text COLLATE "C" NOT NULL,
    member_id   text COLLATE "C",
    order_id    text COLLATE "C",
    PRIMARY KEY (shop_id, digest, repeat)
);
CREATE INDEX ledger_cancellations ON ledger (shop_id, order_id) WHERE type = 'CANCEL' AND order_id IS NOT NULL;

-- The shifts move cancellations to the day of their order: add them to units and revenue for
-- that view. The bound leaves room to sum 92,000 rows in 64 bits.
CREATE TABLE product_metrics (
    shop_id       integer NOT NULL,
    day           date NOT NULL,
    product_key   integer NOT NULL,
    views         bigint NOT NULL DEFAULT 0,
    carts         bigint NOT NULL DEFAULT 0,
    likes         bigint NOT NULL DEFAULT 0,
    orders        bigint NOT NULL DEFAULT 0,
    units         bigint NOT NULL DEFAULT 0,
    revenue       bigint NOT NULL DEFAULT 0,
    units_shift   bigint NOT NULL DEFAULT 0,
    revenue_shift bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (shop_id, day, product_key),
    CONSTRAINT product_metrics_bound CHECK (
        greatest(abs(units), abs(revenue), abs(units_shift), abs(revenue_shift)) <= 100000000000000)
) WITH (fillfactor = 90);

-- What one event adds to a product's metrics: a row for its own day, and for a cancellation of an
-- earlier day's order, a row for that day.
-- +goose StatementBegin
CREATE FUNCTION metric_deltas(event_type text, own_day date, ordered_day date, quantity bigint, amount bigint)
RETURNS TABLE (day date, views integer, carts integer, likes integer, orders integer,
               units bigint, revenue bigint, units_shift bigint, revenue_shift bigint)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT own_day,
           (event_type = 'VIEW')::integer,
           (event_type = 'CART')::integer,
           (event_type = 'LIKE')::integer - (event_type = 'UNLIKE')::integer,
           (event_type = 'ORDER')::integer,
           CASE event_type WHEN 'ORDER' THEN quantity WHEN 'CANCEL' THEN -quantity ELSE 0 END,
           CASE event_type WHEN 'ORDER' THEN amount WHEN 'CANCEL' THEN -amount ELSE 0 END,
           CASE WHEN event_type = 'CANCEL' AND ordered_day <> own_day THEN quantity ELSE 0 END,
           CASE WHEN event_type = 'CANCEL' AND ordered_day <> own_day THEN amount ELSE 0 END
    UNION ALL
    SELECT ordered_day, 0, 0, 0, 0, 0, 0, -quantity, -amount
    WHERE event_type = 'CANCEL' AND ordered_day <> own_day
$$;
-- +goose StatementEnd

-- Marks ---------------------------------------------------------------------------------------

-- Everything that can change a list appends here, in its own transaction, so writers never wait
-- for each other or for a run. Runs take the rows that are not planned; today's boards follow
-- the transactions that their snapshot did not see.
CREATE TABLE changes (
    shop_id      integer NOT NULL,
    xid          xid8 NOT NULL DEFAULT pg_current_xact_id(),
    id           bigint GENERATED ALWAYS AS IDENTITY,
    kind         text NOT NULL CHECK (kind IN ('activity', 'parent', 'category', 'visibility', 'formula', 'rebuild')),
    -- activity: the day. rebuild: the dates.
    first_day    date,
    last_day     date,
    -- Null stands for all products.
    product_keys integer[],
    formula_id   bigint,
    created_at   timestamptz NOT NULL DEFAULT now(),
    planned_at   timestamptz,
    PRIMARY KEY (shop_id, xid, id)
);
CREATE INDEX changes_unplanned ON changes (shop_id, id) WHERE planned_at IS NULL;

-- A trigger, so that no way of writing metrics can forget to mark them. Deleting marks nothing:
-- set a row to zero first, unless its lists are being purged as well.
-- +goose StatementBegin
CREATE FUNCTION mark_metrics() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO changes (shop_id, kind, first_day, last_day, product_keys)
    SELECT shop_id, 'activity', day, day, CASE WHEN count(*) <= 20000 THEN array_agg(product_key) END
    FROM written GROUP BY shop_id, day;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER mark_inserted AFTER INSERT ON product_metrics
REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION mark_metrics();
CREATE TRIGGER mark_updated AFTER UPDATE ON product_metrics
REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION mark_metrics();

-- Rankings ------------------------------------------------------------------------------------

CREATE TABLE formulas (
    shop_id    integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text COLLATE "C" NOT NULL,
    spec       jsonb NOT NULL,
    is_default boolean NOT NULL DEFAULT false,
    UNIQUE (shop_id, name)
);
CREATE UNIQUE INDEX formulas_default ON formulas (shop_id) WHERE is_default;

CREATE TABLE experiment_arms (
    shop_id    integer NOT NULL,
    position   integer NOT NULL,
    formula_id bigint NOT NULL REFERENCES formulas ON DELETE CASCADE,
    percent    integer NOT NULL CHECK (percent BETWEEN 1 AND 100),
    PRIMARY KEY (shop_id, position)
);

-- Its row lock orders a shop's planning, publishing and formula changes.
CREATE TABLE ranking_state (
    shop_id         integer PRIMARY KEY REFERENCES shops ON DELETE CASCADE,
    -- The lists of all dates up to this one are published or stale.
    covered_through date,
    -- Grows with every publication.
    version         bigint NOT NULL DEFAULT 0
);

-- A day's metrics for a block of product keys, variants rolled up, packed by column. Derived.
CREATE TABLE metric_blocks (
    shop_id integer NOT NULL,
    block   integer NOT NULL,
    day     date NOT NULL,
    data    bytea NOT NULL,
    PRIMARY KEY (shop_id, block, day)
);
ALTER TABLE metric_blocks ALTER data SET STORAGE EXTERNAL;

-- A block's packed days summed over a stretch that no window of the last run divides, so that the
-- next refresh need not read each day. Derived.
CREATE TABLE metric_sums (
    shop_id   integer NOT NULL,
    block     integer NOT NULL,
    first_day date NOT NULL,
    last_day  date NOT NULL,
    data      bytea NOT NULL,
    PRIMARY KEY (shop_id, block, first_day)
);
ALTER TABLE metric_sums ALTER data SET STORAGE EXTERNAL;

-- The products whose packed figures are behind. Null stands for all.
CREATE TABLE stale_days (
    shop_id      integer NOT NULL,
    day          date NOT NULL,
    product_keys integer[],
    PRIMARY KEY (shop_id, day)
);
ALTER TABLE stale_days ALTER product_keys SET STORAGE EXTERNAL;

-- The lists that are due. A list's span is its period and kind of window.
CREATE TABLE stale_lists (
    shop_id    integer NOT NULL,
    formula_id bigint NOT NULL REFERENCES formulas ON DELETE CASCADE,
    span       text NOT NULL,
    start_date date NOT NULL,
    -- The last date that asks for this list.
    date       date NOT NULL,
    marked_at  timestamptz NOT NULL,
    PRIMARY KEY (shop_id, formula_id, span, start_date)
);

CREATE TABLE ranking_runs (
    shop_id         integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    version         integer NOT NULL DEFAULT 1,
    state           text NOT NULL DEFAULT 'RUNNING' CHECK (state IN ('RUNNING', 'COMPLETED', 'FAILED')),
    from_date       date NOT NULL,
    to_date         date NOT NULL,
    -- A rebuild writes even the lists that come out the same.
    rebuild         boolean NOT NULL DEFAULT false,
    -- A run publishes its lists in steps, newest first. The plan is that of the current step.
    step            integer NOT NULL DEFAULT 0,
    plan            jsonb,
    -- Of the steps that are published; the current step's partitions are rows.
    partitions_done integer NOT NULL DEFAULT 0,
    -- Of the current step.
    partitions      integer NOT NULL DEFAULT 0,
    lists           integer NOT NULL DEFAULT 0,
    -- What the run has reordered so far.
    outcome         jsonb,
    error           text,
    started_at      timestamptz NOT NULL,
    -- When jobs were last enqueued for it, by the database's clock.
    enqueued_at     timestamptz NOT NULL DEFAULT now(),
    finished_at     timestamptz
);
CREATE UNIQUE INDEX ranking_runs_running ON ranking_runs (shop_id) WHERE state = 'RUNNING';
CREATE INDEX ranking_runs_shop ON ranking_runs (shop_id, id);

-- One row for each partition of a step. A worker holds its lock while it works, and leaves the
-- partition's best entries in it.
CREATE TABLE mv_product_rank_staging (
    shop_id   integer NOT NULL,
    run_id    bigint NOT NULL,
    step      integer NOT NULL,
    partition integer NOT NULL,
    first_key integer NOT NULL,
    end_key   integer NOT NULL,
    attempts  integer NOT NULL DEFAULT 0,
    result    bytea,
    PRIMARY KEY (shop_id, run_id, step, partition)
);
ALTER TABLE mv_product_rank_staging ALTER result SET STORAGE EXTERNAL;

-- One row for each published list, so a reader sees all of it or the one before. It holds the
-- head of the ranking, hidden products included, with entries to spare beyond its depth.
CREATE TABLE mv_product_rank (
    shop_id      integer NOT NULL,
    formula_id   bigint NOT NULL REFERENCES formulas ON DELETE CASCADE,
    span         text NOT NULL CHECK (span IN ('day', 'rolling_week', 'rolling_month', 'calendar_week', 'calendar_month')),
    start_date   date NOT NULL,
    end_date     date NOT NULL,
    depth        integer NOT NULL,
    -- Whether more products are listed than are stored.
    truncated    boolean NOT NULL,
    published_at timestamptz NOT NULL,
    -- In order of rank.
    product_keys integer[] NOT NULL,
    -- The formula's terms, then each entry's product, score and figures.
    entries      bytea NOT NULL,
    PRIMARY KEY (shop_id, formula_id, span, start_date)
) WITH (toast_tuple_target = 8160);

-- A list as a storefront sees it: the first of its products that are not hidden.
-- +goose StatementBegin
CREATE FUNCTION visible_head(ranked integer[], depth integer) RETURNS integer[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    hidden_key integer;
BEGIN
    FOR hidden_key IN SELECT key FROM products WHERE hidden AND key = ANY(ranked) LOOP
        ranked := array_remove(ranked, hidden_key);
    END LOOP;
    RETURN ranked[1:depth];
END $$;
-- +goose StatementEnd

CALL own_by_shop('api_keys', 'audit_log', 'catalog_state', 'products', 'brands', 'categories',
    'product_categories', 'event_ids', 'order_owners', 'ledger', 'product_metrics', 'changes', 'formulas',
    'experiment_arms', 'ranking_state', 'metric_blocks', 'metric_sums', 'stale_days', 'stale_lists', 'ranking_runs',
    'mv_product_rank_staging', 'mv_product_rank');
