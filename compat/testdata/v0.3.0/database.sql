SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = on;
CREATE TYPE public.ledger_entry AS (
	occurred_at timestamp with time zone,
	quantity bigint,
	amount bigint,
	day date,
	nth integer,
	type text,
	origin text,
	product_id text COLLATE pg_catalog."C",
	member_id text COLLATE pg_catalog."C",
	market text COLLATE pg_catalog."C",
	import_id bigint,
	ordered_at timestamp with time zone,
	ordered_day date,
	bought_at timestamp with time zone,
	bought_day date,
	bought_by text COLLATE pg_catalog."C",
	bought_in text COLLATE pg_catalog."C",
	guest bigint
);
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
CREATE FUNCTION public.category_match(of_product integer, roots text[]) RETURNS SETOF boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    SELECT true FROM product_categories pc
    WHERE pc.product_key = of_product AND pc.category_id || '' = ANY((SELECT category_subtree(roots))::text[]) LIMIT 1
$$;
CREATE FUNCTION public.category_products(roots text[]) RETURNS SETOF integer
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    SELECT pc.product_key FROM unnest(category_subtree(roots)) AS below,
         LATERAL (SELECT product_key FROM product_categories WHERE category_id = below OFFSET 0) pc
$$;
CREATE FUNCTION public.category_subtree(roots text[]) RETURNS text[]
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    SET enable_seqscan TO 'off'
    AS $$
DECLARE
    level text[] := roots;
BEGIN
    FOR depth IN 2..20 LOOP
        level := ARRAY(SELECT c.id FROM unnest(level) AS above, LATERAL (SELECT id FROM categories WHERE parent_id = above OFFSET 0) c);
        EXIT WHEN cardinality(level) = 0;
        roots := roots || level;
    END LOOP;
    RETURN roots;
END $$;
CREATE FUNCTION public.current_shop() RETURNS integer
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (NULLIF(current_setting('shelfrank.shop_id'::text, true), ''::text))::integer;
CREATE FUNCTION public.leased(of_kind text, of_work bigint) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$ SELECT EXISTS (SELECT FROM leases WHERE kind = of_kind AND work_id = of_work AND expires_at > statement_timestamp()) $$;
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
    released_at timestamp with time zone,
    alias boolean,
    variants_sold_out boolean DEFAULT false NOT NULL,
    regular_price bigint,
    max_price bigint,
    thumbnail_url text,
    variants_price bigint,
    variants_regular_price bigint,
    variants_max_price bigint,
    version integer DEFAULT 1 NOT NULL,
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
    ), within AS MATERIALIZED (
        SELECT c.id AS category_id, unnest(category_subtree(ARRAY[c.id])) AS id FROM categories c
    ), scopes AS MATERIALIZED (
        SELECT r.id, r.brand_id, '' COLLATE "C" AS category_id FROM roots r
        UNION ALL
        SELECT DISTINCT r.id, r.brand_id, w.category_id
        FROM roots r JOIN product_categories c ON c.product_key = r.key JOIN within w ON w.id = c.category_id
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
CREATE FUNCTION public.wake_shop() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    -- One row for each transaction is enough.
    IF current_setting('shelfrank.woken', true) IS DISTINCT FROM NEW.shop_id::text THEN
        INSERT INTO shop_wakes (shop_id) VALUES (NEW.shop_id);
        PERFORM set_config('shelfrank.woken', NEW.shop_id::text, true);
    END IF;
    RETURN NULL;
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
    page_key text,
    CONSTRAINT api_keys_page_key_check CHECK (((page_key IS NULL) OR ((role = 'storefront'::text) AND (revoked_at IS NULL)))),
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['storefront'::text, 'viewer'::text, 'backend'::text, 'admin'::text])))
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
CREATE TABLE public.baskets (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    day date NOT NULL,
    id bigint NOT NULL,
    merged boolean DEFAULT false NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.baskets ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.baskets FORCE ROW LEVEL SECURITY;
ALTER TABLE public.baskets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.baskets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.book_members (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    member_id text NOT NULL COLLATE pg_catalog."C",
    book_id text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.book_members FORCE ROW LEVEL SECURITY;
CREATE TABLE public.books (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    reports bytea DEFAULT '\x'::bytea NOT NULL,
    entries public.ledger_entry[] DEFAULT '{}'::public.ledger_entry[] NOT NULL,
    first_day date,
    last_day date
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.books ALTER COLUMN entries SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.books FORCE ROW LEVEL SECURITY;
CREATE TABLE public.brands (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL
);
ALTER TABLE ONLY public.brands FORCE ROW LEVEL SECURITY;
CREATE TABLE public.browser_tallies (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    type text NOT NULL,
    result text NOT NULL,
    day date NOT NULL,
    events bigint NOT NULL
);
ALTER TABLE ONLY public.browser_tallies FORCE ROW LEVEL SECURITY;
CREATE TABLE public.catalog_state (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    next_key integer DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public.catalog_state FORCE ROW LEVEL SECURITY;
CREATE TABLE public.categories (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    parent_id text COLLATE pg_catalog."C",
    url text,
    version integer DEFAULT 1 NOT NULL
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
CREATE TABLE public.check_dismissals (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    check_id text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.check_dismissals FORCE ROW LEVEL SECURITY;
CREATE TABLE public.event_ids (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    digest uuid NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    order_id text COLLATE pg_catalog."C",
    live boolean DEFAULT true NOT NULL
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
CREATE TABLE public.experiments (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    arms jsonb NOT NULL,
    default_formula text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    CONSTRAINT experiments_check CHECK ((ended_at >= started_at))
);
ALTER TABLE ONLY public.experiments FORCE ROW LEVEL SECURITY;
ALTER TABLE public.experiments ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.experiments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.formulas (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    spec jsonb NOT NULL,
    is_default boolean DEFAULT false NOT NULL,
    version integer DEFAULT 1 NOT NULL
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
CREATE TABLE public.import_books (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    import_id bigint NOT NULL,
    id bigint NOT NULL,
    newest timestamp with time zone,
    book_ids text[] NOT NULL COLLATE pg_catalog."C",
    product_ids text[] NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY public.import_books FORCE ROW LEVEL SECURITY;
ALTER TABLE public.import_books ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.import_books_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.import_categories (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    import_id bigint NOT NULL,
    category_id text NOT NULL COLLATE pg_catalog."C",
    created boolean NOT NULL,
    parent_before text NOT NULL,
    parent_after text NOT NULL,
    url_before text DEFAULT ''::text NOT NULL,
    url_after text DEFAULT ''::text NOT NULL
);
ALTER TABLE ONLY public.import_categories FORCE ROW LEVEL SECURITY;
CREATE TABLE public.import_jobs (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    state text NOT NULL,
    actor text NOT NULL,
    undoes bigint,
    options json NOT NULL,
    report json NOT NULL,
    error text,
    holds_files boolean NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    progress double precision,
    CONSTRAINT import_jobs_state_check CHECK ((state = ANY (ARRAY['UPLOADING'::text, 'READING'::text, 'WAITING'::text, 'IMPORTING'::text, 'UNDOING'::text, 'PUBLISHING'::text, 'COMPLETED'::text, 'FAILED'::text, 'DISCARDED'::text])))
);
ALTER TABLE ONLY public.import_jobs FORCE ROW LEVEL SECURITY;
ALTER TABLE public.import_jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.import_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.import_products (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    import_id bigint NOT NULL,
    product_id text NOT NULL COLLATE pg_catalog."C",
    filled boolean NOT NULL,
    before jsonb NOT NULL,
    after jsonb NOT NULL
);
ALTER TABLE ONLY public.import_products FORCE ROW LEVEL SECURITY;
CREATE TABLE public.import_rows (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    task_id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    piece integer NOT NULL,
    size integer NOT NULL,
    data bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.import_rows FORCE ROW LEVEL SECURITY;
CREATE TABLE public.import_tasks (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    state text DEFAULT 'STAGING'::text NOT NULL,
    import_id bigint DEFAULT 0 NOT NULL,
    progress jsonb DEFAULT '{}'::jsonb NOT NULL,
    erased uuid[] DEFAULT '{}'::uuid[] NOT NULL,
    CONSTRAINT import_tasks_state_check CHECK ((state = ANY (ARRAY['STAGING'::text, 'ACCEPTED'::text, 'FINISHED'::text])))
);
ALTER TABLE ONLY public.import_tasks FORCE ROW LEVEL SECURITY;
ALTER TABLE public.import_tasks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.import_tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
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
    undone_at timestamp with time zone,
    job_id bigint,
    stored_files integer[],
    outcome jsonb
);
ALTER TABLE ONLY public.imports FORCE ROW LEVEL SECURITY;
CREATE TABLE public.kafka_offsets (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    topic_id uuid NOT NULL,
    partition integer NOT NULL,
    stored int8multirange NOT NULL,
    newest_ms bigint NOT NULL
);
ALTER TABLE ONLY public.kafka_offsets FORCE ROW LEVEL SECURITY;
CREATE TABLE public.last_backup (
    only_row boolean DEFAULT true NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    CONSTRAINT last_backup_only_row_check CHECK (only_row)
);
CREATE TABLE public.leases (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    kind text NOT NULL,
    work_id bigint NOT NULL,
    holder uuid DEFAULT gen_random_uuid() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.leases FORCE ROW LEVEL SECURITY;
CREATE VIEW public.ledger WITH (security_invoker='true') AS
 SELECT b.shop_id,
    b.id AS book_id,
    b.first_day,
    b.last_day,
        CASE
            WHEN (b.id !~~ ' %'::text) THEN b.id
            ELSE NULL::text
        END AS order_id,
    (b.e).nth AS nth,
    (b.e).type AS type,
    (b.e).origin AS origin,
    (b.e).product_id AS product_id,
    (b.e).member_id AS member_id,
    (b.e).market AS market,
    (b.e).import_id AS import_id,
    (b.e).occurred_at AS occurred_at,
    (b.e).day AS day,
    (b.e).quantity AS quantity,
    (b.e).amount AS amount,
    (b.e).ordered_at AS ordered_at,
    (b.e).ordered_day AS ordered_day,
    (b.e).bought_at AS bought_at,
    (b.e).bought_day AS bought_day,
    (b.e).bought_by AS bought_by,
    (b.e).bought_in AS bought_in,
    (b.e).guest AS guest
   FROM ( SELECT books.shop_id,
            books.id,
            books.first_day,
            books.last_day,
            unnest(books.entries) AS e
           FROM public.books) b;
CREATE TABLE public.line_names (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    product_id text NOT NULL COLLATE pg_catalog."C",
    import_id bigint NOT NULL,
    names text[] NOT NULL
);
ALTER TABLE ONLY public.line_names FORCE ROW LEVEL SECURITY;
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
CREATE TABLE public.market_blocks (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    market text NOT NULL COLLATE pg_catalog."C",
    block integer NOT NULL,
    day date NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.market_blocks FORCE ROW LEVEL SECURITY;
CREATE TABLE public.market_entries (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    market text NOT NULL COLLATE pg_catalog."C",
    entries bigint NOT NULL
);
ALTER TABLE ONLY public.market_entries FORCE ROW LEVEL SECURITY;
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
ALTER TABLE ONLY public.mv_product_rank ALTER COLUMN entries SET STORAGE EXTERNAL;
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
CREATE TABLE public.postings (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    day date NOT NULL,
    key_range integer NOT NULL,
    merged boolean DEFAULT false NOT NULL,
    data bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.postings ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.postings FORCE ROW LEVEL SECURITY;
CREATE TABLE public.product_categories (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    product_key integer NOT NULL,
    category_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL
);
ALTER TABLE ONLY public.product_categories FORCE ROW LEVEL SECURITY;
CREATE VIEW public.product_details WITH (security_invoker='true') AS
 SELECT p.key,
    p.id,
    p.name,
    p.brand_id,
    COALESCE(p.price, p.variants_price) AS price,
    p.url,
    p.image_url,
    p.hidden,
    p.parent_key,
    p.released_at,
    (p.available AND (NOT p.variants_sold_out)) AS available,
    ((p.parent_key IS NOT NULL) AND (( SELECT parent.hidden
           FROM public.products parent
          WHERE (parent.key = p.parent_key)) IS TRUE)) AS parent_hidden,
    COALESCE(( SELECT b.name
           FROM public.brands b
          WHERE (b.id = p.brand_id)), p.brand_id, ''::text) AS brand_name,
    COALESCE(p.regular_price,
        CASE
            WHEN (p.price IS NULL) THEN p.variants_regular_price
            ELSE NULL::bigint
        END) AS regular_price,
    COALESCE(p.max_price, p.variants_max_price) AS max_price,
    p.thumbnail_url,
    p.version
   FROM public.products p;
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
CREATE TABLE public.product_tags (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    product_key integer NOT NULL,
    tag text NOT NULL COLLATE pg_catalog."C",
    spelling text NOT NULL,
    "position" integer NOT NULL
);
ALTER TABLE ONLY public.product_tags FORCE ROW LEVEL SECURITY;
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
CREATE TABLE public.recent_interest (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    signal text NOT NULL,
    slot timestamp with time zone NOT NULL,
    product_keys integer[] NOT NULL,
    counts bigint[] NOT NULL
);
ALTER TABLE ONLY public.recent_interest FORCE ROW LEVEL SECURITY;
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
CREATE TABLE public.shelf_sales (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    line integer NOT NULL,
    book_id text NOT NULL COLLATE pg_catalog."C",
    handle text NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    product_id text NOT NULL COLLATE pg_catalog."C",
    units bigint NOT NULL,
    revenue bigint NOT NULL
);
ALTER TABLE ONLY public.shelf_sales FORCE ROW LEVEL SECURITY;
CREATE TABLE public.shelf_visits (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    handle text NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    product_id text NOT NULL COLLATE pg_catalog."C",
    visitors bigint NOT NULL
);
ALTER TABLE ONLY public.shelf_visits FORCE ROW LEVEL SECURITY;
CREATE VIEW public.shelf_figures WITH (security_invoker='true') AS
 SELECT shelf_visits.handle,
    shelf_visits.day,
    shelf_visits.product_id,
        CASE
            WHEN (shelf_visits.product_id = ''::text) THEN shelf_visits.visitors
            ELSE (0)::bigint
        END AS impressions,
        CASE
            WHEN (shelf_visits.product_id = ''::text) THEN (0)::bigint
            ELSE shelf_visits.visitors
        END AS clicks,
    (0)::bigint AS orders,
    (0)::bigint AS units,
    (0)::bigint AS revenue
   FROM public.shelf_visits
UNION ALL
 SELECT shelf_sales.handle,
    shelf_sales.day,
    shelf_sales.product_id,
    (0)::bigint AS impressions,
    (0)::bigint AS clicks,
    (1)::bigint AS orders,
    shelf_sales.units,
    shelf_sales.revenue
   FROM public.shelf_sales;
CREATE TABLE public.shelves (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    handle text NOT NULL COLLATE pg_catalog."C",
    spec jsonb NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    uid uuid DEFAULT gen_random_uuid() NOT NULL
);
ALTER TABLE ONLY public.shelves FORCE ROW LEVEL SECURITY;
CREATE TABLE public.shop_wakes (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    due timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.shop_wakes FORCE ROW LEVEL SECURITY;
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
    tracking boolean DEFAULT false NOT NULL,
    badge_min_buyers integer DEFAULT 3 NOT NULL,
    guest_secret uuid DEFAULT gen_random_uuid() NOT NULL,
    settings_version integer DEFAULT 1 NOT NULL,
    CONSTRAINT shops_badge_min_buyers_check CHECK ((badge_min_buyers >= 0)),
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
CREATE TABLE public.source_inbox (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    source_id bigint NOT NULL,
    id bigint NOT NULL,
    kind text NOT NULL,
    number bigint NOT NULL,
    payload jsonb
);
ALTER TABLE ONLY public.source_inbox FORCE ROW LEVEL SECURITY;
ALTER TABLE public.source_inbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.source_inbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.source_names (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    product_id text NOT NULL COLLATE pg_catalog."C",
    platform text NOT NULL,
    number bigint NOT NULL,
    role text NOT NULL,
    CONSTRAINT source_names_role_check CHECK ((role = ANY (ARRAY['product'::text, 'variant'::text, 'alias'::text])))
);
ALTER TABLE ONLY public.source_names FORCE ROW LEVEL SECURITY;
CREATE TABLE public.source_receipts (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    source_id bigint NOT NULL,
    latest text NOT NULL,
    accepted_at timestamp with time zone,
    refused_at timestamp with time zone,
    refusal text,
    CONSTRAINT source_receipts_latest_check CHECK ((latest = ANY (ARRAY['ACCEPTED'::text, 'REFUSED'::text, 'UNTRIED'::text])))
);
ALTER TABLE ONLY public.source_receipts FORCE ROW LEVEL SECURITY;
CREATE TABLE public.source_records (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    platform text NOT NULL,
    kind text NOT NULL,
    number bigint NOT NULL,
    live boolean NOT NULL,
    missing boolean DEFAULT false NOT NULL,
    left_out integer DEFAULT 0 NOT NULL,
    notes jsonb NOT NULL,
    status text DEFAULT ''::text NOT NULL,
    parent bigint DEFAULT 0 NOT NULL,
    other_currency text DEFAULT ''::text NOT NULL,
    other_amount numeric DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public.source_records FORCE ROW LEVEL SECURITY;
CREATE TABLE public.source_set_aside (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    source_id bigint NOT NULL,
    id bigint NOT NULL,
    kind text NOT NULL,
    number bigint NOT NULL,
    name text NOT NULL,
    reason text NOT NULL,
    at timestamp with time zone NOT NULL,
    retrying boolean DEFAULT false NOT NULL,
    failed_retries integer DEFAULT 0 NOT NULL,
    retry_failed_at timestamp with time zone
);
ALTER TABLE ONLY public.source_set_aside FORCE ROW LEVEL SECURITY;
ALTER TABLE public.source_set_aside ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.source_set_aside_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.sources (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    id bigint NOT NULL,
    platform text NOT NULL,
    url text NOT NULL,
    credentials jsonb NOT NULL,
    checkpoint jsonb DEFAULT '{}'::jsonb NOT NULL,
    stage text DEFAULT ''::text NOT NULL,
    stage_done integer DEFAULT 0 NOT NULL,
    stage_total integer DEFAULT 0 NOT NULL,
    passes_asked integer DEFAULT 0 NOT NULL,
    passes_done integer DEFAULT 0 NOT NULL,
    passed_at timestamp with time zone,
    held_deletions integer DEFAULT 0 NOT NULL,
    accepted_deletions integer DEFAULT 0 NOT NULL,
    webhooks_active boolean DEFAULT false NOT NULL,
    due_at timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone,
    retry_asked boolean DEFAULT false NOT NULL,
    last_error text,
    last_error_at timestamp with time zone,
    last_success_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    failing boolean DEFAULT false NOT NULL,
    statuses jsonb DEFAULT '[]'::jsonb NOT NULL,
    status_rules jsonb DEFAULT '{}'::jsonb NOT NULL,
    notices jsonb DEFAULT '{}'::jsonb NOT NULL,
    version integer DEFAULT 1 NOT NULL
);
ALTER TABLE ONLY public.sources FORCE ROW LEVEL SECURITY;
ALTER TABLE public.sources ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sources_id_seq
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
CREATE TABLE public.tracked_events (
    shop_id integer DEFAULT public.current_shop() NOT NULL,
    day date NOT NULL,
    visitor uuid NOT NULL,
    type text NOT NULL,
    address uuid NOT NULL
);
ALTER TABLE ONLY public.tracked_events FORCE ROW LEVEL SECURITY;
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
    deleted_at timestamp with time zone,
    version integer DEFAULT 1 NOT NULL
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
	(1, 1, '\x76efbba1ff35523aa196677845ca16030e4e7b8780f9008da3074bb23d048313', 'VITY', '', 'storefront', '2027-01-01 03:15:57.788941+00', NULL, NULL),
	(1, 2, '\x0e5f6d0a206e88660839f7babfd3360b92ef3bdf2b0bbd54662efab0dbb88994', 'YGKC', '', 'backend', '2027-01-01 03:15:57.791096+00', NULL, NULL),
	(1, 3, '\x0ad141e74555ec796a5d7b4f8c0824f811aec77e3cc47fef76fe3866be1d36ad', '7J5O', '', 'admin', '2027-01-01 03:15:57.791846+00', NULL, NULL);
INSERT INTO public.audit_log OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'test', 'shopCreate', 'uk', NULL, '{"currency": "GBP", "timeZone": "Europe/London", "weekStart": "Sunday"}', '2027-01-01 03:15:57.776832+00'),
	(1, 2, 'test', 'keyCreate', '1', NULL, '{"name": "", "role": "storefront"}', '2027-01-01 03:15:57.788941+00'),
	(1, 3, 'test', 'keyCreate', '2', NULL, '{"name": "", "role": "backend"}', '2027-01-01 03:15:57.791096+00'),
	(1, 4, 'test', 'keyCreate', '3', NULL, '{"name": "", "role": "admin"}', '2027-01-01 03:15:57.791846+00'),
	(1, 5, 'test', 'import', '1', NULL, '{"firstFile": "-"}', '2027-01-01 03:15:57.804403+00'),
	(1, 6, 'test', 'import', '2', NULL, '{"firstFile": "-"}', '2027-01-01 03:15:57.832456+00'),
	(1, 7, 'key:3', 'productsUpsert', NULL, NULL, '{"upserted": 3}', '2027-01-01 03:15:57.844836+00'),
	(1, 8, 'key:3', 'formulaUpsert', 'trending', NULL, '{"depth": 10, "terms": [{"curve": "LINEAR", "signal": "UNITS", "weight": 2}, {"curve": "LN", "signal": "VIEWS", "weight": 1}], "boosts": [{"boost": 1.5, "categoryId": "kitchen"}], "divisor": 2, "carryOver": 0.2, "dailyDecay": 0.5, "cancellationDay": "ORDERED"}', '2027-01-01 03:15:57.866102+00'),
	(1, 9, 'key:3', 'formulaDelete', 'popularity', NULL, NULL, '2027-01-01 03:15:57.88593+00'),
	(1, 10, 'key:3', 'formulaDelete', 'units', NULL, NULL, '2027-01-01 03:15:57.888507+00'),
	(1, 11, 'key:3', 'formulaDelete', 'bestsellers', NULL, NULL, '2027-01-01 03:15:57.890359+00'),
	(1, 12, 'key:3', 'experimentSet', NULL, NULL, '[{"formula": "revenue", "percent": 40}, {"formula": "trending", "percent": 60}]', '2027-01-01 03:15:57.892187+00'),
	(1, 13, 'key:3', 'trackingSet', 'uk', NULL, '{"enabled": true}', '2027-01-01 03:15:57.89623+00'),
	(1, 14, 'key:3', 'shelfUpsert', 'gifts', NULL, '{"days": 7, "fill": true, "list": "BEST_SELLERS", "pins": [{"until": "2026-04-01T00:00:00Z", "position": 1, "productId": "mug"}], "size": 3, "title": "Gifts", "filter": {"tags": ["gift"], "excludeCategoryIds": ["kitchen"]}, "handle": "gifts", "maxPerBrand": 2}', '2027-01-01 03:15:57.906601+00'),
	(1, 15, 'key:3', 'retentionSet', 'uk', NULL, '{"days": 900}', '2027-01-01 03:15:57.922695+00'),
	(1, 16, 'key:3', 'watermarkUpdate', NULL, NULL, '{"hasLogo": false, "opacity": 0.5, "logoChanged": false}', '2027-01-01 03:15:57.926479+00'),
	(1, 17, 'key:3', 'webhookCreate', '1', NULL, '{"host": "127.0.0.1:37523", "topics": ["PREVIEW_COMPLETED"]}', '2027-01-01 03:15:57.930764+00'),
	(1, 18, 'key:3', 'productImageAdd', '1', NULL, NULL, '2027-01-01 03:15:57.94104+00'),
	(1, 19, 'key:3', 'productImageAdd', '2', NULL, NULL, '2027-01-01 03:15:57.951824+00'),
	(1, 20, 'key:3', 'checkDismiss', 'NO_DETAILS:tea', NULL, NULL, '2027-01-01 03:15:58.263786+00'),
	(1, 21, 'key:3', 'outboxEventRetry', '1', 'The receiver is back', '{"previousAttempts": 2}', '2027-01-01 03:15:58.276959+00'),
	(1, 22, 'key:3', 'productImageDelete', '2', NULL, NULL, '2027-01-01 03:15:58.28512+00'),
	(1, 23, 'key:3', 'rankingsRebuild', '3', NULL, '{"to": "2026-03-03", "from": "2026-03-02"}', '2027-01-01 03:15:58.289981+00'),
	(1, 24, 'key:3', 'memberErase', NULL, NULL, '{"events": 2}', '2027-01-01 03:15:58.298239+00'),
	(1, 25, 'key:3', 'statisticsRunStart', '2', NULL, NULL, '2027-01-01 03:15:58.313887+00'),
	(1, 26, 'key:3', 'productImageAdd', '3', NULL, NULL, '2027-01-01 03:15:58.319762+00'),
	(1, 27, 'key:3', 'importJobCreate', '1', NULL, '{"files": 1}', '2027-01-01 03:15:58.327869+00'),
	(1, 28, 'key:3', 'sourceConnect', 'shopify', NULL, '{"url": "", "again": false}', '2027-01-01 03:15:58.332118+00');
INSERT INTO public.baskets OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-03-02', 6, true, '\x0c625ce19302060c625ce19301020c1360732d00020c0000000000060c000000000302');
INSERT INTO public.book_members VALUES
	(1, 'ann', 'L1'),
	(1, 'ann', 'S1');
INSERT INTO public.books VALUES
	(1, 'L1', '\x000001c419086d75672d626c756508901c80a0f9e5f481a60603616e6e00dc91afa7829d0de76fcc77f24ad16a870001c51b086d75672d626c7565028407809097dadd86a60603616e6e0080a0f9e5f481a6061af7b7f42dc05fea76eaf46fad9b995a', '{"(\"2026-03-02 10:00:00+00\",4,1800,2026-03-02,0,ORDER,EVENT,mug-blue,ann,,,,,,,,,)","(\"2026-03-03 09:00:00+00\",1,450,2026-03-03,0,CANCEL,EVENT,mug-blue,ann,,,\"2026-03-02 10:00:00+00\",2026-03-02,\"2026-03-02 10:00:00+00\",2026-03-02,ann,,)"}', '2026-03-02', '2026-03-03'),
	(1, 'S1', '\x00010361706906504c4143454403616e6e0267620080a0b4c3f886a60680c0b3b8aa82a606000002c401036d756704880e80c0b3b8aa82a60603616e6e026762c502036d756702840780a0b4c3f886a60680c0b3b8aa82a606', '{"(\"2026-03-02 12:00:00+00\",2,900,2026-03-02,0,ORDER,STATE,mug,ann,gb,,,,,,,,)","(\"2026-03-03 10:00:00+00\",1,450,2026-03-03,0,CANCEL,STATE,mug,ann,gb,,\"2026-03-02 12:00:00+00\",2026-03-02,\"2026-03-02 12:00:00+00\",2026-03-02,ann,gb,)"}', '2026-03-02', '2026-03-03'),
	(1, 'S2', '\x00010361706906504c4143454400000080d0d0a1c582a60680d0d0a1c582a606000001c480020374656102f40380d0d0a1c582a606056769667473', '{"(\"2026-03-02 13:00:00+00\",1,250,2026-03-02,0,ORDER,STATE,tea,,,,,,,,,,)"}', '2026-03-02', '2026-03-02'),
	(1, ' JCQoYGuxkM8w2SJYu4NSCw', '\x000001c4180374656112942380c0ee95ae87a606242428606bb190cf30d92258bb83520b', '{"(\"2026-03-03 12:00:00+00\",9,2250,2026-03-03,0,ORDER,EVENT,tea,,,,,,,,,,)"}', '2026-03-03', '2026-03-03'),
	(1, 'F2', '\x01166655644c18ed4f7cce06b8ada80308020001caf6d693e28c83e435020080d8aab1e781a60600015c0374656102f40380d8aab1e781a606', '{}', NULL, NULL),
	(1, 'F1', '\x016a0396d819dccb1aa49c62ab0af48bf7020001caf6d693e28c83e435020080d8aab1e781a6060001440374656106dc0b8090dcfcd981a6060001c4180374656106dc0b8090dcfcd981a606535780b37183ce190d858756eababdd4', '{"(\"2026-03-02 09:00:00+00\",3,750,2026-03-02,0,ORDER,FILE,tea,,,1,,,,,,,)"}', '2026-03-02', '2026-03-02'),
	(1, 'L2', '\x01481e8cdbdfab45dec4bd676020e12d050001c41803706f7402f02e80b096cf8f82a6065a6142b2a88ba53f02a388a4d39223f9', '{"(\"2026-03-02 11:00:00+00\",1,3000,2026-03-02,0,ORDER,EVENT,pot,,,,,,,,,,)"}', '2026-03-02', '2026-03-02');
INSERT INTO public.brands VALUES
	(1, 'kiln', 'Kiln');
INSERT INTO public.browser_tallies VALUES
	(1, 'VIEW', 'COUNTED', '2026-03-03', 1),
	(1, 'IMPRESSION', 'COUNTED', '2026-03-03', 1),
	(1, 'CLICK', 'COUNTED', '2026-03-03', 1);
INSERT INTO public.catalog_state VALUES
	(1, 8, 4);
INSERT INTO public.categories VALUES
	(1, 'Pantry', 'Pantry', NULL, NULL, 1),
	(1, 'Tea', 'Tea', 'Pantry', NULL, 2),
	(1, 'kitchen', 'Kitchen', NULL, NULL, 1);
INSERT INTO public.changes OVERRIDING SYSTEM VALUE VALUES
	(1, '37275', 1, 'activity', '2026-03-02', '2026-03-02', '{0}', NULL, '2027-01-01 03:15:57.804403+00', '2027-01-01 03:15:57.87104+00'),
	(1, '37276', 2, 'category', NULL, NULL, '{0}', NULL, '2027-01-01 03:15:57.832456+00', '2027-01-01 03:15:57.87108+00'),
	(1, '37278', 3, 'activity', '2026-03-02', '2026-03-02', '{2,3}', NULL, '2027-01-01 03:15:57.852555+00', '2027-01-01 03:15:57.871092+00'),
	(1, '37278', 4, 'activity', '2026-03-03', '2026-03-03', '{1,2}', NULL, '2027-01-01 03:15:57.852555+00', '2027-01-01 03:15:57.871097+00'),
	(1, '37279', 5, 'activity', '2026-03-03', '2026-03-03', '{1}', NULL, '2027-01-01 03:15:57.861482+00', '2027-01-01 03:15:57.871101+00'),
	(1, '37279', 6, 'activity', '2026-03-02', '2026-03-02', '{1}', NULL, '2027-01-01 03:15:57.861482+00', '2027-01-01 03:15:57.871105+00'),
	(1, '37280', 7, 'formula', NULL, NULL, NULL, 5, '2027-01-01 03:15:57.866102+00', '2027-01-01 03:15:57.871108+00'),
	(1, '37286', 8, 'activity', '2026-03-03', '2026-03-03', '{0}', NULL, '2027-01-01 03:15:57.898888+00', '2027-01-01 03:15:58.19531+00'),
	(1, '37290', 9, 'activity', '2026-03-02', '2026-03-02', '{0}', NULL, '2027-01-01 03:15:57.917095+00', '2027-01-01 03:15:58.195394+00'),
	(1, '37365', 10, 'activity', '2026-03-03', '2026-03-03', '{0}', NULL, '2027-01-01 03:15:58.269322+00', '2027-01-01 03:15:58.291862+00'),
	(1, '37368', 11, 'rebuild', '2026-03-02', '2026-03-03', NULL, NULL, '2027-01-01 03:15:58.289981+00', '2027-01-01 03:15:58.291887+00'),
	(1, '37369', 12, 'activity', '2026-03-02', '2026-03-02', '{0,3}', NULL, '2027-01-01 03:15:58.298239+00', NULL);
INSERT INTO public.check_dismissals VALUES
	(1, 'NO_DETAILS:tea');
INSERT INTO public.event_ids VALUES
	(1, '0caa8ee2-cd90-6d44-bf13-f781d833e648', '2026-03-03 12:00:00.076445+00', NULL, true),
	(1, '1af7b7f4-2dc0-5fea-76ea-f46fad9b995a', 'infinity', 'L1', true),
	(1, '535780b3-7183-ce19-0d85-8756eababdd4', 'infinity', 'F1', true),
	(1, '5a6142b2-a88b-a53f-02a3-88a4d39223f9', 'infinity', 'L2', true),
	(1, 'aa335bda-e810-2fd6-0be5-c788a984baec', '2026-03-03 12:00:00.076445+00', NULL, true),
	(1, 'dc91afa7-829d-0de7-6fcc-77f24ad16a87', 'infinity', 'L1', true),
	(1, 'de2b47d2-4066-ec61-2307-d9f93b97f1cc', '2026-03-03 12:00:00.076445+00', NULL, true),
	(1, '24242860-6bb1-90cf-30d9-2258bb83520b', 'infinity', NULL, true);
INSERT INTO public.experiment_arms VALUES
	(1, 0, 1, 40),
	(1, 1, 5, 60);
INSERT INTO public.experiments OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '[{"formula": "revenue", "percent": 40}, {"formula": "trending", "percent": 60}]', 'revenue', '2026-03-03 12:00:00.117188+00', NULL);
INSERT INTO public.formulas OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'revenue', '{"depth": 100, "terms": [{"curve": "LOG10", "signal": "VIEWS", "weight": 0.1}, {"curve": "LOG10", "signal": "LIKES", "weight": 0.2}, {"curve": "LOG10", "signal": "REVENUE", "weight": 0.7}], "divisor": 7, "carryOver": 0.1, "dailyDecay": 1, "cancellationDay": "CANCELLED"}', true, 1),
	(1, 5, 'trending', '{"depth": 10, "terms": [{"curve": "LINEAR", "signal": "UNITS", "weight": 2}, {"curve": "LN", "signal": "VIEWS", "weight": 1}], "boosts": [{"boost": 1.5, "categoryId": "kitchen"}], "divisor": 2, "carryOver": 0.2, "dailyDecay": 0.5, "cancellationDay": "ORDERED"}', false, 1);
INSERT INTO public.goose_db_version VALUES
	(1, 0, true, '2027-01-01 02:50:11.531318'),
	(2, 1, true, '2027-01-01 02:50:11.57398'),
	(3, 2, true, '2027-01-01 02:50:11.71932'),
	(4, 3, true, '2027-01-01 02:50:11.784896'),
	(5, 4, true, '2027-01-01 02:50:11.796156'),
	(6, 5, true, '2027-01-01 02:50:11.824575'),
	(7, 6, true, '2027-01-01 02:50:11.858387'),
	(8, 7, true, '2027-01-01 02:50:11.867988'),
	(9, 8, true, '2027-01-01 02:50:11.876542'),
	(10, 9, true, '2027-01-01 02:50:11.883978'),
	(11, 10, true, '2027-01-01 02:50:11.903042'),
	(12, 11, true, '2027-01-01 02:50:11.911865'),
	(13, 12, true, '2027-01-01 02:50:11.938926'),
	(14, 13, true, '2027-01-01 02:50:11.950402'),
	(15, 14, true, '2027-01-01 02:50:11.975229'),
	(16, 15, true, '2027-01-01 02:50:11.982006'),
	(17, 16, true, '2027-01-01 02:50:12.015176'),
	(18, 17, true, '2027-01-01 02:50:12.018569'),
	(19, 18, true, '2027-01-01 02:50:12.0207'),
	(20, 19, true, '2027-01-01 02:50:12.07048'),
	(21, 20, true, '2027-01-01 02:50:12.077616'),
	(22, 21, true, '2027-01-01 02:50:12.07835'),
	(23, 22, true, '2027-01-01 02:50:12.079222'),
	(24, 23, true, '2027-01-01 02:50:12.081239'),
	(25, 24, true, '2027-01-01 02:50:12.094139'),
	(26, 25, true, '2027-01-01 02:50:12.095706'),
	(27, 26, true, '2027-01-01 02:50:12.167687'),
	(28, 27, true, '2027-01-01 02:50:12.170424'),
	(29, 28, true, '2027-01-01 02:50:12.17936'),
	(30, 29, true, '2027-01-01 02:50:12.223234'),
	(31, 30, true, '2027-01-01 02:50:12.239289'),
	(32, 31, true, '2027-01-01 02:50:12.248525'),
	(33, 32, true, '2027-01-01 02:50:12.260742'),
	(34, 33, true, '2027-01-01 02:50:12.262966'),
	(35, 34, true, '2027-01-01 02:50:12.283217'),
	(36, 35, true, '2027-01-01 02:50:12.288805');
INSERT INTO public.idempotency_keys VALUES
	(1, 'first', '\x44a3bfcdc3d4d54ee3b978352b5e2fb1da6ff37f7c3db9524a82ae21d7269cdb', '{"ID":1,"WebhookID":1,"MessageID":"msg_7bb5051309634e97812cfa47f251f67e","Topic":"PREVIEW_COMPLETED","Payload":{"type":"PREVIEW_COMPLETED","timestamp":"2027-01-01T03:15:58.118Z","data":{"shop":"uk","width":24,"height":16,"imageId":"2","retries":0,"version":2,"productId":"mug","previewUrl":"https://rank.example/previews/bc0f591c-d031-4a9f-956b-3bf69c88fa0f/WLMYSVQP54AO5QNQ6X62RMP6GA.png","thumbnailUrl":"https://rank.example/previews/bc0f591c-d031-4a9f-956b-3bf69c88fa0f/WLMYSVQP54AO5QNQ6X62RMP6GA-thumb.png"}},"State":"PENDING","Version":6,"Attempts":0,"NextAttemptAt":"2027-01-01T03:15:58.276959Z","LastError":null,"CreatedAt":"2027-01-01T03:15:58.111504Z"}', '2027-01-01 03:15:58.276959+00');
INSERT INTO public.import_books OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 1, '2026-03-02 09:30:00+00', '{F1,F2}', '{tea}');
INSERT INTO public.import_categories VALUES
	(1, 2, 'Pantry', true, '', '', '', ''),
	(1, 2, 'Tea', true, '', 'Pantry', '', '');
INSERT INTO public.import_jobs OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 2, 'READING', 'key:3', NULL, '{"Answers":[],"SkipBadRows":false,"Source":"","URLTemplate":""}', '{"Files":[{"Name":"orders.csv","Size":164,"Format":null,"Refused":false,"Rows":0,"BadRows":0,"Problems":null,"ReadLike":null,"Sheets":null,"Samples":null}],"Questions":null,"Summary":null,"Undone":null}', NULL, true, 0, '2026-03-03 12:00:00.549537+00', '2027-01-01 03:15:58.327869+00', NULL);
INSERT INTO public.import_products VALUES
	(1, 1, 'tea', true, '{"name": "tea", "price": -1, "available": true, "nameSource": "id"}', '{"name": "Green tea", "price": -1, "available": true, "nameSource": "order"}'),
	(1, 2, 'tea', false, '{"name": "Green tea", "price": -1, "available": true, "nameSource": "order"}', '{"name": "Green tea", "tags": ["Gift", "Green"], "price": -1, "available": true, "nameSource": "order", "releasedAt": "2026-02-14T00:00:00Z", "categoryIds": ["Pantry", "Tea"]}');
INSERT INTO public.import_rows VALUES
	(1, 1, 'a', 1, 1, '\x5b5d');
INSERT INTO public.import_tasks OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'STAGING', 0, '{}', '{}');
INSERT INTO public.imports VALUES
	(1, 1, '2026-03-03 12:00:00.024835+00', '', '-', 1, 1, 0, '2026-03-02', '2026-03-02', NULL, NULL, '{0}', '{"Kept": 2, "Added": 1, "Moved": 0, "Edited": 0, "Changed": 1, "Markets": 0, "Trimmed": 0, "Outdated": 0, "Overtaken": 0, "SharedIDs": 0, "Withdrawn": 0, "Duplicates": 0, "KeptHidden": 0, "KnownRefunds": 0, "UnknownShelves": 0}'),
	(1, 2, '2026-03-03 12:00:00.052806+00', '', '-', 1, 0, 0, NULL, NULL, NULL, NULL, '{0}', '{"Kept": 0, "Added": 0, "Moved": 0, "Edited": 0, "Changed": 1, "Markets": 0, "Trimmed": 0, "Outdated": 0, "Overtaken": 0, "SharedIDs": 0, "Withdrawn": 0, "Duplicates": 0, "KeptHidden": 0, "KnownRefunds": 0, "UnknownShelves": 0}');
INSERT INTO public.kafka_offsets VALUES
	(1, 'orders', '270fbe3f-c4f4-43ee-b142-4cee7af93b7e', 2, '{[0,42)}', 1772528400000);
INSERT INTO public.last_backup VALUES
	(true, '2027-01-01 03:15:57.796844+00');
INSERT INTO public.leases VALUES
	(1, 'image', 2, 'd40a4753-d25b-42a2-bba3-eb9264bb78d4', '2027-01-01 03:45:58.072741+00'),
	(1, 'image', 1, 'a45ab746-43c5-4156-947f-56b54648a7a9', '2027-01-01 03:45:58.072033+00'),
	(1, 'outbox_event', 2, '4a71950e-ff21-407a-9227-0ed1dc0bfb1f', '2027-01-01 03:16:28.161494+00'),
	(1, 'outbox_event', 1, '6a405fe4-599f-4c9e-ac62-148d1a5793cf', '2027-01-01 03:16:28.170536+00');
INSERT INTO public.line_names VALUES
	(1, 'tea', 1, '{"Green tea"}');
INSERT INTO public.loose_blobs VALUES
	(1, 'bc0f591c-d031-4a9f-956b-3bf69c88fa0f/originals/SZGZIT4UR7DP7PDPLXO22EZ6ZR', NULL, '2027-01-01 03:15:58.28512+00'),
	(1, 'bc0f591c-d031-4a9f-956b-3bf69c88fa0f/previews/WLMYSVQP54AO5QNQ6X62RMP6GA.png', 2, '2027-01-01 03:15:58.28512+00'),
	(1, 'bc0f591c-d031-4a9f-956b-3bf69c88fa0f/previews/WLMYSVQP54AO5QNQ6X62RMP6GA-thumb.png', 2, '2027-01-01 03:15:58.28512+00');
INSERT INTO public.manual_retries OVERRIDING SYSTEM VALUE VALUES
	(1, 'outboxEvent', 1, 1, 'key:3', 'The receiver is back', 2, '2027-01-01 03:15:58.276959+00');
INSERT INTO public.market_blocks VALUES
	(1, 'gb', 0, '2026-03-02', '\x020100010000000101020102010101028403ff3efe01'),
	(1, 'gb', 0, '2026-03-03', '\x0201000100000000010201020001ff3efe01c201');
INSERT INTO public.market_entries VALUES
	(1, 'gb', 2);
INSERT INTO public.member_erasures VALUES
	(1, '95f85e2c8568bd6a70a1199c343cc151', '2027-01-01 03:15:58.306489+00', false);
INSERT INTO public.metric_blocks VALUES
	(1, 0, '2026-03-02', '\x02030001000001010102010201000001000001020201040601e8038c0ab80b00fe0000007cfc0000020101'),
	(1, 0, '2026-03-03', '\x020200000101000001020102000101000100fe00007cfc000200008403');
INSERT INTO public.metric_sums VALUES
	(1, 0, '2026-03-04', '2026-03-07', '\x'),
	(1, 0, '2026-03-08', '2026-03-31', '\x');
INSERT INTO public.mv_product_rank VALUES
	(1, 1, 'calendar_month', '2026-03-01', '2026-03-31', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e020002cb6128b94a1cd53f0202000408901c0200000ebfdd915e7ad33f0200000408d00f04'),
	(1, 5, 'calendar_month', '2026-03-01', '2026-03-31', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f0608029fa3ef2fe4621740000000000000f83f0202000408901c0200009fa3ef2fe46211400200000408d00f040006000000000000f03f0000020202f02e02'),
	(1, 1, 'calendar_week', '2026-03-01', '2026-03-07', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e020002cb6128b94a1cd53f0202000408901c0200000ebfdd915e7ad33f0200000408d00f04'),
	(1, 5, 'calendar_week', '2026-03-01', '2026-03-07', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f0608029fa3ef2fe4621740000000000000f83f0202000408901c0200009fa3ef2fe46211400200000408d00f040006000000000000f03f0000020202f02e02'),
	(1, 1, 'day', '2026-03-03', '2026-03-03', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060206a108858a743ea23f00000000000000020220444a95c491a13f0202000003870e000200fd8d763975b99e3f02000000000000'),
	(1, 5, 'day', '2026-03-03', '2026-03-03', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f060a026666666666660240000000000000f83f0202000000000002009a9999999999e93f0200000000000002069a9999999999c93f00000000000000'),
	(1, 1, 'rolling_month', '2026-02-02', '2026-03-03', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e020002cb6128b94a1cd53f0202000408901c0200000ebfdd915e7ad33f0200000408d00f04'),
	(1, 5, 'rolling_month', '2026-02-02', '2026-03-03', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f0618023e47df5fc8c50e40000000000000f83f0202000408901c02000000000000f03f000000000000f03f0000000000000000000000000000f03f00000000000000400000000000208c40000000000000e03f10003e47df5fc8c502400200000408d00f04000000000000f03f00000000000000000000000000000000000000000000f03f00000000000000400000000000407f40000000000000f03f1006000000000000e03f0000020202f02e0200000000000000000000000000000000000000000000e03f000000000000e03f000000000000e03f0000000000709740000000000000e03f'),
	(1, 1, 'rolling_week', '2026-02-25', '2026-03-03', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e020002cb6128b94a1cd53f0202000408901c0200000ebfdd915e7ad33f0200000408d00f04'),
	(1, 5, 'rolling_week', '2026-02-25', '2026-03-03', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f0618023e47df5fc8c50e40000000000000f83f0202000408901c02000000000000f03f000000000000f03f0000000000000000000000000000f03f00000000000000400000000000208c40000000000000e03f10003e47df5fc8c502400200000408d00f04000000000000f03f00000000000000000000000000000000000000000000f03f00000000000000400000000000407f40000000000000f03f1006000000000000e03f0000020202f02e0200000000000000000000000000000000000000000000e03f000000000000e03f000000000000e03f0000000000709740000000000000e03f'),
	(1, 1, 'day', '2026-03-02', '2026-03-02', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e02000228d59cba35f6d53f000000040c982a020000be18ea43e933d33f0000000408d00f04'),
	(1, 5, 'day', '2026-03-02', '2026-03-02', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f0608020000000000001640000000000000f83f0000000408901c02000000000000000010400000000408d00f040006000000000000f03f0000020202f02e02'),
	(1, 1, 'rolling_month', '2026-02-01', '2026-03-02', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e02000228d59cba35f6d53f000000040c982a020000be18ea43e933d33f0000000408d00f04'),
	(1, 5, 'rolling_month', '2026-02-01', '2026-03-02', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f0618020000000000001640000000000000f83f0000000408901c02000000000000000000000000000000000000000000000000000000000000004000000000000010400000000000209c40000000000000f03f100000000000000010400000000408d00f04000000000000000000000000000000000000000000000000000000000000004000000000000010400000000000408f4000000000000000401006000000000000f03f0000020202f02e0200000000000000000000000000000000000000000000f03f000000000000f03f000000000000f03f000000000070a740000000000000f03f'),
	(1, 1, 'rolling_week', '2026-02-24', '2026-03-02', 100, false, '2026-03-03 12:00:00.37971+00', '{3,1,0}', '\x040e000000000000001c400600029a9999999999b93f04029a9999999999c93f0a02666666666666e63f060006c94a26ad11ced63f0000020202f02e02000228d59cba35f6d53f000000040c982a020000be18ea43e933d33f0000000408d00f04'),
	(1, 5, 'rolling_week', '2026-02-24', '2026-03-02', 10, false, '2026-03-03 12:00:00.37971+00', '{1,0,3}', '\x040e00000000000000004004080000000000000000400004000000000000f03f0618020000000000001640000000000000f83f0000000408901c02000000000000000000000000000000000000000000000000000000000000004000000000000010400000000000209c40000000000000f03f100000000000000010400000000408d00f04000000000000000000000000000000000000000000000000000000000000004000000000000010400000000000408f4000000000000000401006000000000000f03f0000020202f02e0200000000000000000000000000000000000000000000f03f000000000000f03f000000000000f03f000000000070a740000000000000f03f');
INSERT INTO public.mv_product_rank_staging VALUES
	(1, 3, 1, 1, 0, 4, 0, NULL);
INSERT INTO public.outbox_attempts VALUES
	(1, 2, 2, 1, '2027-01-01 03:15:58.127498+00', 502, 2, 'HTTP 502 Bad Gateway'),
	(1, 1, 2, 1, '2027-01-01 03:15:58.13159+00', 502, 1, 'HTTP 502 Bad Gateway'),
	(1, 2, 4, 2, '2027-01-01 03:15:58.15633+00', 502, 0, 'HTTP 502 Bad Gateway'),
	(1, 1, 4, 2, '2027-01-01 03:15:58.161917+00', 502, 0, 'HTTP 502 Bad Gateway');
INSERT INTO public.outbox_events OVERRIDING SYSTEM VALUE VALUES
	(1, 2, 1, 'msg_1898e35a5f004265b3bc6d4c3c2d0161', 'PREVIEW_COMPLETED', '{"type" : "PREVIEW_COMPLETED", "timestamp" : "2027-01-01T03:15:58.119Z", "data" : {"shop": "uk", "width": 24, "height": 16, "imageId": "1", "retries": 0, "version": 2, "productId": "mug", "previewUrl": "https://rank.example/previews/bc0f591c-d031-4a9f-956b-3bf69c88fa0f/YBKANYHNMODD5IG3PAZPMR7I7S.png", "thumbnailUrl": "https://rank.example/previews/bc0f591c-d031-4a9f-956b-3bf69c88fa0f/YBKANYHNMODD5IG3PAZPMR7I7S-thumb.png"}}', 'REVIEW_REQUIRED', 5, 2, NULL, 'HTTP 502 Bad Gateway', '2027-01-01 03:15:58.10904+00', NULL),
	(1, 1, 1, 'msg_7bb5051309634e97812cfa47f251f67e', 'PREVIEW_COMPLETED', '{"type" : "PREVIEW_COMPLETED", "timestamp" : "2027-01-01T03:15:58.118Z", "data" : {"shop": "uk", "width": 24, "height": 16, "imageId": "2", "retries": 0, "version": 2, "productId": "mug", "previewUrl": "https://rank.example/previews/bc0f591c-d031-4a9f-956b-3bf69c88fa0f/WLMYSVQP54AO5QNQ6X62RMP6GA.png", "thumbnailUrl": "https://rank.example/previews/bc0f591c-d031-4a9f-956b-3bf69c88fa0f/WLMYSVQP54AO5QNQ6X62RMP6GA-thumb.png"}}', 'PENDING', 6, 0, '2027-01-01 03:15:58.276959+00', NULL, '2027-01-01 03:15:58.111504+00', NULL);
INSERT INTO public.postings VALUES
	(1, '2026-03-02', 0, true, '\x00dd0260dda84406c8d801000f060206dc0b00b909ae3e1360732db802000f020202f40301d98de236625ce193a002010267623f020204880e01830702d98de236625ce193f001003f060208901c01830703cbf9cb20575fb2398802000f020202f02e'),
	(1, '2026-03-03', 0, true, '\x00a94c87b4c0cafecfa002000f120212942301d98de236625ce1939f02010267623c01830702840702d98de236625ce193cf02003c018307028407');
INSERT INTO public.product_categories VALUES
	(1, 0, 'Pantry', 0),
	(1, 0, 'Tea', 1),
	(1, 1, 'kitchen', 0);
INSERT INTO public.product_images OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 1, 1, 2, 'done', '2027-01-01 03:15:58.10904+00', 0, NULL, 'SVR65MRIFIQ774J62BREETESZX', 'YBKANYHNMODD5IG3PAZPMR7I7S', 24, 16, 2, DEFAULT, '2027-01-01 03:15:57.94104+00'),
	(1, 3, 1, 2, 1, 'queued', '2027-01-01 03:15:58.319762+00', 0, NULL, 'ZRSII4OFGS7RBAVBQLGOJBG2F3', NULL, NULL, NULL, NULL, DEFAULT, '2027-01-01 03:15:58.319762+00');
INSERT INTO public.product_metrics VALUES
	(1, '2026-03-02', 2, 0, 0, 0, 1, 4, 1800, -1, -450),
	(1, '2026-03-03', 2, 0, 0, 0, 0, -1, -450, 1, 450),
	(1, '2026-03-02', 1, 0, 0, 0, 1, 2, 900, -1, -450),
	(1, '2026-03-03', 1, 1, 1, 0, 0, -1, -450, 1, 450),
	(1, '2026-03-03', 0, 1, 0, 0, 1, 9, 2250, 0, 0),
	(1, '2026-03-02', 0, 0, 0, 0, 2, 4, 1000, 0, 0),
	(1, '2026-03-02', 3, 0, 0, 1, 1, 1, 3000, 0, 0);
INSERT INTO public.product_tags VALUES
	(1, 0, 'gift', 'Gift', 0),
	(1, 0, 'green', 'Green', 1);
INSERT INTO public.products VALUES
	(1, 0, 'tea', 'Green tea', 'order', NULL, NULL, NULL, NULL, true, false, false, NULL, '2026-02-14 00:00:00+00', NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, 3),
	(1, 1, 'mug', 'Café mug', 'catalog', 'kiln', 450, 'https://shop.example/mug', NULL, true, false, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, 1),
	(1, 2, 'mug-blue', 'mug-blue', 'id', NULL, NULL, NULL, NULL, true, false, false, 1, NULL, false, false, NULL, NULL, NULL, NULL, NULL, NULL, 1),
	(1, 3, 'pot', 'Teapot', 'catalog', NULL, NULL, NULL, NULL, false, true, true, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, 1),
	(1, 4, 'jug', 'Jug', 'catalog', NULL, 800, NULL, NULL, true, false, false, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, 1),
	(1, 5, 'Jug', 'Jug', 'catalog', NULL, NULL, NULL, NULL, true, false, false, 4, NULL, true, false, NULL, NULL, NULL, NULL, NULL, NULL, 1),
	(1, 6, 'JUG', 'Jug', 'catalog', NULL, NULL, NULL, NULL, true, false, false, 4, NULL, true, false, NULL, NULL, NULL, NULL, NULL, NULL, 1),
	(1, 7, '7', 'Jug', 'catalog', NULL, NULL, NULL, NULL, true, false, false, 4, NULL, true, false, NULL, NULL, NULL, NULL, NULL, NULL, 1);
INSERT INTO public.ranking_runs OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 2, 'COMPLETED', '2026-03-02', '2026-03-03', false, 1, NULL, 1, 0, 16, '{"dates": {"to": "2026-03-03", "from": "2026-03-01"}, "periods": ["DAILY", "MONTHLY", "WEEKLY"], "formulas": ["revenue", "trending"]}', NULL, '2026-03-03 12:00:00.101144+00', '2027-01-01 03:15:57.866102+00', '2026-03-03 12:00:00.391457+00'),
	(1, 2, 2, 'COMPLETED', '2026-03-02', '2026-03-03', false, 1, NULL, 1, 0, 16, NULL, NULL, '2026-03-03 12:00:00.424139+00', '2027-01-01 03:15:58.187223+00', '2026-03-03 12:00:00.443448+00'),
	(1, 3, 1, 'RUNNING', '2026-03-02', '2026-03-03', true, 1, '{"days": {"to": "2026-03-31", "from": "2026-02-01"}, "more": false, "lists": [{"to": "2026-03-31", "from": "2026-03-01", "span": "calendar_month", "formula": 1}, {"to": "2026-03-31", "from": "2026-03-01", "span": "calendar_month", "formula": 5}, {"to": "2026-03-07", "from": "2026-03-01", "span": "calendar_week", "formula": 1}, {"to": "2026-03-07", "from": "2026-03-01", "span": "calendar_week", "formula": 5}, {"to": "2026-03-03", "from": "2026-03-03", "span": "day", "formula": 1}, {"to": "2026-03-03", "from": "2026-03-03", "span": "day", "formula": 5}, {"to": "2026-03-03", "from": "2026-02-02", "span": "rolling_month", "formula": 1}, {"to": "2026-03-03", "from": "2026-02-02", "span": "rolling_month", "formula": 5}, {"to": "2026-03-03", "from": "2026-02-25", "span": "rolling_week", "formula": 1}, {"to": "2026-03-03", "from": "2026-02-25", "span": "rolling_week", "formula": 5}, {"to": "2026-03-02", "from": "2026-03-02", "span": "day", "formula": 1}, {"to": "2026-03-02", "from": "2026-03-02", "span": "day", "formula": 5}, {"to": "2026-03-02", "from": "2026-02-01", "span": "rolling_month", "formula": 1}, {"to": "2026-03-02", "from": "2026-02-01", "span": "rolling_month", "formula": 5}, {"to": "2026-03-02", "from": "2026-02-24", "span": "rolling_week", "formula": 1}, {"to": "2026-03-02", "from": "2026-02-24", "span": "rolling_week", "formula": 5}], "formulas": {"1": {"id": 1, "name": "revenue", "depth": 100, "terms": [{"curve": "LOG10", "signal": "VIEWS", "weight": 0.1}, {"curve": "LOG10", "signal": "LIKES", "weight": 0.2}, {"curve": "LOG10", "signal": "REVENUE", "weight": 0.7}], "divisor": 7, "carryOver": 0.1, "dailyDecay": 1, "cancellationDay": "CANCELLED"}, "5": {"id": 5, "name": "trending", "depth": 10, "terms": [{"curve": "LINEAR", "signal": "UNITS", "weight": 2}, {"curve": "LN", "signal": "VIEWS", "weight": 1}], "boosts": [{"boost": 1.5, "categoryId": "kitchen"}], "divisor": 2, "carryOver": 0.2, "dailyDecay": 0.5, "cancellationDay": "ORDERED"}}, "products": 4}', 0, 1, 0, NULL, NULL, '2026-03-03 12:00:00.515315+00', '2027-01-01 03:15:58.289981+00', NULL);
INSERT INTO public.ranking_state VALUES
	(1, '2026-03-03', 2);
INSERT INTO public.recent_interest VALUES
	(1, 'LIKES', '2026-03-02 08:00:00+00', '{3}', '{1}'),
	(1, 'CARTS', '2026-03-03 08:00:00+00', '{1}', '{1}'),
	(1, 'VIEWS', '2026-03-03 08:00:00+00', '{1}', '{1}'),
	(1, 'VIEWS', '2026-03-03 12:00:00+00', '{0}', '{1}');
INSERT INTO public.rejected_messages OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'orders', 2, 41, 1772528400000, 'the message must be one JSON object, in UTF-8', '\x6f6f7073', 4, NULL, '2026-03-03 12:00:00+00');
INSERT INTO public.river_job VALUES
	(7, 'available', 0, 3, '2027-01-01 03:15:58.129853+00', '2027-01-01 03:15:58.124393+00', NULL, '2027-01-01 03:15:58.160793+00', 1, '{"shopId": 1, "webhookId": 1}', '{vm_2027_01_01T03_15_58_009981}', NULL, 'outbox_deliver', '{"snoozes": 1}', 'webhooks', '{}', NULL, NULL),
	(6, 'available', 0, 3, '2027-01-01 03:15:58.126272+00', '2027-01-01 03:15:58.121782+00', NULL, '2027-01-01 03:15:58.154175+00', 1, '{"shopId": 1, "webhookId": 1}', '{vm_2027_01_01T03_15_58_009981}', NULL, 'outbox_deliver', '{"snoozes": 1}', 'webhooks', '{}', NULL, NULL),
	(12, 'available', 0, 3, NULL, '2027-01-01 03:15:58.280623+00', NULL, '2027-01-01 03:15:58.280623+00', 1, '{"shopId": 1, "webhookId": 1}', NULL, NULL, 'outbox_deliver', '{}', 'webhooks', '{}', NULL, NULL),
	(13, 'available', 0, 1, NULL, '2027-01-01 03:15:58.287978+00', NULL, '2027-01-01 03:15:58.287978+00', 1, '{"shopId": 1}', NULL, NULL, 'image_collect', '{}', 'image_upkeep', '{}', NULL, NULL),
	(14, 'available', 0, 6, NULL, '2027-01-01 03:15:58.295779+00', NULL, '2027-01-01 03:15:58.295779+00', 1, '{"step": 1, "run_id": 3, "shop_id": 1, "partition": 1}', NULL, NULL, 'ranking_partition', '{}', 'ranking', '{ranking-run-3}', NULL, NULL),
	(15, 'available', 0, 3, NULL, '2027-01-01 03:15:58.315433+00', NULL, '2027-01-01 03:15:58.315433+00', 1, '{"run_id": 2, "shop_id": 1}', NULL, NULL, 'statistics_run', '{}', 'statistics', '{statistics-run-2}', NULL, NULL),
	(16, 'available', 0, 1, NULL, '2027-01-01 03:15:58.321947+00', NULL, '2027-01-01 03:15:58.321947+00', 1, '{"shopId": 1, "imageId": 3, "version": 1}', NULL, NULL, 'image_render', '{}', 'images', '{}', NULL, NULL),
	(17, 'available', 0, 1, NULL, '2027-01-01 03:15:58.329001+00', NULL, '2027-01-01 03:15:58.329001+00', 1, '{"shopId": 1}', NULL, NULL, 'import_work', '{}', 'imports', '{}', NULL, NULL),
	(18, 'available', 0, 1, NULL, '2027-01-01 03:15:58.336154+00', NULL, '2027-01-01 03:15:58.336154+00', 1, '{"shopId": 1, "sourceId": 1}', NULL, NULL, 'source_work', '{}', 'sources', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES
	('main', 1, '2027-01-01 02:50:12.289909+00'),
	('main', 2, '2027-01-01 02:50:12.291937+00'),
	('main', 3, '2027-01-01 02:50:12.311386+00'),
	('main', 4, '2027-01-01 02:50:12.328811+00'),
	('main', 5, '2027-01-01 02:50:12.334891+00'),
	('main', 6, '2027-01-01 02:50:12.355216+00'),
	('main', 7, '2027-01-01 02:50:12.359812+00'),
	('main', 8, '2027-01-01 02:50:12.364458+00');
INSERT INTO public.river_queue VALUES
	('webhooks', '2027-01-01 03:15:58.020955+00', '{}', NULL, '2027-01-01 03:15:58.020955+00'),
	('ranking_refresh', '2027-01-01 03:15:58.021968+00', '{}', NULL, '2027-01-01 03:15:58.021968+00'),
	('leases_purge', '2027-01-01 03:15:58.023296+00', '{}', NULL, '2027-01-01 03:15:58.023296+00'),
	('images', '2027-01-01 03:15:58.023559+00', '{}', NULL, '2027-01-01 03:15:58.023559+00'),
	('import_sweep', '2027-01-01 03:15:58.023739+00', '{}', NULL, '2027-01-01 03:15:58.023739+00'),
	('sources_sweep', '2027-01-01 03:15:58.023819+00', '{}', NULL, '2027-01-01 03:15:58.023819+00'),
	('ranking_purge', '2027-01-01 03:15:58.023874+00', '{}', NULL, '2027-01-01 03:15:58.023874+00'),
	('board_check', '2027-01-01 03:15:58.023918+00', '{}', NULL, '2027-01-01 03:15:58.023918+00'),
	('ranking', '2027-01-01 03:15:58.024335+00', '{}', NULL, '2027-01-01 03:15:58.024335+00'),
	('imports', '2027-01-01 03:15:58.027394+00', '{}', NULL, '2027-01-01 03:15:58.027394+00'),
	('recent_tidy', '2027-01-01 03:15:58.027746+00', '{}', NULL, '2027-01-01 03:15:58.027746+00'),
	('visitors_expire', '2027-01-01 03:15:58.03237+00', '{}', NULL, '2027-01-01 03:15:58.03237+00'),
	('ranking_adopt', '2027-01-01 03:15:58.033893+00', '{}', NULL, '2027-01-01 03:15:58.033893+00'),
	('image_upkeep', '2027-01-01 03:15:58.034426+00', '{}', NULL, '2027-01-01 03:15:58.034426+00'),
	('outbox_sweep', '2027-01-01 03:15:58.035251+00', '{}', NULL, '2027-01-01 03:15:58.035251+00'),
	('shops_rest', '2027-01-01 03:15:58.035855+00', '{}', NULL, '2027-01-01 03:15:58.035855+00'),
	('ranking_backlog', '2027-01-01 03:15:58.037478+00', '{}', NULL, '2027-01-01 03:15:58.037478+00'),
	('statistics_schedule', '2027-01-01 03:15:58.03832+00', '{}', NULL, '2027-01-01 03:15:58.03832+00'),
	('statistics_purge', '2027-01-01 03:15:58.040595+00', '{}', NULL, '2027-01-01 03:15:58.040595+00'),
	('sources', '2027-01-01 03:15:58.041292+00', '{}', NULL, '2027-01-01 03:15:58.041292+00'),
	('image_sweep', '2027-01-01 03:15:58.041533+00', '{}', NULL, '2027-01-01 03:15:58.041533+00'),
	('outbox_purge', '2027-01-01 03:15:58.041632+00', '{}', NULL, '2027-01-01 03:15:58.041632+00'),
	('ranking_revive', '2027-01-01 03:15:58.043176+00', '{}', NULL, '2027-01-01 03:15:58.043176+00'),
	('rejected_messages_purge', '2027-01-01 03:15:58.043521+00', '{}', NULL, '2027-01-01 03:15:58.043521+00'),
	('event_ids_expire', '2027-01-01 03:15:58.044083+00', '{}', NULL, '2027-01-01 03:15:58.044083+00'),
	('statistics', '2027-01-01 03:15:58.044609+00', '{}', NULL, '2027-01-01 03:15:58.044609+00'),
	('ranking_shop_1', '2027-01-01 03:15:58.186177+00', '{}', NULL, '2027-01-01 03:15:58.186177+00');
INSERT INTO public.shelf_sales VALUES
	(1, 0, 'S2', 'gifts', '2026-03-02', 'tea', 1, 250);
INSERT INTO public.shelf_visits VALUES
	(1, 'gifts', '2026-03-03', '', 1),
	(1, 'gifts', '2026-03-03', 'tea', 1);
INSERT INTO public.shelves VALUES
	(1, 'gifts', '{"days": 7, "fill": true, "list": "BEST_SELLERS", "pins": [{"until": "2026-04-01T00:00:00Z", "position": 1, "productId": "mug"}], "size": 3, "title": "Gifts", "filter": {"tags": ["gift"], "excludeCategoryIds": ["kitchen"]}, "handle": "gifts", "maxPerBrand": 2}', 1, '6b293699-6675-473c-8f4e-2f5ef23acb2c');
INSERT INTO public.shop_wakes VALUES
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity'),
	(1, '-infinity');
INSERT INTO public.shops OVERRIDING SYSTEM VALUE VALUES
	(1, 'bc0f591c-d031-4a9f-956b-3bf69c88fa0f', 'uk', 'Europe/London', 'GBP', 2, 0, false, 900, NULL, '2027-01-01 03:15:57.776832+00', true, 3, '20d54b15-11ef-4e2b-98e6-6047d01ee1c4', 3);
INSERT INTO public.source_inbox OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 3, 'PRODUCT', 7, '{"stamp": {"updated": "2026-03-03T12:00:00Z", "versions": ["a"]}, "deleted": true}');
INSERT INTO public.source_names VALUES
	(1, 'Jug', 'SHOPIFY', 7, 'alias'),
	(1, 'JUG', 'SHOPIFY', 7, 'alias'),
	(1, '7', 'SHOPIFY', 7, 'alias'),
	(1, 'jug', 'SHOPIFY', 7, 'product');
INSERT INTO public.source_receipts VALUES
	(1, 1, 'ACCEPTED', '2026-03-03 12:00:00+00', NULL, NULL);
INSERT INTO public.source_records VALUES
	(1, 'SHOPIFY', 'PRODUCT', 7, true, false, 0, '{"stamp": {"updated": "2026-03-03T12:00:00Z", "versions": ["a"]}, "title": "Jug", "handle": "jug", "variants": [{"sku": "JUG", "price": "8.00", "available": true}]}', '', 0, '', 0),
	(1, 'SHOPIFY', 'ORDER', 8, true, false, 0, '{"name": "#1001", "lines": [], "stamp": {"updated": "2026-03-03T12:00:00Z", "versions": ["a"]}, "created": "2026-03-03T12:00:00Z"}', '', 0, '', 0);
INSERT INTO public.source_set_aside OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 1, 'ORDER', 8, '#1001', '"" is not a currency', '2026-03-03 12:00:00.5818+00', false, 0, NULL);
INSERT INTO public.sources OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'SHOPIFY', '', '{"webhookSecret": "hush"}', '{}', '', 0, 0, 0, 0, NULL, 0, 0, false, NULL, 0, NULL, false, NULL, NULL, '2026-03-03 12:00:00.584126+00', '2026-03-03 12:00:00.556924+00', false, '[]', '{}', '{}', 1);
INSERT INTO public.stale_days VALUES
	(1, '2026-03-02', NULL),
	(1, '2026-03-03', NULL);
INSERT INTO public.stale_lists VALUES
	(1, 5, 'day', '2026-03-03', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'rolling_week', '2026-02-25', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'rolling_month', '2026-02-02', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'calendar_week', '2026-03-01', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 5, 'calendar_month', '2026-03-01', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 5, 'rolling_month', '2026-02-02', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'day', '2026-03-03', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 5, 'calendar_week', '2026-03-01', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 5, 'day', '2026-03-02', '2026-03-02', '2027-01-01 03:15:58.269322+00'),
	(1, 5, 'rolling_week', '2026-02-24', '2026-03-02', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'rolling_month', '2026-02-01', '2026-03-02', '2027-01-01 03:15:58.269322+00'),
	(1, 5, 'rolling_month', '2026-02-01', '2026-03-02', '2027-01-01 03:15:58.269322+00'),
	(1, 5, 'rolling_week', '2026-02-25', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'calendar_month', '2026-03-01', '2026-03-03', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'day', '2026-03-02', '2026-03-02', '2027-01-01 03:15:58.269322+00'),
	(1, 1, 'rolling_week', '2026-02-24', '2026-03-02', '2027-01-01 03:15:58.269322+00');
INSERT INTO public.statistics_runs OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'COMPLETED', 'IMPORT', '2026-03-02', 2, 1, NULL, '2026-03-03 12:00:00.183686+00', '2026-03-03 12:00:00.193936+00', '2027-01-01 03:15:57.95831+00', NULL),
	(1, 2, 'RUNNING', 'ADMIN', '2026-03-02', NULL, NULL, NULL, '2026-03-03 12:00:00.538408+00', NULL, '2027-01-01 03:15:58.313887+00', NULL);
INSERT INTO public.statistics_totals VALUES
	(1, 1, 'member', 'ann', '{"",kitchen}', '{2,2}', '{6,6}', '{2700,2700}', '{3225,2700}', '{100,100}'),
	(1, 1, 'brand', 'kiln', '{"",kitchen}', '{2,2}', '{6,6}', '{2700,2700}', '{2700,2700}', '{100,100}');
INSERT INTO public.tracked_events VALUES
	(1, '2026-03-03', '99252402-7850-329a-d8e9-2f77bab8db16', 'VIEW', '92d771e6-1e91-54d9-beba-35f6005ec058'),
	(1, '2026-03-03', '5c54ade8-d622-61d7-039e-26ad2f93e826', 'IMPRESSION', '78d6b1e9-8615-459b-45c1-a9c77b8bd5b6'),
	(1, '2026-03-03', 'e1330887-f3d4-1f05-88b1-1466acffcdda', 'CLICK', '0b890688-e18f-855e-70a9-12487dd27d78');
INSERT INTO public.watermarks VALUES
	(1, 2, 0.5, NULL);
INSERT INTO public.webhooks OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'http://127.0.0.1:37523', '{PREVIEW_COMPLETED}', 'whsec_5WHgl8dREaw4DjQAFOFAlU8MvAQETQ61RfHnPglmTYI=', '', NULL, '2027-01-01 03:15:57.930764+00', NULL, 1);
SELECT pg_catalog.setval('public.api_keys_id_seq', 3, true);
SELECT pg_catalog.setval('public.audit_log_id_seq', 28, true);
SELECT pg_catalog.setval('public.baskets_id_seq', 6, true);
SELECT pg_catalog.setval('public.changes_id_seq', 12, true);
SELECT pg_catalog.setval('public.experiments_id_seq', 1, true);
SELECT pg_catalog.setval('public.formulas_id_seq', 5, true);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 36, true);
SELECT pg_catalog.setval('public.import_books_id_seq', 1, true);
SELECT pg_catalog.setval('public.import_jobs_id_seq', 1, true);
SELECT pg_catalog.setval('public.import_tasks_id_seq', 1, true);
SELECT pg_catalog.setval('public.manual_retries_id_seq', 1, true);
SELECT pg_catalog.setval('public.outbox_events_id_seq', 2, true);
SELECT pg_catalog.setval('public.product_images_id_seq', 3, true);
SELECT pg_catalog.setval('public.ranking_runs_id_seq', 3, true);
SELECT pg_catalog.setval('public.rejected_messages_id_seq', 1, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 18, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.shops_id_seq', 1, true);
SELECT pg_catalog.setval('public.source_inbox_id_seq', 3, true);
SELECT pg_catalog.setval('public.source_set_aside_id_seq', 1, true);
SELECT pg_catalog.setval('public.sources_id_seq', 1, true);
SELECT pg_catalog.setval('public.statistics_runs_id_seq', 2, true);
SELECT pg_catalog.setval('public.webhooks_id_seq', 1, true);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.book_members
    ADD CONSTRAINT book_members_pkey PRIMARY KEY (shop_id, member_id, book_id);
ALTER TABLE ONLY public.books
    ADD CONSTRAINT books_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.brands
    ADD CONSTRAINT brands_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.browser_tallies
    ADD CONSTRAINT browser_tallies_pkey PRIMARY KEY (shop_id, type, result);
ALTER TABLE ONLY public.catalog_state
    ADD CONSTRAINT catalog_state_pkey PRIMARY KEY (shop_id);
ALTER TABLE ONLY public.categories
    ADD CONSTRAINT categories_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (shop_id, xid, id);
ALTER TABLE ONLY public.check_dismissals
    ADD CONSTRAINT check_dismissals_pkey PRIMARY KEY (shop_id, check_id);
ALTER TABLE ONLY public.event_ids
    ADD CONSTRAINT event_ids_pkey PRIMARY KEY (shop_id, digest);
ALTER TABLE ONLY public.experiment_arms
    ADD CONSTRAINT experiment_arms_pkey PRIMARY KEY (shop_id, "position");
ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.formulas
    ADD CONSTRAINT formulas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.formulas
    ADD CONSTRAINT formulas_shop_id_name_key UNIQUE (shop_id, name);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (shop_id, key);
ALTER TABLE ONLY public.import_books
    ADD CONSTRAINT import_books_pkey PRIMARY KEY (shop_id, import_id, id);
ALTER TABLE ONLY public.import_categories
    ADD CONSTRAINT import_categories_pkey PRIMARY KEY (shop_id, import_id, category_id);
ALTER TABLE ONLY public.import_jobs
    ADD CONSTRAINT import_jobs_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.import_products
    ADD CONSTRAINT import_products_pkey PRIMARY KEY (shop_id, import_id, product_id);
ALTER TABLE ONLY public.import_rows
    ADD CONSTRAINT import_rows_pkey PRIMARY KEY (shop_id, task_id, key, piece);
ALTER TABLE ONLY public.import_tasks
    ADD CONSTRAINT import_tasks_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.kafka_offsets
    ADD CONSTRAINT kafka_offsets_pkey PRIMARY KEY (shop_id, topic, topic_id, partition);
ALTER TABLE ONLY public.last_backup
    ADD CONSTRAINT last_backup_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (shop_id, kind, work_id);
ALTER TABLE ONLY public.line_names
    ADD CONSTRAINT line_names_pkey PRIMARY KEY (shop_id, product_id, import_id);
ALTER TABLE ONLY public.loose_blobs
    ADD CONSTRAINT loose_blobs_pkey PRIMARY KEY (shop_id, key);
ALTER TABLE ONLY public.manual_retries
    ADD CONSTRAINT manual_retries_pkey PRIMARY KEY (shop_id, kind, target_id, id);
ALTER TABLE ONLY public.market_blocks
    ADD CONSTRAINT market_blocks_pkey PRIMARY KEY (shop_id, market, block, day);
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
ALTER TABLE ONLY public.product_tags
    ADD CONSTRAINT product_tags_pkey PRIMARY KEY (shop_id, product_key, tag);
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
ALTER TABLE ONLY public.shelf_sales
    ADD CONSTRAINT shelf_sales_pkey PRIMARY KEY (shop_id, book_id, line);
ALTER TABLE ONLY public.shelf_visits
    ADD CONSTRAINT shelf_visits_pkey PRIMARY KEY (shop_id, handle, day, product_id);
ALTER TABLE ONLY public.shelves
    ADD CONSTRAINT shelves_pkey PRIMARY KEY (shop_id, handle);
ALTER TABLE ONLY public.shops
    ADD CONSTRAINT shops_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shops
    ADD CONSTRAINT shops_slug_key UNIQUE (slug);
ALTER TABLE ONLY public.source_inbox
    ADD CONSTRAINT source_inbox_pkey PRIMARY KEY (shop_id, source_id, id);
ALTER TABLE ONLY public.source_names
    ADD CONSTRAINT source_names_pkey PRIMARY KEY (shop_id, product_id);
ALTER TABLE ONLY public.source_receipts
    ADD CONSTRAINT source_receipts_pkey PRIMARY KEY (shop_id, source_id);
ALTER TABLE ONLY public.source_records
    ADD CONSTRAINT source_records_pkey PRIMARY KEY (shop_id, platform, kind, number);
ALTER TABLE ONLY public.source_set_aside
    ADD CONSTRAINT source_set_aside_pkey PRIMARY KEY (shop_id, source_id, kind, number);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_shop_id_platform_key UNIQUE (shop_id, platform);
ALTER TABLE ONLY public.stale_days
    ADD CONSTRAINT stale_days_pkey PRIMARY KEY (shop_id, day);
ALTER TABLE ONLY public.stale_lists
    ADD CONSTRAINT stale_lists_pkey PRIMARY KEY (shop_id, formula_id, span, start_date);
ALTER TABLE ONLY public.statistics_runs
    ADD CONSTRAINT statistics_runs_pkey PRIMARY KEY (shop_id, id);
ALTER TABLE ONLY public.statistics_totals
    ADD CONSTRAINT statistics_totals_pkey PRIMARY KEY (shop_id, run_id, kind, subject_id);
ALTER TABLE ONLY public.tracked_events
    ADD CONSTRAINT tracked_events_pkey PRIMARY KEY (shop_id, day, visitor, type);
ALTER TABLE ONLY public.watermarks
    ADD CONSTRAINT watermarks_pkey PRIMARY KEY (shop_id);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX api_keys_one_page_key ON public.api_keys USING btree (shop_id) WHERE (page_key IS NOT NULL);
CREATE INDEX audit_log_action ON public.audit_log USING btree (shop_id, action, id);
CREATE INDEX audit_log_target ON public.audit_log USING btree (shop_id, target_id, id);
CREATE INDEX baskets_days ON public.baskets USING btree (shop_id, day) INCLUDE (id);
CREATE INDEX baskets_unmerged ON public.baskets USING btree (shop_id, day) WHERE (NOT merged);
CREATE INDEX categories_parent ON public.categories USING btree (parent_id, shop_id) WHERE (parent_id IS NOT NULL);
CREATE INDEX changes_unplanned ON public.changes USING btree (shop_id, id) WHERE (planned_at IS NULL);
CREATE INDEX event_ids_age ON public.event_ids USING btree (seen_at, shop_id);
CREATE UNIQUE INDEX experiments_running ON public.experiments USING btree (shop_id) WHERE (ended_at IS NULL);
CREATE UNIQUE INDEX formulas_default ON public.formulas USING btree (shop_id) WHERE is_default;
CREATE INDEX loose_blobs_due ON public.loose_blobs USING btree (shop_id, delete_at);
CREATE INDEX loose_blobs_image ON public.loose_blobs USING btree (shop_id, image_id) WHERE (image_id IS NOT NULL);
CREATE INDEX market_blocks_days ON public.market_blocks USING btree (shop_id, day, block);
CREATE INDEX market_entries_market ON public.market_entries USING btree (shop_id, market);
CREATE INDEX outbox_events_due ON public.outbox_events USING btree (webhook_id, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX outbox_events_finished ON public.outbox_events USING btree (shop_id, finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX outbox_events_shop ON public.outbox_events USING btree (shop_id, id);
CREATE INDEX outbox_events_state ON public.outbox_events USING btree (shop_id, state, id);
CREATE INDEX outbox_events_webhook ON public.outbox_events USING btree (webhook_id, state);
CREATE INDEX postings_days ON public.postings USING btree (shop_id, day, key_range);
CREATE INDEX postings_unmerged ON public.postings USING btree (shop_id, day, key_range) WHERE (NOT merged);
CREATE INDEX product_categories_category ON public.product_categories USING btree (category_id, shop_id, product_key);
CREATE INDEX product_images_product ON public.product_images USING btree (shop_id, product_key, "position");
CREATE INDEX product_images_state ON public.product_images USING btree (shop_id, state, id) WHERE (state <> 'COMPLETED'::text);
CREATE INDEX product_images_unfinished ON public.product_images USING btree (shop_id, work_since) WHERE (work = ANY (ARRAY['queued'::text, 'running'::text, 'retry'::text]));
CREATE INDEX product_tags_tag ON public.product_tags USING btree (tag, shop_id, product_key);
CREATE INDEX products_brand ON public.products USING btree (shop_id, brand_id) WHERE (brand_id IS NOT NULL);
CREATE INDEX products_hidden ON public.products USING btree (shop_id, key) WHERE hidden;
CREATE INDEX products_parent ON public.products USING btree (shop_id, parent_key) WHERE (parent_key IS NOT NULL);
CREATE INDEX products_released ON public.products USING btree (shop_id, released_at) WHERE (released_at IS NOT NULL);
CREATE INDEX products_sold_out ON public.products USING btree (shop_id, key) WHERE ((NOT available) OR variants_sold_out);
CREATE INDEX products_variant ON public.products USING btree (shop_id, key) INCLUDE (parent_key) WHERE (parent_key IS NOT NULL);
CREATE UNIQUE INDEX ranking_runs_running ON public.ranking_runs USING btree (shop_id) WHERE (state = 'RUNNING'::text);
CREATE INDEX ranking_runs_shop ON public.ranking_runs USING btree (shop_id, id);
CREATE INDEX recent_interest_slots ON public.recent_interest USING btree (shop_id, slot);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE INDEX shelf_sales_days ON public.shelf_sales USING btree (handle, shop_id, day);
CREATE INDEX shop_wakes_shop ON public.shop_wakes USING btree (shop_id);
CREATE INDEX source_names_number ON public.source_names USING btree (number, shop_id, platform);
CREATE INDEX source_records_left_out ON public.source_records USING btree (shop_id, platform) WHERE (left_out > 0);
CREATE INDEX source_records_missing ON public.source_records USING btree (shop_id, platform, kind, number) WHERE missing;
CREATE INDEX source_records_other_currency ON public.source_records USING btree (shop_id, platform) WHERE (other_currency <> ''::text);
CREATE INDEX source_records_parent ON public.source_records USING btree (parent, shop_id, platform) WHERE (parent <> 0);
CREATE INDEX source_set_aside_newest ON public.source_set_aside USING btree (id, source_id);
CREATE UNIQUE INDEX statistics_runs_current ON public.statistics_runs USING btree (shop_id) WHERE ((state = 'COMPLETED'::text) AND (superseded_at IS NULL));
CREATE INDEX tracked_events_address ON public.tracked_events USING btree (address, shop_id) INCLUDE (visitor);
CREATE INDEX webhooks_shop ON public.webhooks USING btree (shop_id, id);
CREATE TRIGGER mark_inserted AFTER INSERT ON public.product_metrics REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION public.mark_metrics();
CREATE TRIGGER mark_updated AFTER UPDATE ON public.product_metrics REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION public.mark_metrics();
CREATE TRIGGER wake_shop AFTER INSERT ON public.changes FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.import_jobs FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.import_tasks FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.loose_blobs FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.member_erasures FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.outbox_events FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.product_images FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.ranking_runs FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT ON public.ranking_state FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.sources FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
CREATE TRIGGER wake_shop AFTER INSERT OR UPDATE ON public.statistics_runs FOR EACH ROW EXECUTE FUNCTION public.wake_shop();
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.catalog_state
    ADD CONSTRAINT catalog_state_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.check_dismissals
    ADD CONSTRAINT check_dismissals_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.experiment_arms
    ADD CONSTRAINT experiment_arms_formula_id_fkey FOREIGN KEY (formula_id) REFERENCES public.formulas(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.formulas
    ADD CONSTRAINT formulas_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.import_jobs
    ADD CONSTRAINT import_jobs_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.import_tasks
    ADD CONSTRAINT import_tasks_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.kafka_offsets
    ADD CONSTRAINT kafka_offsets_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.shelves
    ADD CONSTRAINT shelves_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.source_inbox
    ADD CONSTRAINT source_inbox_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.source_receipts
    ADD CONSTRAINT source_receipts_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.source_set_aside
    ADD CONSTRAINT source_set_aside_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_shop_id_fkey FOREIGN KEY (shop_id) REFERENCES public.shops(id) ON DELETE CASCADE;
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
CREATE POLICY backup ON public.baskets FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.book_members FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.books FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.brands FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.browser_tallies FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.catalog_state FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.categories FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.changes FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.check_dismissals FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.event_ids FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.experiment_arms FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.experiments FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.formulas FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.idempotency_keys FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.import_books FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.import_categories FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.import_jobs FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.import_products FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.import_rows FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.import_tasks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.imports FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.kafka_offsets FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.leases FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.line_names FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.loose_blobs FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.manual_retries FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.market_blocks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.market_entries FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.member_erasures FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.metric_blocks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.metric_sums FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.mv_product_rank FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.mv_product_rank_staging FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.outbox_attempts FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.outbox_events FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.postings FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.product_categories FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.product_images FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.product_metrics FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.product_tags FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.products FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.ranking_runs FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.ranking_state FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.recent_interest FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.rejected_messages FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.shelf_sales FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.shelf_visits FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.shelves FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.shop_wakes FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.source_inbox FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.source_names FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.source_receipts FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.source_records FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.source_set_aside FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.sources FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.stale_days FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.stale_lists FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.statistics_runs FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.statistics_totals FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.tracked_events FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.watermarks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
CREATE POLICY backup ON public.webhooks FOR SELECT TO pg_database_owner USING ((current_setting('shelfrank.backup'::text, true) = 'on'::text));
ALTER TABLE public.baskets ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.book_members ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.books ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.brands ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.browser_tallies ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.catalog_state ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.categories ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.changes ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.check_dismissals ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.event_ids ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.experiment_arms ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.experiments ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.formulas ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.idempotency_keys ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.import_books ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.import_categories ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.import_jobs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.import_products ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.import_rows ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.import_tasks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.imports ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.kafka_offsets ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.leases ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.line_names ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.loose_blobs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.manual_retries ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.market_blocks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.market_entries ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.member_erasures ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.metric_blocks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.metric_sums ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.mv_product_rank ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.mv_product_rank_staging ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.outbox_attempts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.outbox_events ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_shop ON public.api_keys USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.audit_log USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.baskets USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.book_members USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.books USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.brands USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.browser_tallies USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.catalog_state USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.categories USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.changes USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.check_dismissals USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.event_ids USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.experiment_arms USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.experiments USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.formulas USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.idempotency_keys USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.import_books USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.import_categories USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.import_jobs USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.import_products USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.import_rows USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.import_tasks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.imports USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.kafka_offsets USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.leases USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.line_names USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.loose_blobs USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.manual_retries USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.market_blocks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.market_entries USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.member_erasures USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.metric_blocks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.metric_sums USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.mv_product_rank USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.mv_product_rank_staging USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.outbox_attempts USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.outbox_events USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.postings USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.product_categories USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.product_images USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.product_metrics USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.product_tags USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.products USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.ranking_runs USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.ranking_state USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.recent_interest USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.rejected_messages USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.shelf_sales USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.shelf_visits USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.shelves USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.shop_wakes USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.source_inbox USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.source_names USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.source_receipts USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.source_records USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.source_set_aside USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.sources USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.stale_days USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.stale_lists USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.statistics_runs USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.statistics_totals USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.tracked_events USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.watermarks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
CREATE POLICY own_shop ON public.webhooks USING ((shop_id = ( SELECT public.current_shop() AS current_shop)));
ALTER TABLE public.postings ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.product_categories ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.product_images ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.product_metrics ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.product_tags ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.products ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.ranking_runs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.ranking_state ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.recent_interest ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.rejected_messages ENABLE ROW LEVEL SECURITY;
CREATE POLICY schedule ON public.shop_wakes FOR SELECT USING ((( SELECT public.current_shop() AS current_shop) IS NULL));
ALTER TABLE public.shelf_sales ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.shelf_visits ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.shelves ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.shop_wakes ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.source_inbox ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.source_names ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.source_receipts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.source_records ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.source_set_aside ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.sources ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.stale_days ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.stale_lists ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.statistics_runs ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.statistics_totals ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.tracked_events ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.watermarks ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.webhooks ENABLE ROW LEVEL SECURITY;
