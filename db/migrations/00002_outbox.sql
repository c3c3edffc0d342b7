-- +goose Up

-- Retries -------------------------------------------------------------------------------------

-- The first answer to each admin request that carried a key.
CREATE TABLE idempotency_keys (
    shop_id integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    key     text COLLATE "C" NOT NULL,
    -- A digest of the action and its arguments.
    request bytea NOT NULL,
    result  json NOT NULL,
    at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (shop_id, key)
);
COMMENT ON TABLE idempotency_keys IS 'append-only';

-- It outlives what was retried, so it has no foreign key to that.
CREATE TABLE manual_retries (
    shop_id           integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    kind              text NOT NULL,
    target_id         bigint NOT NULL,
    id                bigint GENERATED ALWAYS AS IDENTITY,
    actor             text NOT NULL,
    reason            text NOT NULL,
    previous_attempts integer NOT NULL,
    at                timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (shop_id, kind, target_id, id)
);
COMMENT ON TABLE manual_retries IS 'append-only';

CREATE INDEX audit_log_target ON audit_log (shop_id, target_id, id);
CREATE INDEX audit_log_action ON audit_log (shop_id, action, id);

-- Outbox --------------------------------------------------------------------------------------
-- A webhook's row lock orders all changes to its events. That lock lets foreign-key checks
-- through, so a transaction that emits an event never waits for a delivery or an admin.

CREATE TABLE webhooks (
    shop_id               integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    id                    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    url                   text NOT NULL,
    topics                text[] NOT NULL,
    secret                text NOT NULL,
    previous_secret       text NOT NULL DEFAULT '',
    previous_secret_until timestamptz,
    created_at            timestamptz NOT NULL DEFAULT now(),
    -- A deleted webhook's row stays, emptied, for as long as its events.
    deleted_at            timestamptz
);
CREATE INDEX webhooks_shop ON webhooks (shop_id, id);

CREATE TABLE outbox_events (
    shop_id     integer NOT NULL,
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    webhook_id  bigint NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    -- Random, so that a receiver's record of what it has seen survives a restored database.
    message_id  text NOT NULL DEFAULT 'msg_' || replace(gen_random_uuid()::text, '-', ''),
    topic       text NOT NULL,
    payload     json NOT NULL,
    state       text NOT NULL DEFAULT 'PENDING'
        CHECK (state IN ('PENDING', 'PROCESSING', 'RETRY_WAIT', 'COMPLETED', 'REVIEW_REQUIRED', 'CANCELLED')),
    -- Grows with every change. A worker's lease is the version that its claim made.
    version     integer NOT NULL DEFAULT 1,
    attempts    integer NOT NULL DEFAULT 0,
    -- When a worker may next claim it: the next attempt or, while PROCESSING, the lease's end.
    due_at      timestamptz DEFAULT now(),
    last_error  text,
    created_at  timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    -- So an event that awaits review has no lease, and is never purged.
    CHECK ((due_at IS NOT NULL) = (state IN ('PENDING', 'PROCESSING', 'RETRY_WAIT'))),
    CHECK ((finished_at IS NOT NULL) = (state IN ('COMPLETED', 'CANCELLED')))
);
CREATE INDEX outbox_events_shop ON outbox_events (shop_id, id);
CREATE INDEX outbox_events_state ON outbox_events (shop_id, state, id);
CREATE INDEX outbox_events_webhook ON outbox_events (webhook_id, state);
CREATE INDEX outbox_events_due ON outbox_events (webhook_id, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_events_finished ON outbox_events (shop_id, finished_at) WHERE finished_at IS NOT NULL;

-- Written by the claim, so that an attempt whose worker died is on record too.
CREATE TABLE outbox_attempts (
    shop_id     integer NOT NULL,
    event_id    bigint NOT NULL REFERENCES outbox_events ON DELETE CASCADE,
    lease       integer NOT NULL,
    number      integer NOT NULL,
    started_at  timestamptz NOT NULL DEFAULT now(),
    status      integer,
    duration_ms integer,
    error       text,
    PRIMARY KEY (event_id, lease)
);

CALL own_by_shop('idempotency_keys', 'manual_retries', 'webhooks', 'outbox_events', 'outbox_attempts');
