-- +goose Up

-- How many visitors saw a shelf on a day, where product_id is empty, or else clicked that product on it.
CREATE TABLE shelf_visits (
    shop_id    integer NOT NULL,
    handle     text COLLATE "C" NOT NULL,
    day        date NOT NULL,
    product_id text COLLATE "C" NOT NULL,
    visitors   bigint NOT NULL,
    PRIMARY KEY (shop_id, handle, day, product_id)
);

-- The sales that carry a shelf's handle, less their refunds. A book's rows are written anew whenever it is folded.
CREATE TABLE shelf_sales (
    shop_id    integer NOT NULL,
    line       integer NOT NULL,
    book_id    text COLLATE "C" NOT NULL,
    handle     text COLLATE "C" NOT NULL,
    day        date NOT NULL,
    product_id text COLLATE "C" NOT NULL,
    units      bigint NOT NULL,
    revenue    bigint NOT NULL,
    PRIMARY KEY (shop_id, book_id, line)
);
-- It does not begin with shop_id, so that the planner never takes it for a look-up by book.
CREATE INDEX shelf_sales_days ON shelf_sales (handle, shop_id, day);

-- Both, as figures to sum.
CREATE VIEW shelf_figures WITH (security_invoker) AS
SELECT handle, day, product_id, (CASE WHEN product_id = '' THEN visitors ELSE 0 END)::bigint AS impressions,
       (CASE WHEN product_id = '' THEN 0 ELSE visitors END)::bigint AS clicks, 0::bigint AS orders, 0::bigint AS units, 0::bigint AS revenue
FROM shelf_visits
UNION ALL
SELECT handle, day, product_id, 0::bigint, 0::bigint, 1::bigint, units, revenue FROM shelf_sales;

-- What became of browsers' events, on the last day that had one of the type and result.
CREATE TABLE browser_tallies (
    shop_id integer NOT NULL,
    type    text NOT NULL,
    result  text NOT NULL,
    day     date NOT NULL,
    events  bigint NOT NULL,
    PRIMARY KEY (shop_id, type, result)
);

CALL own_by_shop('shelf_visits', 'shelf_sales', 'browser_tallies');
