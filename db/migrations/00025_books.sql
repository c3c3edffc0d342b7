-- +goose Up

-- The ledger keeps what each report said of an order, and derives from that what counts.
-- ledger.Upgrade moves the rows of the former tables into books, and then drops those tables.
ALTER TABLE ledger RENAME TO former_ledger;
ALTER TABLE orders RENAME TO former_orders;
ALTER TABLE unsold_lines RENAME TO former_unsold_lines;
DROP INDEX ledger_cancellations, ledger_imports, ledger_purchases, ledger_market_cancelled, ledger_market_ordered, ledger_without_buyer;
DROP TABLE order_owners, import_files, markets;
DROP FUNCTION metric_deltas;
ALTER TABLE metric_blocks DROP COLUMN has_buyers;

-- Keys the digests of the shop's guests.
ALTER TABLE shops ADD guest_secret uuid NOT NULL DEFAULT gen_random_uuid();

-- A sale, a cancellation or an imported event that counts.
CREATE TYPE ledger_entry AS (
    occurred_at timestamptz,
    quantity    bigint,
    amount      bigint,
    day         date,
    -- Which of the orders with this ID it is of, from 0. With no order ID, which of the identical rows it is.
    nth         integer,
    type        text,
    origin      text,
    product_id  text COLLATE "C",
    member_id   text COLLATE "C",
    market      text COLLATE "C",
    import_id   bigint,
    -- The rest is set for a cancellation alone: the time of its order, if it named that,
    ordered_at  timestamptz,
    ordered_day date,
    -- and the purchase that it counts against.
    bought_at   timestamptz,
    bought_day  date,
    bought_by   text COLLATE "C",
    bought_in   text COLLATE "C",
    -- The digest of the guest who bought, if no member did.
    guest       bigint
);

-- All that is known under one order ID, or of one row or event that has none.
-- Writers take their locks in this order, each table's rows sorted, so that none deadlock:
-- event_ids, books, catalog_state, product_metrics.
CREATE TABLE books (
    shop_id   integer NOT NULL,
    -- An order ID, or else a space, with which no order ID begins, and a digest.
    id        text COLLATE "C" NOT NULL,
    -- What states, files and live events said, packed. This is the truth.
    reports   bytea NOT NULL DEFAULT '',
    -- What counts by them, and the days that it bears on.
    entries   ledger_entry[] NOT NULL DEFAULT '{}',
    first_day date,
    last_day  date,
    PRIMARY KEY (shop_id, id)
) WITH (toast_tuple_target = 8160);
ALTER TABLE books ALTER entries SET STORAGE EXTERNAL;

-- The entries of all books, a row for each.
CREATE VIEW ledger WITH (security_invoker = true) AS
SELECT b.shop_id, b.id AS book_id, b.first_day, b.last_day, (CASE WHEN b.id NOT LIKE ' %' THEN b.id END)::text AS order_id,
       (b.e).nth::integer AS nth, (b.e).type::text AS type, (b.e).origin::text AS origin, (b.e).product_id::text AS product_id,
       (b.e).member_id::text AS member_id, (b.e).market::text AS market, (b.e).import_id::bigint AS import_id,
       (b.e).occurred_at::timestamptz AS occurred_at, (b.e).day::date AS day, (b.e).quantity::bigint AS quantity, (b.e).amount::bigint AS amount,
       (b.e).ordered_at::timestamptz AS ordered_at, (b.e).ordered_day::date AS ordered_day, (b.e).bought_at::timestamptz AS bought_at,
       (b.e).bought_day::date AS bought_day, (b.e).bought_by::text AS bought_by, (b.e).bought_in::text AS bought_in,
       (b.e).guest::bigint AS guest
FROM (SELECT books.shop_id, books.id, books.first_day, books.last_day, unnest(books.entries) AS e FROM books) b;

-- The books in which a report names each member, so that an erasure reads no others.
CREATE TABLE book_members (
    shop_id   integer NOT NULL,
    member_id text COLLATE "C" NOT NULL,
    book_id   text COLLATE "C" NOT NULL,
    PRIMARY KEY (shop_id, member_id, book_id)
);

-- The books in which an import has reports, and the products that those name. A row is of one
-- transaction, and an undo takes back one row in each of its own.
CREATE TABLE import_books (
    shop_id     integer NOT NULL,
    import_id   bigint NOT NULL,
    id          bigint GENERATED ALWAYS AS IDENTITY,
    -- The age of the newest of its files that has orders, if one has.
    newest      timestamptz,
    book_ids    text[] COLLATE "C" NOT NULL,
    product_ids text[] COLLATE "C" NOT NULL,
    PRIMARY KEY (shop_id, import_id, id)
);

-- An event ID that a book holds is seen at infinity, so it never expires.
ALTER TABLE event_ids
    ADD order_id text COLLATE "C",
    -- False while only files have had it, so that their undo frees it.
    ADD live boolean NOT NULL DEFAULT true;

-- What the books' entries add to each day, by product, buyer and market: see package posting. It is
-- a log, so writers never wait for each other, and a job merges the rows of each day and range.
CREATE TABLE postings (
    shop_id   integer NOT NULL,
    day       date NOT NULL,
    key_range integer NOT NULL,
    merged    boolean NOT NULL DEFAULT false,
    data      bytea NOT NULL
) WITH (toast_tuple_target = 8160);
ALTER TABLE postings ALTER data SET STORAGE EXTERNAL;
CREATE INDEX postings_days ON postings (shop_id, day, key_range);
CREATE INDEX postings_unmerged ON postings (shop_id, day, key_range) WHERE NOT merged;

-- How many entries count in each market. It is a log too: a market is in use while its sum is above 0.
CREATE TABLE market_entries (
    shop_id integer NOT NULL,
    market  text COLLATE "C" NOT NULL,
    entries bigint NOT NULL
);
CREATE INDEX market_entries_market ON market_entries (shop_id, market);

CALL own_by_shop('books', 'book_members', 'import_books', 'postings', 'market_entries');

-- +goose StatementBegin
DO $$
BEGIN
    IF NOT EXISTS (SELECT FROM shops) THEN
        DROP TABLE former_ledger, former_orders, former_unsold_lines;
    END IF;
    IF to_regclass('river_job') IS NOT NULL THEN
        DELETE FROM river_job WHERE kind = 'buyers_backfill';
    END IF;
END $$;
-- +goose StatementEnd
