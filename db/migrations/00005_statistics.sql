-- +goose Up

CREATE TABLE statistics_runs (
    shop_id       integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    id            bigint GENERATED ALWAYS AS IDENTITY,
    state         text NOT NULL DEFAULT 'RUNNING' CHECK (state IN ('RUNNING', 'COMPLETED', 'FAILED')),
    cause         text NOT NULL CHECK (cause IN ('DAILY', 'IMPORT', 'ADMIN')),
    base_date     date NOT NULL,
    members       integer,
    brands        integer,
    error         text,
    started_at    timestamptz NOT NULL,
    finished_at   timestamptz,
    -- By the database's clock: when its last job was enqueued, and when the next run completed.
    enqueued_at   timestamptz NOT NULL DEFAULT now(),
    superseded_at timestamptz,
    PRIMARY KEY (shop_id, id)
);
-- The version that readers get.
CREATE UNIQUE INDEX statistics_runs_current ON statistics_runs (shop_id) WHERE state = 'COMPLETED' AND superseded_at IS NULL;

-- One row for each member and brand of a run, as standings() gave it. A row holds its own averages
-- and percentiles, so erasing a member changes no other's figures.
CREATE TABLE statistics_totals (
    shop_id         integer NOT NULL,
    run_id          bigint NOT NULL,
    kind            text COLLATE "C" NOT NULL CHECK (kind IN ('member', 'brand')),
    subject_id      text COLLATE "C" NOT NULL,
    category_ids    text[] NOT NULL,
    orders          bigint[] NOT NULL,
    units           bigint[] NOT NULL,
    revenue         bigint[] NOT NULL,
    average_revenue bigint[] NOT NULL,
    top_percent     float8[] NOT NULL,
    PRIMARY KEY (shop_id, run_id, kind, subject_id)
) WITH (toast_tuple_target = 8160);

-- The erased members whom Redis may still hold. Their readers pass the cache by, and a row goes
-- once every such entry must have expired.
CREATE TABLE member_erasures (
    shop_id   integer NOT NULL,
    -- As in the cache's keys.
    digest    text COLLATE "C" NOT NULL,
    erased_at timestamptz NOT NULL DEFAULT now(),
    -- Whether the entries were deleted after the last reader could have stored one.
    swept     boolean NOT NULL DEFAULT false,
    PRIMARY KEY (shop_id, digest)
);

-- The standings of all members or all brands, or of just one, from the ledger up to a day. The
-- arrays run in parallel, with an item for each category in which the subject has an order; the
-- category '' is the whole shop.
--
-- It runs straight after imports, when the planner still takes the tables for empty, so the
-- settings leave it only the plans that read each table once.
-- +goose StatementBegin
CREATE FUNCTION standings(of_kind text, through date, only_subject text)
RETURNS TABLE (subject_id text, category_ids text[], orders bigint[], units bigint[], revenue bigint[],
               average_revenue bigint[], top_percent float8[])
LANGUAGE sql STABLE
SET enable_nestloop = off SET enable_mergejoin = off SET enable_sort = off SET jit = off SET work_mem = '32MB' AS $$
    WITH lines AS NOT MATERIALIZED (
        SELECT l.member_id, l.product_id, (l.type = 'ORDER')::integer AS orders,
               CASE l.type WHEN 'ORDER' THEN l.quantity ELSE -l.quantity END AS units,
               CASE l.type WHEN 'ORDER' THEN l.amount ELSE -l.amount END AS revenue
        FROM ledger l WHERE l.type IN ('ORDER', 'CANCEL') AND l.day <= through
    ), roots AS MATERIALIZED (
        SELECT p.id, root.key, root.brand_id FROM products p JOIN products root ON root.key = coalesce(p.parent_key, p.key)
    ), scopes AS MATERIALIZED (
        SELECT r.id, r.brand_id, '' COLLATE "C" AS category_id FROM roots r
        UNION ALL
        SELECT r.id, r.brand_id, c.category_id FROM roots r JOIN product_categories c ON c.product_key = r.key
    ), sums AS (
        SELECT l.member_id AS subject_id, s.category_id, sum(l.orders) AS orders, sum(l.units) AS units, sum(l.revenue) AS revenue
        FROM lines l JOIN scopes s ON s.id = l.product_id
        WHERE of_kind = 'member' AND l.member_id IS NOT NULL GROUP BY 1, 2
        UNION ALL
        SELECT s.brand_id, s.category_id, sum(l.orders), sum(l.units), sum(l.revenue)
        FROM (SELECT a.product_id, sum(a.orders) AS orders, sum(a.units) AS units, sum(a.revenue) AS revenue FROM lines a GROUP BY 1) l
        JOIN scopes s ON s.id = l.product_id
        WHERE of_kind = 'brand' AND s.brand_id IS NOT NULL AND EXISTS (SELECT FROM brands) GROUP BY 1, 2
    ), placed AS (
        SELECT s.subject_id, s.category_id, s.orders::bigint, s.units::bigint, s.revenue::bigint,
               round(avg(s.revenue) OVER everyone)::bigint AS average_revenue,
               100 * (count(*) OVER at_least)::float8 / count(*) OVER everyone AS top_percent
        FROM sums s WHERE s.orders > 0
        WINDOW everyone AS (PARTITION BY s.category_id), at_least AS (everyone ORDER BY s.revenue::bigint DESC)
    )
    SELECT p.subject_id, array_agg(p.category_id), array_agg(p.orders), array_agg(p.units), array_agg(p.revenue),
           array_agg(p.average_revenue), array_agg(p.top_percent)
    FROM placed p WHERE only_subject IS NULL OR p.subject_id = only_subject GROUP BY 1
$$;
-- +goose StatementEnd

CALL own_by_shop('statistics_runs', 'statistics_totals', 'member_erasures');
