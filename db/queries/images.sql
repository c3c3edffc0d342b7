-- name: ImageProductLock :one
SELECT key FROM products WHERE id = $1 FOR NO KEY UPDATE;

-- name: ImageProductID :one
SELECT id FROM products WHERE key = $1;

-- name: ImageInsert :one
INSERT INTO product_images (product_key, original, position)
SELECT @product_key::integer, @original::text, coalesce(max(position), 0) + 1
FROM product_images WHERE product_key = @product_key::integer
RETURNING *;

-- name: ImageLock :one
SELECT * FROM product_images WHERE id = $1 FOR UPDATE;

-- name: ImageDelete :one
DELETE FROM product_images WHERE id = $1 RETURNING *;

-- name: ImagesOfProducts :many
SELECT * FROM product_images WHERE product_key = ANY(@product_keys::integer[]) ORDER BY product_key, position;

-- name: ImagesOfProductLock :many
SELECT id, position FROM product_images WHERE product_key = $1 ORDER BY id FOR UPDATE;

-- name: ImagesPosition :exec
UPDATE product_images SET position = array_position(@ids::bigint[], id) WHERE id = ANY(@ids::bigint[]);

-- name: ImageList :many
SELECT * FROM product_images
WHERE id < @before AND (@state::text = '' OR state = @state::text)
ORDER BY id DESC LIMIT @size;

-- name: ImageStart :one
UPDATE product_images SET work = 'running', work_since = now()
WHERE id = @id AND version = @version AND work IN ('queued', 'running')
RETURNING *;

-- name: ImageComplete :one
UPDATE product_images
SET version = version + 1, work = 'done', work_since = now(), error = NULL,
    preview = @preview::text, width = @width::integer, height = @height::integer, mark_version = @mark_version::integer
WHERE id = @id AND version = @version
RETURNING *;

-- name: ImageFail :one
UPDATE product_images
SET version = version + 1, work_since = now(), error = @error::text,
    work = CASE WHEN retries < @max_retries::integer THEN 'retry' ELSE 'failed' END
WHERE id = @id AND version = @version
RETURNING *;

-- name: ImagesRestart :many
UPDATE product_images
SET version = version + 1, work = 'queued', work_since = now(), retries = 0, error = NULL
WHERE id = ANY(@ids::bigint[])
RETURNING *;

-- name: ImagesOutdated :many
-- Images in work are left out: they check the mark themselves when they finish.
SELECT i.id FROM product_images i
WHERE i.id > @after AND i.work IN ('done', 'failed') AND i.mark_version < (SELECT w.version FROM watermarks w)
ORDER BY i.id LIMIT @size
FOR UPDATE OF i;

-- name: ImagesClaim :many
-- Counts a retry for each image that is due one, and ends those that have none left.
WITH due AS MATERIALIZED (
    SELECT id AS image_id, retries < @max_retries::integer AS again FROM product_images
    WHERE (work = 'retry' AND work_since < @failed_before::timestamptz)
       OR (work = 'running' AND NOT leased('image', id))
       OR (work = 'queued' AND work_since < @stuck_before::timestamptz AND @queue_empty::boolean)
    ORDER BY work_since LIMIT @size
    FOR UPDATE SKIP LOCKED
)
UPDATE product_images i
SET version = version + 1, work_since = now(), retries = retries + due.again::integer,
    work = CASE WHEN due.again THEN 'queued' ELSE 'failed' END,
    error = CASE WHEN NOT due.again THEN coalesce(error, @stuck_error::text) END
FROM due WHERE i.id = due.image_id
RETURNING i.*;

-- name: ImageSweepStart :one
SELECT now()::timestamptz;

-- name: WatermarkEnsure :exec
INSERT INTO watermarks (opacity) VALUES ($1) ON CONFLICT DO NOTHING;

-- name: WatermarkGet :one
SELECT * FROM watermarks;

-- name: WatermarkHold :one
SELECT version FROM watermarks FOR SHARE;

-- name: WatermarkLock :one
SELECT * FROM watermarks FOR UPDATE;

-- name: WatermarkUpdate :exec
UPDATE watermarks SET version = version + 1, opacity = @opacity, logo = @logo;

-- name: LooseBlobsInsert :exec
INSERT INTO loose_blobs (key, image_id, delete_at)
SELECT unnest(@keys::text[]), sqlc.narg(image_id)::bigint, now() + make_interval(secs => @keep_seconds::double precision);

-- name: LooseBlobsExpire :exec
UPDATE loose_blobs SET delete_at = now() WHERE image_id = @image_id::bigint AND delete_at > now();

-- name: LooseBlobsDue :many
-- The lock passes over a blob that is being adopted at the last moment.
SELECT key FROM loose_blobs WHERE delete_at <= now() ORDER BY delete_at LIMIT @size FOR UPDATE SKIP LOCKED;

-- name: LooseBlobsAdopt :execrows
DELETE FROM loose_blobs WHERE key = ANY(@keys::text[]) AND delete_at > clock_timestamp();

-- name: LooseBlobsDelete :exec
DELETE FROM loose_blobs WHERE key = ANY(@keys::text[]);
