-- +goose Up

-- Kafka messages that are not valid events, set aside so that their partitions could move on.
CREATE TABLE rejected_messages (
    shop_id      integer NOT NULL REFERENCES shops ON DELETE CASCADE,
    id           bigint GENERATED ALWAYS AS IDENTITY,
    topic        text COLLATE "C" NOT NULL,
    partition    integer NOT NULL,
    "offset"     bigint NOT NULL,
    -- As the producer gave it, which need be no real time. It tells apart the messages of a topic
    -- that was made anew, and whose offsets began again.
    timestamp_ms bigint NOT NULL,
    reason       text NOT NULL,
    -- The start of the message, whose whole length is size. Null once its member is erased.
    payload      bytea,
    size         integer NOT NULL,
    -- Null if the message names none, or cannot be read that far.
    member_id    text COLLATE "C",
    rejected_at  timestamptz NOT NULL,
    PRIMARY KEY (shop_id, id),
    UNIQUE (topic, partition, "offset", timestamp_ms, shop_id)
);

CALL own_by_shop('rejected_messages');
