-- The tables of one import transaction. COPY is refused on a table with a row-level policy, so
-- events arrive here first. sqlc reads this file too.

-- The columns are in the order that appendEvent writes.
CREATE TEMPORARY TABLE staged_events (
    digest      uuid NOT NULL,
    -- The sale that must be in the ledger for this cancellation to hold.
    withdraws   uuid,
    occurred_at timestamptz NOT NULL,
    ordered_at  timestamptz,
    quantity    bigint NOT NULL,
    amount      bigint NOT NULL,
    day         date NOT NULL,
    ordered_day date,
    file        integer NOT NULL,
    line        integer NOT NULL,
    -- 0 for a row's own event, 1 for its amount of the other sign, 2 for its reversal, 3 for its withdrawal.
    part        integer NOT NULL,
    -- Whether the digest is of an event ID, which counts once, or of a fingerprint, which may repeat.
    identified  boolean NOT NULL,
    type        text COLLATE "C" NOT NULL,
    product_id  text COLLATE "C" NOT NULL,
    member_id   text COLLATE "C",
    order_id    text COLLATE "C"
) ON COMMIT DROP;

-- The rows that the ledger gained or lost. They reach the metrics last, by the order of locks.
CREATE TEMPORARY TABLE staged_changes (
    quantity    bigint NOT NULL,
    amount      bigint NOT NULL,
    day         date NOT NULL,
    ordered_day date,
    type        text COLLATE "C" NOT NULL,
    product_id  text COLLATE "C" NOT NULL
) ON COMMIT DROP;

-- Sorts of a batch fit in memory, and are too short to pay for compiling.
SET LOCAL work_mem = '64MB';
SET LOCAL jit = off;
-- A plan made for unknown arrays compares each product with each ID, until the table is analysed.
SET LOCAL plan_cache_mode = force_custom_plan;
