-- name: ImportTaskInsert :one
INSERT INTO import_tasks DEFAULT VALUES RETURNING id;

-- name: ImportTaskAccepted :one
-- A shop has at most one. It is orphaned if its command has died, and no upload is about to go on with it.
SELECT t.id, t.import_id, t.progress, t.erased,
       (NOT leased('import_task', t.id) AND NOT EXISTS (SELECT FROM import_jobs j WHERE j.state IN ('IMPORTING', 'UNDOING')))::boolean AS orphaned
FROM import_tasks t WHERE t.state = 'ACCEPTED';

-- name: ImportTaskSave :execrows
UPDATE import_tasks SET state = @state, import_id = @import_id, progress = @progress WHERE id = @id;

-- name: ImportTaskProgress :one
SELECT progress FROM import_tasks WHERE id = @id;

-- name: ImportTasksErase :exec
UPDATE import_tasks SET erased = erased || sqlc.arg(digest)::uuid WHERE state <> 'FINISHED';

-- name: ImportTaskDelete :exec
WITH task AS (DELETE FROM import_tasks t WHERE t.id = @id)
DELETE FROM import_rows r WHERE r.task_id = @id;

-- name: ImportTasksPurge :exec
-- Removes what commands that died left behind.
WITH tasks AS (
    DELETE FROM import_tasks t WHERE t.state <> 'ACCEPTED' AND NOT leased('import_task', t.id) RETURNING t.id
)
DELETE FROM import_rows r WHERE r.task_id = ANY(ARRAY(SELECT id FROM tasks));

-- name: ImportRowsInsert :execrows
-- Inserts nothing if the task has been purged.
WITH task AS (SELECT t.id FROM import_tasks t WHERE t.id = @task_id FOR KEY SHARE)
INSERT INTO import_rows (task_id, piece, key, size, data)
SELECT task.id, @piece::integer, unnest(@keys::text[]), unnest(@sizes::integer[]), unnest(@data::bytea[]) FROM task;

-- name: ImportRowsOfUndo :exec
-- Lists what an undo has to do to the catalog: the variants to set free, then the products to restore.
-- What an order file filled in stays while another import has the product.
WITH undone AS (
    SELECT p.product_id FROM import_products p WHERE p.import_id = @import_id::bigint AND NOT p.filled
    UNION ALL
    (SELECT f.product_id FROM import_products f WHERE f.import_id = @import_id::bigint AND f.filled
     EXCEPT SELECT unnest(o.product_ids) FROM import_books o WHERE o.import_id <> @import_id::bigint)
), reparented AS (
    SELECT v.product_id FROM import_products v
    WHERE v.import_id = @import_id::bigint AND coalesce(v.after ->> 'parentId', '') NOT IN ('', coalesce(v.before ->> 'parentId', ''))
    INTERSECT SELECT product_id FROM undone
)
INSERT INTO import_rows (task_id, piece, key, size, data)
SELECT @task_id::bigint, 0, work.key, @product_size::integer, '' FROM (
    SELECT 'p' || product_id AS key FROM reparented
    UNION ALL
    SELECT 'q' || product_id FROM undone
) work;

-- name: ImportRowsSteps :many
-- Returns the last key of each step.
SELECT max(k.key)::text AS last_key FROM (
    SELECT r.key, (sum(sum(r.size)) OVER (ORDER BY r.key) - 1)::bigint / @step_size::bigint AS step
    FROM import_rows r WHERE r.task_id = @task_id GROUP BY r.key) k
GROUP BY k.step ORDER BY k.step;

-- name: ImportRowsRead :many
SELECT key, data FROM import_rows WHERE task_id = @task_id AND key > @after AND key <= @last_key ORDER BY key, piece;

-- name: ImportRowsDelete :exec
DELETE FROM import_rows WHERE task_id = @task_id AND key > @after AND key <= @last_key;

-- name: ImportRowsCrowded :one
-- A key that has more than so many rows. No row if none has.
SELECT r.key FROM import_rows r WHERE r.task_id = @task_id AND r.key >= @first_key GROUP BY r.key HAVING sum(r.size) > @most::bigint LIMIT 1;
