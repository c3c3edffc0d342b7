-- name: AdvisoryLock :exec
SELECT pg_advisory_xact_lock(hashtextextended(@name::text, current_shop()));

-- name: AdvisoryTryLock :one
SELECT pg_try_advisory_xact_lock(hashtextextended(@name::text, current_shop()));

-- name: AdvisoryLockShared :exec
SELECT pg_advisory_xact_lock_shared(hashtextextended(@name::text, current_shop()));
