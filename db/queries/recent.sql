-- name: InterestAdd :exec
INSERT INTO recent_interest (signal, slot, product_keys, counts)
SELECT c.signal, timestamptz 'epoch' + c.slot * interval '1 microsecond', array_agg(c.product_key), array_agg(c.count)
FROM (SELECT unnest(@signals::text[]) AS signal, unnest(@slots::bigint[]) AS slot,
             unnest(@product_keys::integer[]) AS product_key, unnest(@counts::bigint[]) AS count) c
GROUP BY c.signal, c.slot;

-- name: InterestMerge :execrows
-- Merges the rows of one slot that has several, and returns 1 if there was one.
WITH crowded AS (SELECT r.signal, r.slot FROM recent_interest r GROUP BY 1, 2 HAVING count(*) > 1 AND r.slot < @before::timestamptz LIMIT 1),
taken AS (DELETE FROM recent_interest i USING crowded c WHERE i.slot = c.slot AND i.signal = c.signal RETURNING i.*),
summed AS (
    SELECT u.signal, u.slot, u.product_key, sum(u.count)::bigint AS count
    FROM (SELECT t.signal, t.slot, unnest(t.product_keys) AS product_key, unnest(t.counts) AS count FROM taken t) u GROUP BY 1, 2, 3)
INSERT INTO recent_interest (signal, slot, product_keys, counts)
SELECT s.signal, s.slot, array_agg(s.product_key), array_agg(s.count) FROM summed s GROUP BY 1, 2;

-- name: InterestPurge :execrows
DELETE FROM recent_interest WHERE ctid = ANY(ARRAY(
    SELECT r.ctid FROM recent_interest r WHERE r.slot < @before::timestamptz LIMIT @size FOR UPDATE SKIP LOCKED));

-- name: InterestRead :many
SELECT product_keys, counts FROM recent_interest WHERE signal = @signal AND slot >= @since::timestamptz AND slot < @until::timestamptz;
