-- name: EventIDsClaimLive :many
-- Returns the IDs that no live event has had. An ID is kept if it is given so, or if a file holds it. Its order is then the file's.
INSERT INTO event_ids AS e (digest, order_id, seen_at)
SELECT c.digest, nullif(c.order_id, ''), CASE WHEN c.kept THEN 'infinity' ELSE @now::timestamptz END
FROM (SELECT unnest(@digests::uuid[]) AS digest, unnest(@order_ids::text[]) AS order_id, unnest(@kept::boolean[]) AS kept) c ORDER BY 1
ON CONFLICT (shop_id, digest) DO UPDATE SET live = true WHERE NOT e.live
RETURNING e.digest, (e.seen_at = 'infinity')::boolean AS kept, coalesce(e.order_id, '')::text AS order_id;

-- name: EventIDMove :exec
UPDATE event_ids SET order_id = nullif(@order_id::text, '') WHERE digest = @digest;

-- name: EventIDsClaimFiled :exec
INSERT INTO event_ids (digest, order_id, seen_at, live)
SELECT c.digest, nullif(c.order_id, ''), 'infinity', false
FROM (SELECT unnest(@digests::uuid[]) AS digest, unnest(@order_ids::text[]) AS order_id) c ORDER BY 1
ON CONFLICT DO NOTHING;

-- name: EventIDsRead :many
SELECT e.digest, coalesce(e.order_id, '')::text AS order_id, e.live FROM unnest(@digests::uuid[]) AS d,
LATERAL (SELECT * FROM event_ids WHERE event_ids.digest = d OFFSET 0) e;

-- name: EventIDsFree :exec
-- Forgets the IDs that only files have had. They must be sorted.
DELETE FROM event_ids WHERE ctid = ANY(ARRAY(
    SELECT (SELECT e.ctid FROM event_ids e WHERE e.digest = d AND NOT e.live FOR UPDATE) FROM unnest(@digests::uuid[]) AS d));

-- name: EventIDsExpire :execrows
DELETE FROM event_ids WHERE ctid = ANY(ARRAY(
    SELECT e.ctid FROM event_ids e WHERE e.seen_at < @before::timestamptz ORDER BY e.seen_at LIMIT @size FOR UPDATE SKIP LOCKED));
