-- name: TrackingSet :exec
UPDATE shops SET tracking = @enabled WHERE id = current_shop();

-- name: TrackedClaim :many
-- Claims the events that are their visitor's first, from an address that has room for that visitor.
WITH given AS (
    SELECT g.visitor, g.type, g.address,
           (SELECT count(DISTINCT t.visitor) FROM tracked_events t WHERE t.address = g.address AND t.visitor <> g.visitor) < @max_visitors::integer AS has_room
    FROM (SELECT unnest(@visitors::uuid[]) AS visitor, unnest(@types::text[]) AS type, unnest(@addresses::uuid[]) AS address) g
), claimed AS (
    INSERT INTO tracked_events (day, visitor, type, address)
    SELECT @day::date, visitor, type, address FROM given WHERE has_room ORDER BY visitor, type
    ON CONFLICT DO NOTHING
    RETURNING visitor, type
)
SELECT given.visitor::uuid AS visitor, given.type::text AS type, given.has_room::boolean AS has_room,
       EXISTS (SELECT FROM claimed WHERE claimed.visitor = given.visitor AND claimed.type = given.type) AS claimed
FROM given;

-- name: BrowserTalliesAdd :exec
-- A later day starts a row again from 0, so there is nothing to clear away.
INSERT INTO browser_tallies AS t (type, result, day, events)
SELECT g.type, g.result, @day::date, g.events
FROM (SELECT unnest(@types::text[]) AS type, unnest(@results::text[]) AS result, unnest(@events::bigint[]) AS events) g
ORDER BY g.type, g.result
ON CONFLICT (shop_id, type, result) DO UPDATE
SET day = excluded.day, events = excluded.events + CASE WHEN t.day = excluded.day THEN t.events ELSE 0 END
WHERE t.day <= excluded.day;

-- name: BrowserTallies :many
SELECT type, result, events FROM browser_tallies WHERE day = @day::date ORDER BY type, result;

-- name: TrackedExpire :execrows
DELETE FROM tracked_events WHERE ctid = ANY(ARRAY(
    SELECT t.ctid FROM tracked_events t WHERE t.day < @today::date ORDER BY t.day LIMIT @size FOR UPDATE SKIP LOCKED));
