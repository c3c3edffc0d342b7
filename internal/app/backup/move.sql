-- Moves what this transaction has made in the schema shelfrank.source to the current one. Indexes,
-- policies, triggers and a table's own sequences go with their table.
DO $$
DECLARE
    object record;
    named  record;
BEGIN
    FOR object IN
        SELECT d.classid, d.objid FROM pg_depend d
        WHERE d.refclassid = 'pg_namespace'::regclass AND d.refobjid = quote_ident(current_setting('shelfrank.source'))::regnamespace
          AND d.xmin = pg_current_xact_id()::xid
          AND NOT EXISTS (SELECT FROM pg_depend o WHERE (o.classid, o.objid, o.objsubid) = (d.classid, d.objid, 0) AND o.deptype IN ('a', 'i'))
    LOOP
        -- A function's name includes its arguments' types, which may have just moved.
        SELECT * INTO named FROM pg_identify_object(object.classid, object.objid, 0);
        EXECUTE format('ALTER %s %s SET SCHEMA %I', CASE WHEN object.classid = 'pg_type'::regclass THEN 'type' ELSE named.type END, named.identity, current_schema());
    END LOOP;
END $$
