-- +goose Up

-- What is tiled over a shop's previews. Workers share its row lock while they publish, so none
-- can finish with the old mark unseen by the remake that a change starts.
CREATE TABLE watermarks (
    shop_id integer PRIMARY KEY REFERENCES shops ON DELETE CASCADE,
    version integer NOT NULL DEFAULT 1,
    opacity double precision NOT NULL CHECK (opacity > 0 AND opacity <= 1),
    -- A small PNG. Null stands for the shop's slug.
    logo    bytea
);

CREATE TABLE product_images (
    shop_id      integer NOT NULL,
    id           bigint GENERATED ALWAYS AS IDENTITY,
    product_key  integer NOT NULL,
    position     integer NOT NULL,
    -- Grows with every claim and every outcome. A job names the version that it was claimed at,
    -- and may record nothing once the row has moved on.
    version      integer NOT NULL DEFAULT 1,
    -- The latest attempt. After 'retry' the sweep makes another; after 'failed' only an admin does.
    work         text NOT NULL DEFAULT 'queued' CHECK (work IN ('queued', 'running', 'retry', 'failed', 'done')),
    work_since   timestamptz NOT NULL DEFAULT now(),
    retries      integer NOT NULL DEFAULT 0,
    error        text,
    -- The random names of its blobs. The preview is kept while another is made.
    original     text NOT NULL,
    preview      text,
    width        integer,
    height       integer,
    mark_version integer,
    state        text NOT NULL GENERATED ALWAYS AS (CASE
                     WHEN work IN ('retry', 'failed') THEN 'FAILED'
                     WHEN preview IS NOT NULL THEN 'COMPLETED'
                     ELSE 'PROCESSING' END) STORED,
    created_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (shop_id, id),
    FOREIGN KEY (shop_id, product_key) REFERENCES products ON DELETE CASCADE
);
CREATE INDEX product_images_product ON product_images (shop_id, product_key, position);
CREATE INDEX product_images_state ON product_images (shop_id, state, id) WHERE state <> 'COMPLETED';
CREATE INDEX product_images_unfinished ON product_images (shop_id, work_since) WHERE work IN ('queued', 'running', 'retry');

-- Blobs that no image refers to. A blob is listed before it is written, and the transaction that
-- adopts it takes it off, so a rollback or a crash leaves it here. Storage is never searched for
-- strays: a database restored from a backup must not cost a shop its newer originals.
CREATE TABLE loose_blobs (
    shop_id   integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    key       text NOT NULL,
    -- Set for a replaced preview, which goes early if its image is deleted.
    image_id  bigint,
    delete_at timestamptz NOT NULL,
    PRIMARY KEY (shop_id, key)
);
CREATE INDEX loose_blobs_due ON loose_blobs (shop_id, delete_at);
CREATE INDEX loose_blobs_image ON loose_blobs (shop_id, image_id) WHERE image_id IS NOT NULL;

CALL own_by_shop('watermarks', 'product_images', 'loose_blobs');
