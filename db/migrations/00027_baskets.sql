-- +goose Up

-- What each order holds, by the day of the order: see package basket. Like postings it is a log, and a
-- job merges the rows of each day. A row never changes, so a day's IDs tell a reader whether the day has.
CREATE TABLE baskets (
    shop_id integer NOT NULL,
    day     date NOT NULL,
    id      bigint GENERATED ALWAYS AS IDENTITY,
    merged  boolean NOT NULL DEFAULT false,
    data    bytea NOT NULL
);
ALTER TABLE baskets ALTER data SET STORAGE EXTERNAL;
CREATE INDEX baskets_days ON baskets (shop_id, day) INCLUDE (id);
CREATE INDEX baskets_unmerged ON baskets (shop_id, day) WHERE NOT merged;

CALL own_by_shop('baskets');
