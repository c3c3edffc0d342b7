-- +goose Up

-- Forced row-level security binds a table's owner too, so only a superuser could dump the database,
-- and managed services offer none. This policy shows the database's owner every shop's rows, to read,
-- in a session that asks for them. The service's role gains nothing.
-- +goose StatementBegin
CREATE PROCEDURE allow_backup(t regclass) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format($p$CREATE POLICY backup ON %s FOR SELECT TO pg_database_owner
        USING (current_setting('shelfrank.backup', true) = 'on')$p$, t);
END $$;

CREATE OR REPLACE PROCEDURE own_by_shop(VARIADIC tables text[]) LANGUAGE plpgsql AS $$
DECLARE
    t text;
BEGIN
    FOREACH t IN ARRAY tables LOOP
        EXECUTE format('ALTER TABLE %I ALTER shop_id SET DEFAULT current_shop(),
            ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', t);
        EXECUTE format('CREATE POLICY own_shop ON %I USING (shop_id = (SELECT current_shop()))', t);
        CALL allow_backup(quote_ident(t)::regclass);
    END LOOP;
END $$;

DO $$
DECLARE
    t regclass;
BEGIN
    FOR t IN SELECT polrelid FROM pg_policy WHERE polname = 'own_shop' AND pg_table_is_visible(polrelid) LOOP
        CALL allow_backup(t);
    END LOOP;
END $$;
-- +goose StatementEnd
