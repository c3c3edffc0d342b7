-- name: SnapshotNow :one
-- Transaction IDs only compare within one life of one database: a restore or a failover may use them again.
SELECT pg_current_snapshot()::text AS snapshot, now()::timestamptz AS taken_at,
       (extract(epoch FROM pg_postmaster_start_time())::text || '/' || 'changes'::regclass::oid::text || '/' || current_database())::text AS life;

-- name: ChangesSince :many
-- What can have changed a day's board, by transactions that the snapshot did not see.
SELECT product_keys FROM changes
WHERE xid >= pg_snapshot_xmin(sqlc.arg(snapshot)::text::pg_snapshot) AND NOT pg_visible_in_snapshot(xid, sqlc.arg(snapshot)::text::pg_snapshot)
  AND (kind IN ('parent', 'category', 'visibility') OR kind = 'activity' AND first_day BETWEEN sqlc.arg(day)::date - 1 AND @day::date)
LIMIT @size;
