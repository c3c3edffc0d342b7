-- The tables that deleting rows would not make like new, or null. Deleted rows stay in their files and slow each scan,
-- and statistics would shape the next test's plans.
SELECT string_agg(oid::regclass::text, ', ') FROM pg_class
WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname NOT IN ('goose_db_version', 'river_migration')
  AND (reltuples >= 0 OR pg_relation_size(oid) > 200e3)
