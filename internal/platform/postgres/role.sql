DO $$
DECLARE
    service text := current_setting('shelfrank.role');
    t       record;
BEGIN
    -- Another database of the same server may be doing this at the same moment.
    BEGIN
        IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = service) THEN
            EXECUTE format('CREATE ROLE %I NOLOGIN', service);
        END IF;
    EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
    END;
    BEGIN
        -- From version 16, a role's creator is a member who may not yet switch to it.
        IF NOT pg_has_role(service, CASE WHEN current_setting('server_version_num')::integer >= 160000 THEN 'SET' ELSE 'MEMBER' END) THEN
            -- The user is named, since some Supabase servers crash on a grant to the keyword for it.
            EXECUTE format('GRANT %I TO %I', service, current_user);
        END IF;
    EXCEPTION WHEN unique_violation THEN NULL;
    END;
    IF EXISTS (SELECT FROM pg_roles WHERE rolname = service AND (rolsuper OR rolbypassrls)) THEN
        RAISE 'role % can bypass row-level security', service;
    END IF;

    IF NOT has_schema_privilege(service, current_schema(), 'USAGE') THEN
        EXECUTE format('GRANT USAGE ON SCHEMA %I TO %I', current_schema(), service);
    END IF;
    IF NOT has_database_privilege(service, current_database(), 'TEMPORARY') THEN
        EXECUTE format('GRANT TEMPORARY ON DATABASE %I TO %I', current_database(), service);
    END IF;
    FOR t IN
        SELECT c.oid::regclass AS name, CASE
            WHEN c.relkind = 'S' THEN 'SELECT, USAGE'
            WHEN c.relname IN ('goose_db_version', 'river_migration') THEN 'SELECT'
            WHEN obj_description(c.oid, 'pg_class') = 'append-only' THEN 'SELECT, INSERT'
            -- Deleting a shop would cascade to its append-only tables.
            WHEN c.relname = 'shops' THEN 'SELECT, INSERT, UPDATE'
            ELSE 'SELECT, INSERT, UPDATE, DELETE' END AS privileges
        FROM pg_class c
        WHERE c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
          AND c.relkind IN ('r', 'p', 'v', 'S') AND pg_has_role(c.relowner, 'USAGE')
          AND NOT has_table_privilege(service, c.oid, 'SELECT')
    LOOP
        EXECUTE format('GRANT %s ON %s TO %I', t.privileges, t.name, service);
    END LOOP;
END $$
