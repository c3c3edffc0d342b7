-- Deletes all rows but the record of migrations, and starts each sequence again. TRUNCATE would
-- make new files for every table and index, which is as slow as a new database.
DO $$
DECLARE
    name regclass;
BEGIN
    -- No trigger fires, and no foreign key is checked.
    SET LOCAL session_replication_role = replica;
    FOR name IN
        SELECT oid FROM pg_class
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname NOT IN ('goose_db_version', 'river_migration')
          AND pg_relation_size(oid) > 0
    LOOP
        EXECUTE format('DELETE FROM %s', name);
    END LOOP;
    PERFORM setval(seqrelid, seqstart, false) FROM pg_sequence WHERE seqrelid <> 'goose_db_version_id_seq'::regclass;
END $$
