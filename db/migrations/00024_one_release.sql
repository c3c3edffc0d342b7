-- +goose Up

-- These did a statement's work for a process of an older release, which can no longer run beside a newer one.
DROP FUNCTION next_version, mark_whole_list CASCADE;

-- A stale list is always ranked in full. A step that was rescoring a few products has one partition of all, and so ranks them.
ALTER TABLE stale_lists DROP COLUMN only_keys;
