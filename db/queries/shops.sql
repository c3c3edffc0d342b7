-- name: ShopInsert :one
INSERT INTO shops (slug, time_zone, currency, minor_digits, week_start, sample)
VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (slug) DO NOTHING
RETURNING *;

-- name: ShopStatesInsert :exec
WITH catalog AS (INSERT INTO catalog_state (shop_id) VALUES (current_shop()))
INSERT INTO ranking_state (shop_id) VALUES (current_shop());

-- name: ShopBySlug :one
SELECT * FROM shops WHERE slug = $1;

-- name: ShopCurrent :one
SELECT * FROM shops WHERE id = current_shop();

-- name: ShopList :many
SELECT * FROM shops ORDER BY slug;

-- name: ShopDelete :exec
DELETE FROM shops WHERE id = current_shop();

-- name: ShopOwnedTables :many
SELECT tablename::text FROM pg_catalog.pg_tables t
WHERE schemaname = current_schema()
  AND EXISTS (SELECT FROM pg_catalog.pg_policies p
              WHERE p.schemaname = t.schemaname AND p.tablename = t.tablename AND p.policyname = 'own_shop')
ORDER BY 1;

-- name: KeyInsert :one
INSERT INTO api_keys (hash, hint, name, role) VALUES ($1, $2, $3, $4) RETURNING id;

-- name: KeyByHash :one
SELECT id, name, role FROM api_keys WHERE hash = $1 AND revoked_at IS NULL;

-- name: KeyList :many
SELECT id, hint, name, role, created_at, revoked_at FROM api_keys ORDER BY id;

-- name: KeyRevoke :one
UPDATE api_keys SET revoked_at = coalesce(revoked_at, now())
WHERE id = @id OR hash = @hash
RETURNING id;
