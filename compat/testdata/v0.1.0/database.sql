SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = on;
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE PROCEDURE public.allow_backup(IN t regclass)
    LANGUAGE plpgsql
    AS $_$
BEGIN
    EXECUTE format($p$CREATE POLICY backup ON %s FOR SELECT TO pg_database_owner
        USING (current_setting('shelfrank.backup', true) = 'on')$p$, t);
END $_$;
CREATE FUNCTION public.current_shop() RETURNS integer
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (NULLIF(current_setting('shelfrank.shop_id'::text, true), ''::text))::integer;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.products (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    key integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    name_source text DEFAULT 'id'::text NOT NULL,
    brand_id text COLLATE pg_catalog."C",
    price bigint,
    url text,
    image_url text,
    available boolean DEFAULT true NOT NULL,
    hidden boolean DEFAULT false NOT NULL,
    hidden_by_hand boolean DEFAULT false NOT NULL,
    parent_key integer,
    CONSTRAINT products_name_source_check CHECK ((name_source = ANY (ARRAY['id'::text, 'order'::text, 'catalog'::text])))
);
ALTER TABLE ONLY public.products FORCE ROW LEVEL SECURITY;
CREATE FUNCTION public.listed_as(product_id text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN COALESCE((SELECT parent.id FROM (public.products p JOIN public.products parent ON ((parent.key = p.parent_key))) WHERE (p.id = listed_as.product_id)), product_id);
CREATE FUNCTION public.mark_metrics() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO changes (shop_id, kind, first_day, last_day, product_keys)
    SELECT shop_id, 'activity', day, day, CASE WHEN count(*) <= 20000 THEN array_agg(product_key) END
    FROM written GROUP BY shop_id, day;
    RETURN NULL;
END $$;
CREATE FUNCTION public.metric_deltas(event_type text, own_day date, ordered_day date, quantity bigint, amount bigint) RETURNS TABLE(day date, views integer, carts integer, likes integer, orders integer, units bigint, revenue bigint, units_shift bigint, revenue_shift bigint)
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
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
CREATE PROCEDURE public.own_by_shop(VARIADIC tables text[])
    LANGUAGE plpgsql
    AS $$
DECLARE
    t text;
BEGIN
    FOREACH t IN ARRAY tables LOOP
        EXECUTE format('ALTER TABLE %I ALTER shop_id SET DEFAULT current_shop(),
            ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', t);
        EXECUTE format('CREATE POLICY own_shop ON %I USING (shop_id = (SELECT current_shop()))', t);
        CALL allow_backup(quote_ident(t)::regclass);
    END LOOP;
END $$;
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
CREATE FUNCTION public.standings(of_kind text, through date, only_subject text) RETURNS TABLE(subject_id text, category_ids text[], orders bigint[], units bigint[], revenue bigint[], average_revenue bigint[], top_percent double precision[])
    LANGUAGE sql STABLE
    SET enable_nestloop TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    AS $$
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
CREATE FUNCTION public.visible_head(ranked integer[], depth integer) RETURNS integer[]
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
DECLARE
    hidden_key integer;
BEGIN
    FOR hidden_key IN SELECT key FROM products WHERE hidden AND key = ANY(ranked) LOOP
        ranked := array_remove(ranked, hidden_key);
    END LOOP;
    RETURN ranked[1:depth];
END $$;
CREATE TABLE public.api_keys (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    hash bytea NOT NULL,
    hint text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['storefront'::text, 'backend'::text, 'admin'::text])))
);
ALTER TABLE ONLY public.api_keys FORCE ROW LEVEL SECURITY;
ALTER TABLE public.api_keys ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.api_keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.audit_log (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    target_id text,
    reason text,
    detail jsonb,
    at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.audit_log FORCE ROW LEVEL SECURITY;
COMMENT ON TABLE public.audit_log IS 'append-only';
ALTER TABLE public.audit_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.brands (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL
);
ALTER TABLE ONLY public.brands FORCE ROW LEVEL SECURITY;
CREATE TABLE public.catalog_state (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    next_key integer DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public.catalog_state FORCE ROW LEVEL SECURITY;
CREATE TABLE public.categories (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL
);
ALTER TABLE ONLY public.categories FORCE ROW LEVEL SECURITY;
CREATE TABLE public.changes (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    xid xid8 DEFAULT pg_current_xact_id() NOT NULL,
    id bigint NOT NULL,
    kind text NOT NULL,
    first_day date,
    last_day date,
    product_keys integer[],
    formula_id bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    planned_at timestamp with time zone,
    CONSTRAINT changes_kind_check CHECK ((kind = ANY (ARRAY['activity'::text, 'parent'::text, 'category'::text, 'visibility'::text, 'formula'::text, 'rebuild'::text])))
);
ALTER TABLE ONLY public.changes FORCE ROW LEVEL SECURITY;
ALTER TABLE public.changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.event_ids (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    digest uuid NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.event_ids FORCE ROW LEVEL SECURITY;
CREATE TABLE public.experiment_arms (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    "position" integer NOT NULL,
    formula_id bigint NOT NULL,
    percent integer NOT NULL,
    CONSTRAINT experiment_arms_percent_check CHECK (((percent >= 1) AND (percent <= 100)))
);
ALTER TABLE ONLY public.experiment_arms FORCE ROW LEVEL SECURITY;
CREATE TABLE public.formulas (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    spec jsonb NOT NULL,
    is_default boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY public.formulas FORCE ROW LEVEL SECURITY;
ALTER TABLE public.formulas ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.formulas_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.idempotency_keys (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    request bytea NOT NULL,
    result json NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.idempotency_keys FORCE ROW LEVEL SECURITY;
COMMENT ON TABLE public.idempotency_keys IS 'append-only';
CREATE TABLE public.import_products (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    import_id bigint NOT NULL,
    product_id text NOT NULL COLLATE pg_catalog."C",
    filled boolean NOT NULL,
    before jsonb NOT NULL,
    after jsonb NOT NULL
);
ALTER TABLE ONLY public.import_products FORCE ROW LEVEL SECURITY;
CREATE TABLE public.imports (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    source text NOT NULL,
    first_file text NOT NULL,
    files integer NOT NULL,
    events bigint NOT NULL,
    duplicates bigint NOT NULL,
    first_day date,
    last_day date,
    undone_at timestamp with time zone
);
ALTER TABLE ONLY public.imports FORCE ROW LEVEL SECURITY;
CREATE TABLE public.ledger (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    digest uuid NOT NULL,
    repeat integer DEFAULT 0 NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    quantity bigint NOT NULL,
    amount bigint NOT NULL,
    day date NOT NULL,
    ordered_day date,
    ordered_at timestamp with time zone,
    import_id bigint,
    by_status boolean DEFAULT false NOT NULL,
    type text NOT NULL,
    product_id text NOT NULL COLLATE pg_catalog."C",
    member_id text COLLATE pg_catalog."C",
    order_id text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.ledger FORCE ROW LEVEL SECURITY;
CREATE TABLE public.loose_blobs (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    key text NOT NULL,
    image_id bigint,
    delete_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.loose_blobs FORCE ROW LEVEL SECURITY;
CREATE TABLE public.manual_retries (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    kind text NOT NULL,
    target_id bigint NOT NULL,
    id bigint NOT NULL,
    actor text NOT NULL,
    reason text NOT NULL,
    previous_attempts integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public.manual_retries FORCE ROW LEVEL SECURITY;
COMMENT ON TABLE public.manual_retries IS 'append-only';
ALTER TABLE public.manual_retries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.manual_retries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.member_erasures (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    erased_at timestamp with time zone DEFAULT now() NOT NULL,
    swept boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY public.member_erasures FORCE ROW LEVEL SECURITY;
CREATE TABLE public.metric_blocks (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    block integer NOT NULL,
    day date NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.metric_blocks ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.metric_blocks FORCE ROW LEVEL SECURITY;
CREATE TABLE public.metric_sums (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    block integer NOT NULL,
    first_day date NOT NULL,
    last_day date NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.metric_sums ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.metric_sums FORCE ROW LEVEL SECURITY;
CREATE TABLE public.mv_product_rank (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    formula_id bigint NOT NULL,
    span text NOT NULL,
    start_date date NOT NULL,
    end_date date NOT NULL,
    depth integer NOT NULL,
    truncated boolean NOT NULL,
    published_at timestamp with time zone NOT NULL,
    product_keys integer[] NOT NULL,
    entries bytea NOT NULL,
    CONSTRAINT mv_product_rank_span_check CHECK ((span = ANY (ARRAY['day'::text, 'rolling_week'::text, 'rolling_month'::text, 'calendar_week'::text, 'calendar_month'::text])))
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.mv_product_rank FORCE ROW LEVEL SECURITY;
CREATE TABLE public.mv_product_rank_staging (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    run_id bigint NOT NULL,
    step integer NOT NULL,
    partition integer NOT NULL,
    first_key integer NOT NULL,
    end_key integer NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    result bytea
);
ALTER TABLE ONLY public.mv_product_rank_staging ALTER COLUMN result SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.mv_product_rank_staging FORCE ROW LEVEL SECURITY;
CREATE TABLE public.order_owners (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    order_id text NOT NULL COLLATE pg_catalog."C",
    imported boolean NOT NULL
);
ALTER TABLE ONLY public.order_owners FORCE ROW LEVEL SECURITY;
CREATE TABLE public.outbox_attempts (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    event_id bigint NOT NULL,
    lease integer NOT NULL,
    number integer NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    status integer,
    duration_ms integer,
    error text
);
ALTER TABLE ONLY public.outbox_attempts FORCE ROW LEVEL SECURITY;
CREATE TABLE public.outbox_events (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    webhook_id bigint NOT NULL,
    message_id text DEFAULT ('msg_'::text || replace((gen_random_uuid())::text, '-'::text, ''::text)) NOT NULL,
    topic text NOT NULL,
    payload json NOT NULL,
    state text DEFAULT 'PENDING'::text NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT outbox_events_check CHECK (((due_at IS NOT NULL) = (state = ANY (ARRAY['PENDING'::text, 'PROCESSING'::text, 'RETRY_WAIT'::text])))),
    CONSTRAINT outbox_events_check1 CHECK (((finished_at IS NOT NULL) = (state = ANY (ARRAY['COMPLETED'::text, 'CANCELLED'::text])))),
    CONSTRAINT outbox_events_state_check CHECK ((state = ANY (ARRAY['PENDING'::text, 'PROCESSING'::text, 'RETRY_WAIT'::text, 'COMPLETED'::text, 'REVIEW_REQUIRED'::text, 'CANCELLED'::text])))
);
ALTER TABLE ONLY public.outbox_events FORCE ROW LEVEL SECURITY;
ALTER TABLE public.outbox_events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.outbox_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.product_categories (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    product_key integer NOT NULL,
    category_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL
);
ALTER TABLE ONLY public.product_categories FORCE ROW LEVEL SECURITY;
CREATE TABLE public.product_images (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    product_key integer NOT NULL,
    "position" integer NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    work text DEFAULT 'queued'::text NOT NULL,
    work_since timestamp with time zone DEFAULT now() NOT NULL,
    retries integer DEFAULT 0 NOT NULL,
    error text,
    original text NOT NULL,
    preview text,
    width integer,
    height integer,
    mark_version integer,
    state text GENERATED ALWAYS AS (
CASE
    WHEN (work = ANY (ARRAY['retry'::text, 'failed'::text])) THEN 'FAILED'::text
    WHEN (preview IS NOT NULL) THEN 'COMPLETED'::text
    ELSE 'PROCESSING'::text
END) STORED NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT product_images_work_check CHECK ((work = ANY (ARRAY['queued'::text, 'running'::text, 'retry'::text, 'failed'::text, 'done'::text])))
);
ALTER TABLE ONLY public.product_images FORCE ROW LEVEL SECURITY;
ALTER TABLE public.product_images ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.product_images_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.product_metrics (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    day date NOT NULL,
    product_key integer NOT NULL,
    views bigint DEFAULT 0 NOT NULL,
    carts bigint DEFAULT 0 NOT NULL,
    likes bigint DEFAULT 0 NOT NULL,
    orders bigint DEFAULT 0 NOT NULL,
    units bigint DEFAULT 0 NOT NULL,
    revenue bigint DEFAULT 0 NOT NULL,
    units_shift bigint DEFAULT 0 NOT NULL,
    revenue_shift bigint DEFAULT 0 NOT NULL,
    CONSTRAINT product_metrics_bound CHECK ((GREATEST(abs(units), abs(revenue), abs(units_shift), abs(revenue_shift)) <= '100000000000000'::bigint))
)
WITH (fillfactor='90');
ALTER TABLE ONLY public.product_metrics FORCE ROW LEVEL SECURITY;
CREATE TABLE public.ranking_runs (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    state text DEFAULT 'RUNNING'::text NOT NULL,
    from_date date NOT NULL,
    to_date date NOT NULL,
    rebuild boolean DEFAULT false NOT NULL,
    step integer DEFAULT 0 NOT NULL,
    plan jsonb,
    partitions_done integer DEFAULT 0 NOT NULL,
    partitions integer DEFAULT 0 NOT NULL,
    lists integer DEFAULT 0 NOT NULL,
    outcome jsonb,
    error text,
    started_at timestamp with time zone NOT NULL,
    enqueued_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT ranking_runs_state_check CHECK ((state = ANY (ARRAY['RUNNING'::text, 'COMPLETED'::text, 'FAILED'::text])))
);
ALTER TABLE ONLY public.ranking_runs FORCE ROW LEVEL SECURITY;
ALTER TABLE public.ranking_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.ranking_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.ranking_state (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    covered_through date,
    version bigint DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public.ranking_state FORCE ROW LEVEL SECURITY;
CREATE TABLE public.rejected_messages (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    partition integer NOT NULL,
    "offset" bigint NOT NULL,
    timestamp_ms bigint NOT NULL,
    reason text NOT NULL,
    payload bytea,
    size integer NOT NULL,
    member_id text COLLATE pg_catalog."C",
    rejected_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.rejected_messages FORCE ROW LEVEL SECURITY;
ALTER TABLE public.rejected_messages ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.rejected_messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.shops (
    id integer NOT NULL,
    uid uuid DEFAULT gen_random_uuid() NOT NULL,
    slug text NOT NULL,
    time_zone text NOT NULL,
    currency text NOT NULL,
    minor_digits integer NOT NULL,
    week_start integer NOT NULL,
    sample boolean DEFAULT false NOT NULL,
    retention_days integer,
    purged_before date,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT shops_retention_days_check CHECK ((retention_days > 0)),
    CONSTRAINT shops_week_start_check CHECK (((week_start >= 0) AND (week_start <= 6)))
);
ALTER TABLE public.shops ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.shops_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.stale_days (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    day date NOT NULL,
    product_keys integer[]
);
ALTER TABLE ONLY public.stale_days ALTER COLUMN product_keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.stale_days FORCE ROW LEVEL SECURITY;
CREATE TABLE public.stale_lists (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    formula_id bigint NOT NULL,
    span text NOT NULL,
    start_date date NOT NULL,
    date date NOT NULL,
    marked_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.stale_lists FORCE ROW LEVEL SECURITY;
CREATE TABLE public.statistics_runs (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    state text DEFAULT 'RUNNING'::text NOT NULL,
    cause text NOT NULL,
    base_date date NOT NULL,
    members integer,
    brands integer,
    error text,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    enqueued_at timestamp with time zone DEFAULT now() NOT NULL,
    superseded_at timestamp with time zone,
    CONSTRAINT statistics_runs_cause_check CHECK ((cause = ANY (ARRAY['DAILY'::text, 'IMPORT'::text, 'ADMIN'::text]))),
    CONSTRAINT statistics_runs_state_check CHECK ((state = ANY (ARRAY['RUNNING'::text, 'COMPLETED'::text, 'FAILED'::text])))
);
ALTER TABLE ONLY public.statistics_runs FORCE ROW LEVEL SECURITY;
ALTER TABLE public.statistics_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.statistics_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.statistics_totals (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    run_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    subject_id text NOT NULL COLLATE pg_catalog."C",
    category_ids text[] NOT NULL,
    orders bigint[] NOT NULL,
    units bigint[] NOT NULL,
    revenue bigint[] NOT NULL,
    average_revenue bigint[] NOT NULL,
    top_percent double precision[] NOT NULL,
    CONSTRAINT statistics_totals_kind_check CHECK ((kind = ANY (ARRAY['member'::text, 'brand'::text])))
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.statistics_totals FORCE ROW LEVEL SECURITY;
CREATE TABLE public.unsold_lines (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    digest uuid NOT NULL
);
ALTER TABLE ONLY public.unsold_lines FORCE ROW LEVEL SECURITY;
CREATE TABLE public.watermarks (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    opacity double precision NOT NULL,
    logo bytea,
    CONSTRAINT watermarks_opacity_check CHECK (((opacity > (0)::double precision) AND (opacity <= (1)::double precision)))
);
ALTER TABLE ONLY public.watermarks FORCE ROW LEVEL SECURITY;
CREATE TABLE public.webhooks (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    url text NOT NULL,
    topics text[] NOT NULL,
    secret text NOT NULL,
    previous_secret text DEFAULT ''::text NOT NULL,
    previous_secret_until timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone
);
ALTER TABLE ONLY public.webhooks FORCE ROW LEVEL SECURITY;
ALTER TABLE public.webhooks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.webhooks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.api_keys OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '\xe698e7864d5e42f721bff32e8d2d9e10fde67a01e71a82c85918962a1baa64c5', 'JH2N', '', 'storefront', '2026-12-26 08:06:23.479548+00', NULL),
	(1, 2, '\x61bd519f9c3a45da48d3b0a5befccd795ddbaf5bde1488f0679eb34003cafc11', 'JSTC', '', 'backend', '2026-12-26 08:06:23.481808+00', NULL),
	(1, 3, '\xcc416074ac407a06d155695b42d3ab6f622b68b0d6f5af17f84ac5cfc44a9e05', 'KT7Z', '', 'admin', '2026-12-26 08:06:23.482825+00', NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'test', 'shopCreate', 'uk', NULL, '{"currency": "GBP", "timeZone": "Europe/London", "weekStart": "Sunday"}', '2026-12-26 08:06:23.469379+00'),
	(1, 2, 'test', 'keyCreate', '1', NULL, '{"name": "", "role": "storefront"}', '2026-12-26 08:06:23.479548+00'),
	(1, 3, 'test', 'keyCreate', '2', NULL, '{"name": "", "role": "backend"}', '2026-12-26 08:06:23.481808+00'),
	(1, 4, 'test', 'keyCreate', '3', NULL, '{"name": "", "role": "admin"}', '2026-12-26 08:06:23.482825+00'),
	(1, 5, 'test', 'import', '1', NULL, '{"firstFile": "-"}', '2026-12-26 08:06:23.485519+00'),
	(1, 6, 'key:3', 'productsUpsert', NULL, NULL, '{"upserted": 3}', '2026-12-26 08:06:23.517346+00'),
	(1, 7, 'key:3', 'formulaUpsert', 'trending', NULL, '{"depth": 10, "terms": [{"curve": "LINEAR", "signal": "UNITS", "weight": 2}, {"curve": "LN", "signal": "VIEWS", "weight": 1}], "boosts": [{"boost": 1.5, "categoryId": "kitchen"}], "divisor": 2, "carryOver": 0.2, "dailyDecay": 0.5, "cancellationDay": "ORDERED"}', '2026-12-26 08:06:23.536565+00'),
	(1, 8, 'key:3', 'formulaDelete', 'popularity', NULL, NULL, '2026-12-26 08:06:23.561456+00'),
	(1, 9, 'key:3', 'formulaDelete', 'units', NULL, NULL, '2026-12-26 08:06:23.564777+00'),
	(1, 10, 'key:3', 'experimentSet', NULL, NULL, '[{"formula": "revenue", "percent": 40}, {"formula": "trending", "percent": 60}]', '2026-12-26 08:06:23.567315+00'),
	(1, 11, 'key:3', 'retentionSet', 'uk', NULL, '{"days": 900}', '2026-12-26 08:06:23.570487+00'),
	(1, 12, 'key:3', 'watermarkUpdate', NULL, NULL, '{"hasLogo": false, "opacity": 0.5, "logoChanged": false}', '2026-12-26 08:06:23.576372+00'),
	(1, 13, 'key:3', 'webhookCreate', '1', NULL, '{"host": "127.0.0.1:39197", "topics": ["PREVIEW_COMPLETED"]}', '2026-12-26 08:06:23.581721+00'),
	(1, 14, 'key:3', 'productImageAdd', '1', NULL, NULL, '2026-12-26 08:06:23.597459+00'),
	(1, 15, 'key:3', 'productImageAdd', '2', NULL, NULL, '2026-12-26 08:06:23.614456+00'),
	(1, 16, 'key:3', 'outboxEventRetry', '1', 'The receiver is back', '{"previousAttempts": 2}', '2026-12-26 08:06:23.931343+00'),
	(1, 17, 'key:3', 'productImageDelete', '2', NULL, NULL, '2026-12-26 08:06:23.947333+00'),
	(1, 18, 'key:3', 'rankingsRebuild', '2', NULL, '{"to": "2026-03-03", "from": "2026-03-02"}', '2026-12-26 08:06:23.954642+00'),
	(1, 19, 'key:3', 'memberErase', NULL, NULL, '{"events": 2}', '2026-12-26 08:06:23.977436+00'),
	(1, 20, 'key:3', 'statisticsRunStart', '2', NULL, NULL, '2026-12-26 08:06:23.9846+00'),
	(1, 21, 'key:3', 'productImageAdd', '3', NULL, NULL, '2026-12-26 08:06:23.995876+00');
INSERT INTO public.brands VALUES
	(1, 'kiln', 'Kiln');
INSERT INTO public.catalog_state VALUES
	(1, 4, 2);
INSERT INTO public.categories VALUES
	(1, 'kitchen', 'Kitchen');
INSERT INTO public.changes OVERRIDING SYSTEM VALUE VALUES
	(1, '12836', 1, 'activity', '2026-03-02', '2026-03-02', '{0}', NULL, '2026-12-26 08:06:23.485519+00', '2026-12-26 08:06:23.543413+00'),
	(1, '12838', 2, 'activity', '2026-03-02', '2026-03-02', '{2,3}', NULL, '2026-12-26 08:06:23.526635+00', '2026-12-26 08:06:23.543455+00'),
	(1, '12838', 3, 'activity', '2026-03-03', '2026-03-03', '{1,2}', NULL, '2026-12-26 08:06:23.526635+00', '2026-12-26 08:06:23.543461+00'),
	(1, '12839', 4, 'formula', NULL, NULL, NULL, 4, '2026-12-26 08:06:23.536565+00', '2026-12-26 08:06:23.543466+00'),
	(1, '12905', 5, 'activity', '2026-03-03', '2026-03-03', '{0}', NULL, '2026-12-26 08:06:23.91912+00', '2026-12-26 08:06:23.960882+00'),
	(1, '12908', 6, 'rebuild', '2026-03-02', '2026-03-03', NULL, NULL, '2026-12-26 08:06:23.954642+00', '2026-12-26 08:06:23.960924+00');
INSERT INTO public.event_ids VALUES
	(1, '0caa8ee2-cd90-6d44-bf13-f781d833e648', '2026-03-03 12:00:00.068786+00'),
	(1, '1af7b7f4-2dc0-5fea-76ea-f46fad9b995a', '2026-03-03 12:00:00.068786+00'),
	(1, '535780b3-7183-ce19-0d85-8756eababdd4', '2026-03-03 12:00:00.068786+00'),
	(1, '5a6142b2-a88b-a53f-02a3-88a4d39223f9', '2026-03-03 12:00:00.068786+00'),
	(1, 'aa335bda-e810-2fd6-0be5-c788a984baec', '2026-03-03 12:00:00.068786+00'),
	(1, 'dc91afa7-829d-0de7-6fcc-77f24ad16a87', '2026-03-03 12:00:00.068786+00'),
	(1, 'de2b47d2-4066-ec61-2307-d9f93b97f1cc', '2026-03-03 12:00:00.068786+00'),
	(1, 'b55148ea-3639-e10c-c594-ea31cf04800b', '2026-03-03 12:00:00.461187+00');
INSERT INTO public.experiment_arms VALUES
	(1, 0, 1, 40),
	(1, 1, 4, 60);
INSERT INTO public.formulas OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'revenue', '{"depth": 100, "terms": [{"curve": "LOG10", "signal": "VIEWS", "weight": 0.1}, {"curve": "LOG10", "signal": "LIKES", "weight": 0.2}, {"curve": "LOG10", "signal": "REVENUE", "weight": 0.7}], "divisor": 7, "carryOver": 0.1, "dailyDecay": 1, "cancellationDay": "CANCELLED"}', true),
	(1, 4, 'trending', '{"depth": 10, "terms": [{"curve": "LINEAR", "signal": "UNITS", "weight": 2}, {"curve": "LN", "signal": "VIEWS", "weight": 1}], "boosts": [{"boost": 1.5, "categoryId": "kitchen"}], "divisor": 2, "carryOver": 0.2, "dailyDecay": 0.5, "cancellationDay": "ORDERED"}', false);
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2026-12-26 08:01:12.338522'),
	(2, 1, true, '2026-12-26 08:01:12.347179'),
	(3, 2, true, '2026-12-26 08:01:12.414102'),
	(4, 3, true, '2026-12-26 08:01:12.432864'),
	(5, 4, true, '2026-12-26 08:01:12.440573'),
	(6, 5, true, '2026-12-26 08:01:12.456872'),
	(7, 6, true, '2026-12-26 08:01:12.466136'),
	(8, 7, true, '2026-12-26 08:01:12.469814');
INSERT INTO public.idempotency_keys VALUES
	(1, 'first', '\x44a3bfcdc3d4d54ee3b978352b5e2fb1da6ff37f7c3db9524a82ae21d7269cdb', '{"ID":1,"WebhookID":1,"MessageID":"msg_bb029edeb43e43f49924da6f59ba82d6","Topic":"PREVIEW_COMPLETED","Payload":{"type":"PREVIEW_COMPLETED","timestamp":"2026-12-26T08:06:23.802Z","data":{"shop":"uk","width":24,"height":16,"imageId":"2","retries":0,"version":2,"productId":"mug","previewUrl":"https://rank.example/previews/7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/PIR4OQWG5XODF6ZVFQS3Q6N7GQ.png","thumbnailUrl":"https://rank.example/previews/7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/PIR4OQWG5XODF6ZVFQS3Q6N7GQ-thumb.png"}},"State":"PENDING","Version":6,"Attempts":0,"NextAttemptAt":"2026-12-26T08:06:23.931343Z","LastError":null,"CreatedAt":"2026-12-26T08:06:23.794358Z"}', '2026-12-26 08:06:23.931343+00');
INSERT INTO public.import_products VALUES
	(1, 1, 'tea', true, '{"name": "tea", "price": -1, "available": true, "nameSource": "id"}', '{"name": "Green tea", "price": -1, "available": true, "nameSource": "order"}');
INSERT INTO public.imports VALUES
	(1, 1, '2026-03-03 12:00:00.025585+00', '', '-', 1, 1, 0, '2026-03-02', '2026-03-02', NULL);
INSERT INTO public.ledger VALUES
	(1, 'dc91afa7-829d-0de7-6fcc-77f24ad16a87', 0, '2026-03-02 10:00:00+00', 4, 1800, '2026-03-02', NULL, NULL, NULL, false, 'ORDER', 'mug-blue', 'ann', 'L1'),
	(1, '1af7b7f4-2dc0-5fea-76ea-f46fad9b995a', 0, '2026-03-03 09:00:00+00', 1, 450, '2026-03-03', '2026-03-02', '2026-03-02 10:00:00+00', NULL, false, 'CANCEL', 'mug-blue', 'ann', 'L1'),
	(1, 'b55148ea-3639-e10c-c594-ea31cf04800b', 0, '2026-03-03 12:00:00+00', 9, 2250, '2026-03-03', NULL, NULL, NULL, false, 'ORDER', 'tea', NULL, NULL),
	(1, '96cb34eb-7368-cb8b-dc47-36c91b0644d2', 1, '2026-03-02 09:00:00+00', 3, 750, '2026-03-02', NULL, NULL, 1, false, 'ORDER', 'tea', NULL, 'F1'),
	(1, '5a6142b2-a88b-a53f-02a3-88a4d39223f9', 0, '2026-03-02 11:00:00+00', 1, 3000, '2026-03-02', NULL, NULL, NULL, false, 'ORDER', 'pot', NULL, 'L2');
INSERT INTO public.loose_blobs VALUES
	(1, '7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/originals/U3R6UUDJNNUXZAJJXXWN7EEP6R', NULL, '2026-12-26 08:06:23.947333+00'),
	(1, '7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/previews/PIR4OQWG5XODF6ZVFQS3Q6N7GQ.png', 2, '2026-12-26 08:06:23.947333+00'),
	(1, '7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/previews/PIR4OQWG5XODF6ZVFQS3Q6N7GQ-thumb.png', 2, '2026-12-26 08:06:23.947333+00');
INSERT INTO public.manual_retries OVERRIDING SYSTEM VALUE VALUES
	(1, 'outboxEvent', 1, 1, 'key:3', 'The receiver is back', 2, '2026-12-26 08:06:23.931343+00');
INSERT INTO public.member_erasures VALUES
	(1, '8e1fc37095c077734f8368fdfbd5352c', '2026-12-26 08:06:23.979521+00', false);
INSERT INTO public.metric_blocks VALUES
	(1, 0, '2026-03-02', '\x010300010000010101020102000001000001010101030401ee020807b80b00ff0000003efe0000'),
	(1, 0, '2026-03-03', '\x010100010101000001020102010101ff3efe01c201');
INSERT INTO public.metric_sums VALUES
	(1, 0, '2026-03-04', '2026-03-07', '\x'),
	(1, 0, '2026-03-08', '2026-03-31', '\x');
INSERT INTO public.mv_product_rank VALUES
	(1, 1, 'calendar_month', '2026-03-01', '2026-03-31', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e0002fade6d54b94fd43f02020002068c15000003d41ccf7267d23f0000000206dc0b'),
	(1, 4, 'calendar_month', '2026-03-01', '2026-03-31', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f0608029fa3ef2fe4621340000000000000f83f02020002068c15000000000000000008400000000206dc0b0006000000000000f03f0000020202f02e'),
	(1, 1, 'calendar_week', '2026-03-01', '2026-03-07', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e0002fade6d54b94fd43f02020002068c15000003d41ccf7267d23f0000000206dc0b'),
	(1, 4, 'calendar_week', '2026-03-01', '2026-03-07', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f0608029fa3ef2fe4621340000000000000f83f02020002068c15000000000000000008400000000206dc0b0006000000000000f03f0000020202f02e'),
	(1, 1, 'day', '2026-03-03', '2026-03-03', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060206a108858a743ea23f0000000000000202fc95902211aba03f0202000001830702003853614b51729d3f000000000000'),
	(1, 4, 'day', '2026-03-03', '2026-03-03', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f060a02cdcccccccccc0040000000000000f83f0202000000000200343333333333e33f00000000000002069a9999999999c93f000000000000'),
	(1, 1, 'rolling_month', '2026-02-02', '2026-03-03', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e0002fade6d54b94fd43f02020002068c15000003d41ccf7267d23f0000000206dc0b'),
	(1, 4, 'rolling_month', '2026-02-02', '2026-03-03', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f0618023e47df5fc8c50a40000000000000f83f02020002068c15000000000000f03f000000000000f03f0000000000000000000000000000e03f000000000000f83f00000000001885401000000000000000f83f0000000206dc0b000000000000000000000000000000000000000000000000000000000000e03f000000000000f83f00000000007077401006000000000000e03f0000020202f02e00000000000000000000000000000000000000000000e03f000000000000e03f000000000000e03f0000000000709740'),
	(1, 1, 'rolling_week', '2026-02-25', '2026-03-03', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e0002fade6d54b94fd43f02020002068c15000003d41ccf7267d23f0000000206dc0b'),
	(1, 4, 'rolling_week', '2026-02-25', '2026-03-03', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f0618023e47df5fc8c50a40000000000000f83f02020002068c15000000000000f03f000000000000f03f0000000000000000000000000000e03f000000000000f83f00000000001885401000000000000000f83f0000000206dc0b000000000000000000000000000000000000000000000000000000000000e03f000000000000f83f00000000007077401006000000000000e03f0000020202f02e00000000000000000000000000000000000000000000e03f000000000000e03f000000000000e03f0000000000709740'),
	(1, 1, 'day', '2026-03-02', '2026-03-02', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e00027bbb346bd5d5d43f0000000208901c000003d41ccf7267d23f0000000206dc0b'),
	(1, 4, 'day', '2026-03-02', '2026-03-02', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f0608020000000000001240000000000000f83f00000002068c15000000000000000008400000000206dc0b0006000000000000f03f0000020202f02e'),
	(1, 1, 'rolling_month', '2026-02-01', '2026-03-02', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e00027bbb346bd5d5d43f0000000208901c000003d41ccf7267d23f0000000206dc0b'),
	(1, 4, 'rolling_month', '2026-02-01', '2026-03-02', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f0618020000000000001240000000000000f83f00000002068c15000000000000000000000000000000000000000000000000000000000000f03f00000000000008400000000000189540100000000000000008400000000206dc0b000000000000000000000000000000000000000000000000000000000000f03f000000000000084000000000007087401006000000000000f03f0000020202f02e00000000000000000000000000000000000000000000f03f000000000000f03f000000000000f03f000000000070a740'),
	(1, 1, 'rolling_week', '2026-02-24', '2026-03-02', 100, false, '2026-03-03 12:00:00.379329+00', '{3,1,0}', '\x02000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e00027bbb346bd5d5d43f0000000208901c000003d41ccf7267d23f0000000206dc0b'),
	(1, 4, 'rolling_week', '2026-02-24', '2026-03-02', 10, false, '2026-03-03 12:00:00.379329+00', '{1,0,3}', '\x0200000000000000004004080000000000000000400004000000000000f03f0618020000000000001240000000000000f83f00000002068c15000000000000000000000000000000000000000000000000000000000000f03f00000000000008400000000000189540100000000000000008400000000206dc0b000000000000000000000000000000000000000000000000000000000000f03f000000000000084000000000007087401006000000000000f03f0000020202f02e00000000000000000000000000000000000000000000f03f000000000000f03f000000000000f03f000000000070a740');
INSERT INTO public.mv_product_rank_staging VALUES
	(1, 2, 1, 1, 0, 4, 0, NULL);
INSERT INTO public.order_owners VALUES
	(1, 'F1', true),
	(1, 'L1', false),
	(1, 'L2', false);
INSERT INTO public.outbox_attempts VALUES
	(1, 1, 2, 1, '2026-12-26 08:06:23.817276+00', 502, 1, 'HTTP 502 Bad Gateway'),
	(1, 2, 2, 1, '2026-12-26 08:06:23.824761+00', 502, 3, 'HTTP 502 Bad Gateway'),
	(1, 1, 4, 2, '2026-12-26 08:06:23.83571+00', 502, 1, 'HTTP 502 Bad Gateway'),
	(1, 2, 4, 2, '2026-12-26 08:06:23.841946+00', 502, 2, 'HTTP 502 Bad Gateway');
INSERT INTO public.outbox_events OVERRIDING SYSTEM VALUE VALUES
	(1, 2, 1, 'msg_21eed343f23548edb229e78a5856f5d7', 'PREVIEW_COMPLETED', '{"type" : "PREVIEW_COMPLETED", "timestamp" : "2026-12-26T08:06:23.817Z", "data" : {"shop": "uk", "width": 24, "height": 16, "imageId": "1", "retries": 0, "version": 2, "productId": "mug", "previewUrl": "https://rank.example/previews/7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/TVI3PMDEJFNJDETPRCNI3BFGDH.png", "thumbnailUrl": "https://rank.example/previews/7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/TVI3PMDEJFNJDETPRCNI3BFGDH-thumb.png"}}', 'REVIEW_REQUIRED', 5, 2, NULL, 'HTTP 502 Bad Gateway', '2026-12-26 08:06:23.812206+00', NULL),
	(1, 1, 1, 'msg_bb029edeb43e43f49924da6f59ba82d6', 'PREVIEW_COMPLETED', '{"type" : "PREVIEW_COMPLETED", "timestamp" : "2026-12-26T08:06:23.802Z", "data" : {"shop": "uk", "width": 24, "height": 16, "imageId": "2", "retries": 0, "version": 2, "productId": "mug", "previewUrl": "https://rank.example/previews/7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/PIR4OQWG5XODF6ZVFQS3Q6N7GQ.png", "thumbnailUrl": "https://rank.example/previews/7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1/PIR4OQWG5XODF6ZVFQS3Q6N7GQ-thumb.png"}}', 'PENDING', 6, 0, '2026-12-26 08:06:23.931343+00', NULL, '2026-12-26 08:06:23.794358+00', NULL);
INSERT INTO public.product_categories VALUES
	(1, 1, 'kitchen', 0);
INSERT INTO public.product_images OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 1, 1, 2, 'done', '2026-12-26 08:06:23.812206+00', 0, NULL, 'UIOLM4KXPSP66L5G2G2PYDZF47', 'TVI3PMDEJFNJDETPRCNI3BFGDH', 24, 16, 2, DEFAULT, '2026-12-26 08:06:23.597459+00'),
	(1, 3, 1, 2, 1, 'queued', '2026-12-26 08:06:23.995876+00', 0, NULL, 'FWEUVBIJRUAKZBMJAQQUPVIT5M', NULL, NULL, NULL, NULL, DEFAULT, '2026-12-26 08:06:23.995876+00');
INSERT INTO public.product_metrics VALUES
	(1, '2026-03-02', 0, 0, 0, 0, 1, 3, 750, 0, 0),
	(1, '2026-03-02', 2, 0, 0, 0, 1, 4, 1800, -1, -450),
	(1, '2026-03-02', 3, 0, 0, 1, 1, 1, 3000, 0, 0),
	(1, '2026-03-03', 1, 1, 1, 0, 0, 0, 0, 0, 0),
	(1, '2026-03-03', 2, 0, 0, 0, 0, -1, -450, 1, 450),
	(1, '2026-03-03', 0, 0, 0, 0, 1, 9, 2250, 0, 0);
INSERT INTO public.products VALUES
	(1, 0, 'tea', 'Green tea', 'order', NULL, NULL, NULL, NULL, true, false, false, NULL),
	(1, 1, 'mug', 'Café mug', 'catalog', 'kiln', 450, 'https://shop.example/mug', NULL, true, false, false, NULL),
	(1, 2, 'mug-blue', 'mug-blue', 'id', NULL, NULL, NULL, NULL, true, false, false, 1),
	(1, 3, 'pot', 'Teapot', 'catalog', NULL, NULL, NULL, NULL, false, true, true, NULL);
INSERT INTO public.ranking_runs OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 2, 'COMPLETED', '2026-03-02', '2026-03-03', false, 1, NULL, 1, 0, 16, '{"dates": {"to": "2026-03-03", "from": "2026-03-01"}, "periods": ["DAILY", "MONTHLY", "WEEKLY"], "formulas": ["revenue", "trending"]}', NULL, '2026-03-03 12:00:00.091951+00', '2026-12-26 08:06:23.536565+00', '2026-03-03 12:00:00.389267+00'),
	(1, 2, 1, 'RUNNING', '2026-03-02', '2026-03-03', true, 1, '{"days": {"to": "2026-03-31", "from": "2026-02-01"}, "more": false, "lists": [{"to": "2026-03-31", "from": "2026-03-01", "span": "calendar_month", "formula": 1}, {"to": "2026-03-31", "from": "2026-03-01", "span": "calendar_month", "formula": 4}, {"to": "2026-03-07", "from": "2026-03-01", "span": "calendar_week", "formula": 1}, {"to": "2026-03-07", "from": "2026-03-01", "span": "calendar_week", "formula": 4}, {"to": "2026-03-03", "from": "2026-03-03", "span": "day", "formula": 1}, {"to": "2026-03-03", "from": "2026-03-03", "span": "day", "formula": 4}, {"to": "2026-03-03", "from": "2026-02-02", "span": "rolling_month", "formula": 1}, {"to": "2026-03-03", "from": "2026-02-02", "span": "rolling_month", "formula": 4}, {"to": "2026-03-03", "from": "2026-02-25", "span": "rolling_week", "formula": 1}, {"to": "2026-03-03", "from": "2026-02-25", "span": "rolling_week", "formula": 4}, {"to": "2026-03-02", "from": "2026-03-02", "span": "day", "formula": 1}, {"to": "2026-03-02", "from": "2026-03-02", "span": "day", "formula": 4}, {"to": "2026-03-02", "from": "2026-02-01", "span": "rolling_month", "formula": 1}, {"to": "2026-03-02", "from": "2026-02-01", "span": "rolling_month", "formula": 4}, {"to": "2026-03-02", "from": "2026-02-24", "span": "rolling_week", "formula": 1}, {"to": "2026-03-02", "from": "2026-02-24", "span": "rolling_week", "formula": 4}], "formulas": {"1": {"id": 1, "name": "revenue", "depth": 100, "terms": [{"curve": "LOG10", "signal": "VIEWS", "weight": 0.1}, {"curve": "LOG10", "signal": "LIKES", "weight": 0.2}, {"curve": "LOG10", "signal": "REVENUE", "weight": 0.7}], "divisor": 7, "carryOver": 0.1, "dailyDecay": 1, "cancellationDay": "CANCELLED"}, "4": {"id": 4, "name": "trending", "depth": 10, "terms": [{"curve": "LINEAR", "signal": "UNITS", "weight": 2}, {"curve": "LN", "signal": "VIEWS", "weight": 1}], "boosts": [{"boost": 1.5, "categoryId": "kitchen"}], "divisor": 2, "carryOver": 0.2, "dailyDecay": 0.5, "cancellationDay": "ORDERED"}}, "products": 4}', 0, 1, 0, NULL, NULL, '2026-03-03 12:00:00.500972+00', '2026-12-26 08:06:23.954642+00', NULL);
INSERT INTO public.ranking_state VALUES
	(1, '2026-03-03', 1);
INSERT INTO public.rejected_messages OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'orders', 2, 41, 1772528400000, 'the message must be one JSON object, in UTF-8', '\x6f6f7073', 4, NULL, '2026-03-03 12:00:00+00');
INSERT INTO public.river_job VALUES
	(6, 'available', 0, 3, '2026-12-26 08:06:23.815523+00', '2026-12-26 08:06:23.809361+00', NULL, '2026-12-26 08:06:23.834407+00', 1, '{"shopId": 1, "webhookId": 1}', '{vm_2026_12_26T08_06_23_687088}', NULL, 'outbox_deliver', '{"snoozes": 1}', 'webhooks', '{}', NULL, NULL),
	(7, 'available', 0, 3, '2026-12-26 08:06:23.823696+00', '2026-12-26 08:06:23.820334+00', NULL, '2026-12-26 08:06:23.840225+00', 1, '{"shopId": 1, "webhookId": 1}', '{vm_2026_12_26T08_06_23_687088}', NULL, 'outbox_deliver', '{"snoozes": 1}', 'webhooks', '{}', NULL, NULL),
	(11, 'available', 0, 3, NULL, '2026-12-26 08:06:23.938611+00', NULL, '2026-12-26 08:06:23.938611+00', 1, '{"shopId": 1, "webhookId": 1}', NULL, NULL, 'outbox_deliver', '{}', 'webhooks', '{}', NULL, NULL),
	(12, 'available', 0, 1, NULL, '2026-12-26 08:06:23.951301+00', NULL, '2026-12-26 08:06:23.951301+00', 1, '{"shopId": 1}', NULL, NULL, 'image_collect', '{}', 'image_upkeep', '{}', NULL, NULL),
	(13, 'available', 0, 6, NULL, '2026-12-26 08:06:23.9717+00', NULL, '2026-12-26 08:06:23.9717+00', 1, '{"step": 1, "run_id": 2, "shop_id": 1, "partition": 1}', NULL, NULL, 'ranking_partition', '{}', 'ranking', '{}', NULL, NULL),
	(14, 'available', 0, 3, NULL, '2026-12-26 08:06:23.986411+00', NULL, '2026-12-26 08:06:23.986411+00', 1, '{"run_id": 2, "shop_id": 1}', NULL, NULL, 'statistics_run', '{}', 'statistics', '{}', NULL, NULL),
	(15, 'available', 0, 1, NULL, '2026-12-26 08:06:23.99944+00', NULL, '2026-12-26 08:06:23.99944+00', 1, '{"shopId": 1, "imageId": 3, "version": 1}', NULL, NULL, 'image_render', '{}', 'images', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES
	('main', 1, '2026-12-26 08:01:12.477303+00'),
	('main', 2, '2026-12-26 08:01:12.481504+00'),
	('main', 3, '2026-12-26 08:01:12.490069+00'),
	('main', 4, '2026-12-26 08:01:12.49302+00'),
	('main', 5, '2026-12-26 08:01:12.502171+00'),
	('main', 6, '2026-12-26 08:01:12.51778+00'),
	('main', 7, '2026-12-26 08:01:12.52307+00'),
	('main', 8, '2026-12-26 08:01:12.529691+00');
INSERT INTO public.river_queue VALUES
	('webhooks', '2026-12-26 08:06:23.703695+00', '{}', NULL, '2026-12-26 08:06:23.703695+00'),
	('ranking', '2026-12-26 08:06:23.705942+00', '{}', NULL, '2026-12-26 08:06:23.705942+00'),
	('ranking_backlog', '2026-12-26 08:06:23.707244+00', '{}', NULL, '2026-12-26 08:06:23.707244+00'),
	('statistics', '2026-12-26 08:06:23.708197+00', '{}', NULL, '2026-12-26 08:06:23.708197+00'),
	('statistics_purge', '2026-12-26 08:06:23.708625+00', '{}', NULL, '2026-12-26 08:06:23.708625+00'),
	('event_ids_expire', '2026-12-26 08:06:23.709416+00', '{}', NULL, '2026-12-26 08:06:23.709416+00'),
	('rejected_messages_purge', '2026-12-26 08:06:23.734794+00', '{}', NULL, '2026-12-26 08:06:23.734794+00'),
	('ranking_revive', '2026-12-26 08:06:23.737567+00', '{}', NULL, '2026-12-26 08:06:23.737567+00'),
	('ranking_purge', '2026-12-26 08:06:23.738007+00', '{}', NULL, '2026-12-26 08:06:23.738007+00'),
	('image_upkeep', '2026-12-26 08:06:23.738325+00', '{}', NULL, '2026-12-26 08:06:23.738325+00'),
	('outbox_sweep', '2026-12-26 08:06:23.738632+00', '{}', NULL, '2026-12-26 08:06:23.738632+00'),
	('images', '2026-12-26 08:06:23.738894+00', '{}', NULL, '2026-12-26 08:06:23.738894+00'),
	('statistics_schedule', '2026-12-26 08:06:23.739169+00', '{}', NULL, '2026-12-26 08:06:23.739169+00'),
	('board_check', '2026-12-26 08:06:23.739427+00', '{}', NULL, '2026-12-26 08:06:23.739427+00'),
	('outbox_purge', '2026-12-26 08:06:23.739659+00', '{}', NULL, '2026-12-26 08:06:23.739659+00'),
	('image_sweep', '2026-12-26 08:06:23.739877+00', '{}', NULL, '2026-12-26 08:06:23.739877+00'),
	('ranking_refresh', '2026-12-26 08:06:23.74037+00', '{}', NULL, '2026-12-26 08:06:23.74037+00'),
	('ranking_shop_1', '2026-12-26 08:06:23.871006+00', '{}', NULL, '2026-12-26 08:06:23.871006+00');
INSERT INTO public.shops OVERRIDING SYSTEM VALUE VALUES
	(1, '7e0b7b9e-fa9f-4bdd-ab9d-8e5e3ff424c1', 'uk', 'Europe/London', 'GBP', 2, 0, false, 900, NULL, '2026-12-26 08:06:23.469379+00');
INSERT INTO public.stale_days VALUES
	(1, '2026-03-02', NULL),
	(1, '2026-03-03', NULL);
INSERT INTO public.stale_lists VALUES
	(1, 1, 'calendar_week', '2026-03-01', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'calendar_week', '2026-03-01', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 1, 'calendar_month', '2026-03-01', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 1, 'rolling_week', '2026-02-25', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 1, 'rolling_month', '2026-02-02', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 1, 'rolling_week', '2026-02-24', '2026-03-02', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'rolling_week', '2026-02-24', '2026-03-02', '2026-12-26 08:06:23.91912+00'),
	(1, 1, 'day', '2026-03-03', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'day', '2026-03-03', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'rolling_week', '2026-02-25', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'rolling_month', '2026-02-02', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 1, 'rolling_month', '2026-02-01', '2026-03-02', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'calendar_month', '2026-03-01', '2026-03-03', '2026-12-26 08:06:23.91912+00'),
	(1, 1, 'day', '2026-03-02', '2026-03-02', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'day', '2026-03-02', '2026-03-02', '2026-12-26 08:06:23.91912+00'),
	(1, 4, 'rolling_month', '2026-02-01', '2026-03-02', '2026-12-26 08:06:23.91912+00');
INSERT INTO public.statistics_runs OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'COMPLETED', 'IMPORT', '2026-03-02', 2, 1, NULL, '2026-03-03 12:00:00.163511+00', '2026-03-03 12:00:00.175277+00', '2026-12-26 08:06:23.620196+00', NULL),
	(1, 2, 'RUNNING', 'ADMIN', '2026-03-02', NULL, NULL, NULL, '2026-03-03 12:00:00.527332+00', NULL, '2026-12-26 08:06:23.9846+00', NULL);
INSERT INTO public.statistics_totals VALUES
	(1, 1, 'member', 'ann', '{"",kitchen}', '{1,1}', '{4,4}', '{1800,1800}', '{2775,1800}', '{100,100}'),
	(1, 1, 'brand', 'kiln', '{"",kitchen}', '{1,1}', '{4,4}', '{1800,1800}', '{1800,1800}', '{100,100}');
INSERT INTO public.unsold_lines VALUES
	(1, 'd3d58426-d2e7-f47e-88d1-de69f400a44d');
INSERT INTO public.watermarks VALUES
	(1, 2, 0.5, NULL);
INSERT INTO public.webhooks OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'http://127.0.0.1:39197', '{PREVIEW_COMPLETED}', 'whsec_Jp40FZWPb8SMmpHSuNiPlQ9PI3pjxmK98lY3/V+MCoo=', '', NULL, '2026-12-26 08:06:23.581721+00', NULL);
SELECT pg_catalog.setval('public.api_keys_id_seq', 3, true);
SELECT pg_catalog.setval('public.audit_log_id_seq', 21, true);
SELECT pg_catalog.setval('public.changes_id_seq', 6, true);
SELECT pg_catalog.setval('public.formulas_id_seq', 4, true);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 8, true);
SELECT pg_catalog.setval('public.manual_retries_id_seq', 1, true);
SELECT pg_catalog.setval('public.outbox_events_id_seq', 2, true);
SELECT pg_catalog.setval('public.product_images_id_seq', 3, true);
SELECT pg_catalog.setval('public.ranking_runs_id_seq', 2, true);
SELECT pg_catalog.setval('public.rejected_messages_id_seq', 1, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 15, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.shops_id_seq', 1, true);
SELECT pg_catalog.setval('public.statistics_runs_id_seq', 2, true);
SELECT pg_catalog.setval('public.webhooks_id_seq', 1, true);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.brands
    ADD CONSTRAINT brands_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.catalog_state
    ADD CONSTRAINT catalog_state_pkey PRIMARY KEY (shop_id);
ALTER TABLE ONLY public.categories
    ADD CONSTRAINT categories_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (shop_id, xid, id);
ALTER TABLE ONLY public.event_ids
    ADD CONSTRAINT event_ids_pkey PRIMARY KEY (shop_id, digest);
ALTER TABLE ONLY public.experiment_arms
    ADD CONSTRAINT experiment_arms_pkey PRIMARY KEY (shop_id, "position");
ALTER TABLE ONLY public.formulas
    ADD CONSTRAINT formulas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.formulas
    ADD CONSTRAINT formulas_shop_id_name_key UNIQUE (shop_id, name);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (shop_id, key);
ALTER TABLE ONLY public.import_products
    ADD CONSTRAINT import_products_pkey PRIMARY KEY (shop_id, import_id, product_id);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (shop_id, digest, repeat);
ALTER TABLE ONLY public.loose_blobs
    ADD CONSTRAINT loose_blobs_pkey PRIMARY KEY (shop_id, key);
ALTER TABLE ONLY public.manual_retries
    ADD CONSTRAINT manual_retries_pkey PRIMARY KEY (shop_id, kind, target_id, id);
ALTER TABLE ONLY public.member_erasures
    ADD CONSTRAINT member_erasures_pkey PRIMARY KEY (shop_id, digest);
ALTER TABLE ONLY public.metric_blocks
    ADD CONSTRAINT metric_blocks_pkey PRIMARY KEY (shop_id, block, day);
ALTER TABLE ONLY public.metric_sums
    ADD CONSTRAINT metric_sums_pkey PRIMARY KEY (shop_id, block, first_day);
ALTER TABLE ONLY public.mv_product_rank
    ADD CONSTRAINT mv_product_rank_pkey PRIMARY KEY (shop_id, formula_id, span, start_date);
ALTER TABLE ONLY public.mv_product_rank_staging
    ADD CONSTRAINT mv_product_rank_staging_pkey PRIMARY KEY (shop_id, run_id, step, partition);
ALTER TABLE ONLY public.order_owners
    ADD CONSTRAINT order_owners_pkey PRIMARY KEY (shop_id, order_id);
ALTER TABLE ONLY public.outbox_attempts
    ADD CONSTRAINT outbox_attempts_pkey PRIMARY KEY (event_id, lease);
ALTER TABLE ONLY public.outbox_events
    ADD CONSTRAINT outbox_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.product_categories
    ADD CONSTRAINT product_categories_pkey PRIMARY KEY (shop_id, product_key, category_id);
ALTER TABLE ONLY public.product_images
    ADD CONSTRAINT product_images_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.product_metrics
    ADD CONSTRAINT product_metrics_pkey PRIMARY KEY (shop_id, day, product_key);
ALTER TABLE ONLY public.products
    ADD CONSTRAINT products_id_shop_id_key UNIQUE (id, shop_id);
ALTER TABLE ONLY public.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (shop_id, key);
ALTER TABLE ONLY public.ranking_runs
    ADD CONSTRAINT ranking_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ranking_state
    ADD CONSTRAINT ranking_state_pkey PRIMARY KEY (shop_id);
ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_topic_partition_offset_timestamp_ms_shop__key UNIQUE (topic, partition, "offset", timestamp_ms, shop_id);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.shops
    ADD CONSTRAINT shops_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shops
    ADD CONSTRAINT shops_slug_key UNIQUE (slug);
ALTER TABLE ONLY public.stale_days
    ADD CONSTRAINT stale_days_pkey PRIMARY KEY (shop_id, day);
ALTER TABLE ONLY public.stale_lists
    ADD CONSTRAINT stale_lists_pkey PRIMARY KEY (shop_id, formula_id, span, start_date);
ALTER TABLE ONLY public.statistics_runs
    ADD CONSTRAINT statistics_runs_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.statistics_totals
    ADD CONSTRAINT statistics_totals_pkey PRIMARY KEY (shop_id, run_id, kind, subject_id);
ALTER TABLE ONLY public.unsold_lines
    ADD CONSTRAINT unsold_lines_pkey PRIMARY KEY (shop_id, digest);
ALTER TABLE ONLY public.watermarks
    ADD CONSTRAINT watermarks_pkey PRIMARY KEY (shop_id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
CREATE INDEX audit_log_action ON public.audit_log USING btree (shop_id, action, id);
CREATE INDEX audit_log_target ON public.audit_log USING btree (shop_id, target_id, id);
CREATE INDEX changes_unplanned ON public.changes USING btree (shop_id, id) WHERE (planned_at IS NULL);
CREATE INDEX event_ids_age ON public.event_ids USING btree (seen_at, shop_id);
CREATE UNIQUE INDEX formulas_default ON public.formulas USING btree (shop_id) WHERE is_default;
CREATE INDEX ledger_cancellations ON public.ledger USING btree (shop_id, order_id) WHERE ((type = 'CANCEL'::text) AND (order_id IS NOT NULL));
CREATE INDEX loose_blobs_due ON public.loose_blobs USING btree (shop_id, delete_at);
CREATE INDEX loose_blobs_image ON public.loose_blobs USING btree (shop_id, image_id) WHERE (image_id IS NOT NULL);
CREATE INDEX outbox_events_due ON public.outbox_events USING btree (webhook_id, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX outbox_events_finished ON public.outbox_events USING btree (shop_id, finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX outbox_events_shop ON public.outbox_events USING btree (shop_id, id);
CREATE INDEX outbox_events_state ON public.outbox_events USING btree (shop_id, state, id);
CREATE INDEX outbox_events_webhook ON public.outbox_events USING btree (webhook_id, state);
CREATE INDEX product_categories_category ON public.product_categories USING btree (category_id, shop_id, product_key);
CREATE INDEX product_images_product ON public.product_images USING btree (shop_id, product_key, "position");
CREATE INDEX product_images_state ON public.product_images USING btree (shop_id, state, id) WHERE (state <> 'COMPLETED'::text);
CREATE INDEX product_images_unfinished ON public.product_images USING btree (shop_id, work_since) WHERE (work = ANY (ARRAY['queued'::text, 'running'::text, 'retry'::text]));
CREATE INDEX products_brand ON public.products USING btree (shop_id, brand_id) WHERE (brand_id IS NOT NULL);
CREATE INDEX products_hidden ON public.products USING btree (shop_id, key) WHERE hidden;
CREATE INDEX products_parent ON public.products USING btree (shop_id, parent_key) WHERE (parent_key IS NOT NULL);
CREATE INDEX products_variant ON public.products USING btree (shop_id, key) INCLUDE (parent_key) WHERE (parent_key IS NOT NULL);
CREATE UNIQUE INDEX ranking_runs_running ON public.ranking_runs USING btree (shop_id) WHERE (state = 'RUNNING'::text);
CREATE INDEX ranking_runs_shop ON public.ranking_runs USING btree (shop_id, id);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE UNIQUE INDEX statistics_runs_current ON public.statistics_runs USING btree (shop_id) WHERE ((state = 'COMPLETED'::text) AND (superseded_at IS NULL));
CREATE INDEX webhooks_shop ON public.webhooks USING btree (shop_id, id);
CREATE TRIGGER mark_inserted AFTER INSERT ON public.product_metrics REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION public.mark_metrics();
CREATE TRIGGER mark_updated AFTER UPDATE ON public.product_metrics REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION public.mark_metrics();
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.catalog_state
    ADD CONSTRAINT catalog_state_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.experiment_arms
    ADD CONSTRAINT experiment_arms_formula_id_fkey FOREIGN KEY (formula_id) REFERENCES public.formulas(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.formulas
    ADD CONSTRAINT formulas_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.loose_blobs
    ADD CONSTRAINT loose_blobs_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.manual_retries
    ADD CONSTRAINT manual_retries_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mv_product_rank
    ADD CONSTRAINT mv_product_rank_formula_id_fkey FOREIGN KEY (formula_id) REFERENCES public.formulas(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outbox_attempts
    ADD CONSTRAINT outbox_attempts_event_id_fkey FOREIGN KEY (event_id) REFERENCES public.outbox_events(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outbox_events
    ADD CONSTRAINT outbox_events_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.product_images
    ADD CONSTRAINT product_images_shop_id_product_key_fkey FOREIGN KEY (shop_id, product_key) REFERENCES public.products(shop_id, key) ON DELETE CASCADE;
ALTER TABLE ONLY public.ranking_runs
    ADD CONSTRAINT ranking_runs_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ranking_state
    ADD CONSTRAINT ranking_state_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.stale_lists
    ADD CONSTRAINT stale_lists_formula_id_fkey FOREIGN KEY (formula_id) REFERENCES public.formulas(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.statistics_runs
    ADD CONSTRAINT statistics_runs_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.watermarks
    ADD CONSTRAINT watermarks_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE public.api_keys ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.audit_log ENABLE ROW LEVEL SECURITY;
CREATE POLICY backup ON public.api_keys FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.audit_log FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.brands FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.catalog_state FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.categories FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.changes FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.event_ids FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.experiment_arms FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.formulas FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.idempotency_keys FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.import_products FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.imports FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.ledger FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.loose_blobs FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.manual_retries FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.member_erasures FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.metric_blocks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.metric_sums FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.mv_product_rank FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.mv_product_rank_staging FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.order_owners FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.outbox_attempts FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.outbox_events FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.product_categories FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.product_images FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.product_metrics FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.products FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.ranking_runs FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.ranking_state FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.rejected_messages FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.stale_days FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.stale_lists FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.statistics_runs FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.statistics_totals FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.unsold_lines FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.watermarks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.webhooks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
ALTER TABLE public.brands ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.catalog_state ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.categories ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.changes ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.event_ids ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.experiment_arms ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.formulas ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.idempotency_keys ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.import_products ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.imports ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.ledger ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.loose_blobs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.manual_retries ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.member_erasures ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.metric_blocks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.metric_sums ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.mv_product_rank ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.mv_product_rank_staging ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.order_owners ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.outbox_attempts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.outbox_events ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_shop ON public.api_keys USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.audit_log USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.brands USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.catalog_state USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.categories USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.changes USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.event_ids USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.experiment_arms USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.formulas USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.idempotency_keys USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.import_products USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.imports USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.ledger USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.loose_blobs USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.manual_retries USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.member_erasures USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.metric_blocks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.metric_sums USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.mv_product_rank USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.mv_product_rank_staging USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.order_owners USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.outbox_attempts USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.outbox_events USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.product_categories USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.product_images USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.product_metrics USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.products USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.ranking_runs USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.ranking_state USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.rejected_messages USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.stale_days USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.stale_lists USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.statistics_runs USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.statistics_totals USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.unsold_lines USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.watermarks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.webhooks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
ALTER TABLE public.product_categories ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.product_images ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.product_metrics ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.products ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.ranking_runs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.ranking_state ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.rejected_messages ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.stale_days ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.stale_lists ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.statistics_runs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.statistics_totals ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.unsold_lines ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.watermarks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.webhooks ENABLE ROW LEVEL SECURITY;
