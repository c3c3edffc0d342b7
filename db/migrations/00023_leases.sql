-- +goose Up

-- Until when a worker counts as alive at a piece of work, by the database's clock. The package lease names the kinds.
CREATE TABLE leases (
    shop_id    integer NOT NULL,
    kind       text NOT NULL,
    work_id    bigint NOT NULL,
    holder     uuid NOT NULL DEFAULT gen_random_uuid(),
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (shop_id, kind, work_id)
);
CALL own_by_shop('leases');

CREATE FUNCTION leased(of_kind text, of_work bigint) RETURNS boolean LANGUAGE sql STABLE
AS $$ SELECT EXISTS (SELECT FROM leases WHERE kind = of_kind AND work_id = of_work AND expires_at > statement_timestamp()) $$;

-- No worker runs during a migration, so there are no leases to carry over.
ALTER TABLE sources DROP lease, DROP lease_until;
ALTER TABLE import_tasks DROP touched_at;
ALTER TABLE import_jobs DROP heartbeat_at, DROP progress;
-- Of the present state, and null while no worker has the job.
ALTER TABLE import_jobs ADD progress double precision;

-- +goose StatementBegin
DO $$
DECLARE
    shop integer;
BEGIN
    -- An image whose worker was stopped waits for its job again. As 'running' with no lease, it would lose a retry.
    FOR shop IN SELECT id FROM shops LOOP
        PERFORM set_config('shelfrank.shop_id', shop::text, true);
        UPDATE product_images SET work = 'queued' WHERE work = 'running';
    END LOOP;
    -- Nothing works this kind any more. A new database has no tables of River's yet.
    IF to_regclass('river_job') IS NOT NULL THEN
        DELETE FROM river_job WHERE kind = 'imports_recover';
    END IF;
END $$;
-- +goose StatementEnd
