-- name: LeaseTake :one
-- Finds no row if the work has a lease that has not run out, unless that one is to be replaced.
INSERT INTO leases AS l (kind, work_id, expires_at)
VALUES (@kind, @work_id, clock_timestamp() + make_interval(secs => @seconds::float8))
ON CONFLICT (shop_id, kind, work_id) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
WHERE @replace::boolean OR l.expires_at <= clock_timestamp()
RETURNING holder;

-- name: LeaseRenew :one
UPDATE leases SET expires_at = clock_timestamp() + make_interval(secs => @seconds::float8)
WHERE kind = @kind AND work_id = @work_id AND holder = @holder RETURNING holder;

-- name: LeaseHeld :one
SELECT holder FROM leases WHERE kind = @kind AND work_id = @work_id AND holder = @holder;

-- name: LeaseEnd :exec
-- With no holder, it ends whoever's it is.
DELETE FROM leases WHERE kind = @kind AND work_id = @work_id AND holder = coalesce(sqlc.narg(holder), holder);

-- name: LeasesPurge :exec
DELETE FROM leases WHERE expires_at < now();
