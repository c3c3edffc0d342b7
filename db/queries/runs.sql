-- name: RefreshDue :one
SELECT (NOT EXISTS (SELECT FROM ranking_runs WHERE state = 'RUNNING') AND (
    EXISTS (SELECT FROM changes WHERE planned_at IS NULL) OR EXISTS (SELECT FROM stale_lists)
    OR EXISTS (SELECT FROM ranking_state WHERE covered_through < @today::date)))::boolean;

-- name: ChangesTake :many
-- Takes what has committed. A change that commits later is taken later, whatever its ID.
UPDATE changes SET planned_at = clock_timestamp() WHERE planned_at IS NULL
RETURNING kind, first_day, last_day, product_keys, formula_id, created_at;

-- name: ChangesRequested :one
SELECT EXISTS (SELECT FROM changes WHERE planned_at IS NULL AND kind IN ('rebuild', 'formula'));

-- name: RebuildMark :exec
INSERT INTO changes (kind, first_day, last_day) VALUES ('rebuild', @first_day::date, @last_day::date);

-- name: CoveredThroughSet :exec
UPDATE ranking_state SET covered_through = @today::date;

-- name: RankingVersionBump :exec
UPDATE ranking_state SET version = version + 1;

-- name: StaleListsAdd :exec
INSERT INTO stale_lists (formula_id, span, start_date, date, marked_at)
SELECT unnest(@formula_ids::bigint[]), unnest(@spans::text[]), unnest(@start_dates::date[]), unnest(@dates::date[]), @marked_at::timestamptz
ON CONFLICT (shop_id, formula_id, span, start_date) DO UPDATE SET date = excluded.date;

-- name: StaleListsNewest :many
SELECT formula_id, span, date, (min(date) OVER ())::date AS oldest, (max(date) OVER ())::date AS newest
FROM stale_lists ORDER BY date DESC, span, formula_id LIMIT @size;

-- name: StaleListsClear :exec
DELETE FROM stale_lists
WHERE (formula_id, span, start_date) IN (SELECT unnest(@formula_ids::bigint[]), unnest(@spans::text[]), unnest(@start_dates::date[]));

-- name: RunInsert :one
INSERT INTO ranking_runs (from_date, to_date, rebuild, started_at) VALUES ($1, $2, $3, $4) RETURNING id;

-- name: RunRunning :one
SELECT id FROM ranking_runs WHERE state = 'RUNNING';

-- name: RunStep :one
SELECT step, plan, partitions, rebuild, outcome FROM ranking_runs WHERE id = $1 AND state = 'RUNNING';

-- name: RunStepBegin :one
-- A rebuild keeps the dates that were asked for.
UPDATE ranking_runs SET step = step + 1, plan = @plan, partitions = @partitions, enqueued_at = now(),
    from_date = CASE WHEN rebuild THEN from_date ELSE least(from_date, @from_date::date) END,
    to_date = CASE WHEN rebuild THEN to_date ELSE greatest(to_date, @to_date::date) END
WHERE id = @id RETURNING step;

-- name: RunInsertPublished :one
-- For a run that is one step with no partitions, which its transaction goes on to publish.
INSERT INTO ranking_runs (from_date, to_date, rebuild, started_at, step, partitions) VALUES ($1, $2, false, $3, 1, 1) RETURNING id;

-- name: RunStepEnd :exec
UPDATE ranking_runs SET plan = NULL, partitions_done = partitions_done + partitions, partitions = 0,
    lists = lists + sqlc.arg(lists), outcome = @outcome
WHERE id = @id;

-- name: RunJoin :exec
UPDATE ranking_runs SET rebuild = true, from_date = least(from_date, @from_date::date), to_date = greatest(to_date, @to_date::date)
WHERE id = @id;

-- name: RunEnd :one
UPDATE ranking_runs SET state = @state, error = sqlc.narg(error), finished_at = @now::timestamptz, version = version + 1, plan = NULL
WHERE id = @id RETURNING outcome;

-- name: RunRestart :exec
UPDATE ranking_runs SET state = 'RUNNING', error = NULL, finished_at = NULL, outcome = NULL, partitions = 0, version = version + 1
WHERE id = $1;

-- name: RunRevive :one
UPDATE ranking_runs SET enqueued_at = now()
WHERE state = 'RUNNING' AND enqueued_at <= now() - make_interval(secs => @idle_seconds::float8)
RETURNING id, step, plan;

-- name: RunList :many
SELECT r.id, r.version, r.state, r.from_date, r.to_date, r.rebuild, r.lists, r.error, r.started_at, r.finished_at,
       (r.partitions_done + r.partitions)::integer AS partitions,
       (r.partitions_done + (SELECT count(*) FROM mv_product_rank_staging s
                             WHERE s.run_id = r.id AND s.step = r.step AND s.result IS NOT NULL))::integer AS partitions_done
FROM ranking_runs r
WHERE r.id BETWEEN @min_id AND @max_id AND (@state::text = '' OR r.state = @state)
ORDER BY r.id DESC LIMIT @size;

-- name: PartitionsInsert :exec
INSERT INTO mv_product_rank_staging (run_id, step, partition, first_key, end_key)
SELECT @run_id, @step, generate_subscripts(@first_keys::integer[], 1), unnest(@first_keys::integer[]), unnest(@end_keys::integer[]);

-- name: PartitionAttempt :one
-- No row if the partition is done, gone or being worked.
UPDATE mv_product_rank_staging SET attempts = attempts + 1
WHERE ctid = (SELECT s.ctid FROM mv_product_rank_staging s
              WHERE s.run_id = @run_id AND s.step = @step AND s.partition = @partition AND s.result IS NULL FOR UPDATE SKIP LOCKED)
RETURNING attempts;

-- name: PartitionLock :one
SELECT first_key, end_key FROM mv_product_rank_staging
WHERE run_id = @run_id AND step = @step AND partition = @partition AND result IS NULL FOR UPDATE;

-- name: PartitionFinish :exec
UPDATE mv_product_rank_staging SET result = @result WHERE run_id = @run_id AND step = @step AND partition = @partition;

-- name: PartitionsLeft :one
SELECT count(*) FROM mv_product_rank_staging WHERE run_id = $1 AND step = $2 AND result IS NULL;

-- name: PartitionsIdle :many
SELECT partition FROM mv_product_rank_staging WHERE run_id = $1 AND step = $2 AND result IS NULL FOR UPDATE SKIP LOCKED;

-- name: PartitionsAwait :exec
SELECT partition FROM mv_product_rank_staging WHERE run_id = $1 AND step = $2 AND result IS NULL ORDER BY partition FOR UPDATE;

-- name: PartitionsDrop :exec
-- The run keeps the count of those that were done.
WITH dropped AS (DELETE FROM mv_product_rank_staging s WHERE s.run_id = @run_id RETURNING s.result IS NOT NULL AS done),
finished AS (SELECT count(*) FILTER (WHERE done) AS n FROM dropped)
UPDATE ranking_runs SET partitions_done = partitions_done + (SELECT n FROM finished), partitions = partitions - (SELECT n FROM finished)
WHERE id = @run_id;

-- name: PartitionsTake :many
-- Takes some of a step's results, so that neither memory nor one delete grows with their number.
DELETE FROM mv_product_rank_staging WHERE ctid = ANY(ARRAY(
    SELECT s.ctid FROM mv_product_rank_staging s WHERE s.run_id = @run_id AND s.step = @step LIMIT @size))
RETURNING result;
