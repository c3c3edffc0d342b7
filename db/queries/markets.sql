-- name: MarketList :many
-- The markets with the most entries, by name.
SELECT m.market FROM (
    SELECT market FROM market_entries GROUP BY market HAVING sum(entries) > 0 ORDER BY sum(entries) DESC, market LIMIT @size) m
ORDER BY m.market;

-- name: MarketExists :one
SELECT (coalesce(sum(entries), 0) > 0)::boolean FROM market_entries WHERE market = @market;

-- name: MarketEntriesAdd :exec
INSERT INTO market_entries (market, entries) SELECT unnest(@markets::text[]), unnest(@entries::bigint[]);

-- name: MarketEntriesMerge :exec
WITH taken AS (
    DELETE FROM market_entries WHERE market = ANY(ARRAY(SELECT m.market FROM market_entries m GROUP BY 1 HAVING count(*) > 1))
    RETURNING market, entries)
INSERT INTO market_entries (market, entries) SELECT t.market, sum(t.entries) FROM taken t GROUP BY 1 HAVING sum(t.entries) <> 0;

-- name: MarketBlocksRead :many
SELECT b.block, b.day, b.data FROM unnest(@blocks::integer[]) AS given, LATERAL (
    SELECT block, day, data FROM market_blocks WHERE market = @market AND block = given AND day BETWEEN @first_day AND @last_day OFFSET 0) b;

-- name: MarketBlocksOfDays :many
SELECT b.market, b.block, b.day, b.data FROM unnest(@days::date[]) AS given, LATERAL (
    SELECT market, block, day, data FROM market_blocks WHERE day = given AND block BETWEEN @first_block AND @last_block OFFSET 0) b;

-- name: MarketBlocksWrite :exec
-- Empty data deletes the market's day.
WITH given AS (SELECT unnest(@markets::text[]) AS market, unnest(@blocks::integer[]) AS block, unnest(@days::date[]) AS day, unnest(@data::bytea[]) AS data),
emptied AS (
    DELETE FROM market_blocks WHERE ctid = ANY(ARRAY(
        SELECT (SELECT b.ctid FROM market_blocks b WHERE b.market = g.market AND b.block = g.block AND b.day = g.day) FROM given g WHERE g.data = '')))
INSERT INTO market_blocks (market, block, day, data) SELECT g.market, g.block, g.day, g.data FROM given g WHERE g.data <> ''
ON CONFLICT (shop_id, market, block, day) DO UPDATE SET data = excluded.data;

-- name: MarketBlocksPurge :execrows
DELETE FROM market_blocks WHERE ctid = ANY(ARRAY(
    SELECT b.ctid FROM market_blocks b WHERE b.day < (SELECT s.purged_before FROM shops s WHERE s.id = current_shop()) LIMIT @size FOR UPDATE SKIP LOCKED));
