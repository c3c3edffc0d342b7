-- name: RetentionSet :exec
UPDATE shops SET retention_days = nullif(@days::integer, 0) WHERE id = current_shop();

-- name: PurgedBeforeSet :exec
UPDATE shops SET purged_before = greatest(purged_before, @day::date) WHERE id = current_shop();

-- name: PurgedBeforeLower :exec
UPDATE shops SET purged_before = @day::date WHERE id = current_shop();

-- name: ListsPurge :execrows
DELETE FROM mv_product_rank WHERE ctid = ANY(ARRAY(
    SELECT l.ctid FROM mv_product_rank l WHERE l.end_date < @before::date LIMIT @size FOR UPDATE SKIP LOCKED));

-- name: MetricsPurge :execrows
-- Each batch reads anew which days are purged, since a longer retention may have brought some back.
DELETE FROM product_metrics WHERE ctid = ANY(ARRAY(
    SELECT m.ctid FROM product_metrics m WHERE m.day < (SELECT s.purged_before FROM shops s WHERE s.id = current_shop())
    ORDER BY m.day LIMIT @size FOR UPDATE SKIP LOCKED));

-- name: BlocksPurge :execrows
WITH days AS (DELETE FROM stale_days WHERE stale_days.day < (SELECT s.purged_before FROM shops s WHERE s.id = current_shop()))
DELETE FROM metric_blocks WHERE ctid = ANY(ARRAY(
    SELECT b.ctid FROM metric_blocks b WHERE b.day < (SELECT s.purged_before FROM shops s WHERE s.id = current_shop()) LIMIT @size FOR UPDATE SKIP LOCKED));

-- name: ChangesPurge :execrows
DELETE FROM changes WHERE ctid = ANY(ARRAY(
    SELECT c.ctid FROM changes c WHERE c.planned_at < now() - make_interval(secs => @age_seconds::float8)
    LIMIT @size FOR UPDATE SKIP LOCKED));

-- name: RunsPurge :execrows
DELETE FROM ranking_runs WHERE ctid = ANY(ARRAY(
    SELECT r.ctid FROM ranking_runs r WHERE r.finished_at < @before::timestamptz LIMIT @size FOR UPDATE SKIP LOCKED));

-- name: PartitionsPurge :execrows
-- What failed runs could not remove themselves.
DELETE FROM mv_product_rank_staging WHERE ctid = ANY(ARRAY(
    SELECT s.ctid FROM mv_product_rank_staging s
    WHERE NOT EXISTS (SELECT FROM ranking_runs r WHERE r.id = s.run_id AND r.step = s.step AND r.state = 'RUNNING')
    LIMIT @size FOR UPDATE SKIP LOCKED));
