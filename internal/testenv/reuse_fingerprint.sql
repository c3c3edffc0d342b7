-- Changes with whatever emptying tables would not undo: the template ($1), the schema, privileges,
-- settings and the record of migrations. Writing a row changes its xmin.
SELECT concat_ws(' ', $1::text, count(*), sum(xmin::text::bigint))
FROM (
    SELECT xmin FROM pg_class
    UNION ALL SELECT xmin FROM pg_attribute
    UNION ALL SELECT xmin FROM pg_attrdef
    UNION ALL SELECT xmin FROM pg_constraint
    UNION ALL SELECT xmin FROM pg_trigger
    UNION ALL SELECT xmin FROM pg_policy
    UNION ALL SELECT xmin FROM pg_proc
    UNION ALL SELECT xmin FROM pg_rewrite
    UNION ALL SELECT xmin FROM pg_type
    UNION ALL SELECT xmin FROM pg_namespace WHERE nspname !~ '^pg_(toast_)?temp'
    UNION ALL SELECT xmin FROM pg_database WHERE datname = current_database()
    UNION ALL SELECT s.xmin FROM pg_db_role_setting s JOIN pg_database d ON d.oid = s.setdatabase WHERE d.datname = current_database()
    UNION ALL SELECT xmin FROM goose_db_version
    UNION ALL SELECT xmin FROM river_migration
) written
