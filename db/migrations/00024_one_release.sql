-- +goose Up

-- These did a statement's work for a process of an older release, which can no longer run beside a newer one.
DROP FUNCTION next_version, mark_whole_list CASCADE;
