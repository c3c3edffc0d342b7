-- name: OutboxEmit :many
INSERT INTO outbox_events (webhook_id, topic, payload)
SELECT w.id, @topic::text, json_build_object('type', @topic::text, 'timestamp', @timestamp::text,
                                             'data', @data::jsonb || jsonb_build_object('shop', s.slug))
FROM webhooks w JOIN shops s ON s.id = w.shop_id
WHERE @topic::text = ANY(w.topics)
RETURNING webhook_id;

-- name: OutboxEventGet :one
SELECT * FROM outbox_events WHERE id = $1;

-- name: OutboxEventList :many
SELECT * FROM outbox_events
WHERE id < @before
  AND (sqlc.narg(state)::text IS NULL OR state = sqlc.narg(state))
  AND (sqlc.narg(topic)::text IS NULL OR topic = sqlc.narg(topic))
  AND (sqlc.narg(webhook_id)::bigint IS NULL OR webhook_id = sqlc.narg(webhook_id))
ORDER BY id DESC LIMIT @size;

-- name: OutboxLeaseCount :one
SELECT count(*) FROM outbox_events WHERE webhook_id = $1 AND state = 'PROCESSING' AND leased('outbox_event', id);

-- name: OutboxNextDue :one
SELECT * FROM outbox_events WHERE webhook_id = $1 AND due_at <= statement_timestamp()
  AND NOT (state = 'PROCESSING' AND leased('outbox_event', id))
ORDER BY due_at, id LIMIT 1;

-- name: OutboxEventMove :one
-- Changes nothing, and finds no row, if the event has left the version.
UPDATE outbox_events
SET state = @state::text, version = version + 1, attempts = @attempts, last_error = sqlc.narg(last_error),
    due_at = CASE WHEN @state::text IN ('PENDING', 'PROCESSING', 'RETRY_WAIT')
                  THEN now() + make_interval(secs => @due_in_seconds::float8) END,
    finished_at = CASE WHEN @state::text IN ('COMPLETED', 'CANCELLED') THEN now() END
WHERE id = @id AND version = @version
RETURNING *;

-- name: OutboxEventsCancel :exec
UPDATE outbox_events
SET state = 'CANCELLED', version = version + 1, due_at = NULL, finished_at = now(), last_error = 'the webhook was deleted'
WHERE webhook_id = $1 AND state IN ('PENDING', 'PROCESSING', 'RETRY_WAIT', 'REVIEW_REQUIRED');

-- name: OutboxEventsInReview :many
SELECT id, attempts FROM outbox_events WHERE webhook_id = $1 AND state = 'REVIEW_REQUIRED' ORDER BY id;

-- name: OutboxEventsRestart :exec
UPDATE outbox_events SET state = 'PENDING', version = version + 1, attempts = 0, due_at = now(), last_error = NULL
WHERE id = ANY(@ids::bigint[]);

-- name: OutboxEventsPurge :execrows
DELETE FROM outbox_events WHERE id IN (
    SELECT id FROM outbox_events WHERE finished_at < now() - make_interval(days => @days::integer)
    LIMIT @size FOR UPDATE SKIP LOCKED);

-- name: OutboxAttemptInsert :exec
INSERT INTO outbox_attempts (event_id, lease, number) VALUES ($1, $2, $3);

-- name: OutboxAttemptFinish :exec
UPDATE outbox_attempts SET status = @status, duration_ms = @duration_ms, error = sqlc.narg(error)
WHERE event_id = @event_id AND lease = @lease;

-- name: OutboxAttemptsByEvent :many
SELECT event_id, number, started_at, status, duration_ms, error FROM outbox_attempts
WHERE event_id = ANY(@event_ids::bigint[]) ORDER BY event_id, lease;
