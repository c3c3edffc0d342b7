-- name: FormulaList :many
SELECT f.id, f.name, f.spec, f.is_default, f.version FROM formulas f ORDER BY f.id;

-- name: FormulaUpsert :one
INSERT INTO formulas (name, spec, is_default) VALUES ($1, $2, $3)
ON CONFLICT (shop_id, name) DO UPDATE SET spec = excluded.spec, version = formulas.version + 1
RETURNING id, version;

-- name: FormulaMark :exec
INSERT INTO changes (kind, formula_id) VALUES ('formula', @formula_id::bigint);

-- name: FormulaDelete :exec
DELETE FROM formulas WHERE id = $1;

-- name: FormulaDefaultClear :exec
UPDATE formulas SET is_default = false WHERE is_default;

-- name: FormulaDefaultSet :exec
UPDATE formulas SET is_default = true WHERE id = $1;

-- name: ExperimentArms :many
SELECT formula_id, percent FROM experiment_arms ORDER BY position;

-- name: ExperimentClear :exec
DELETE FROM experiment_arms;

-- name: ExperimentArmInsert :exec
INSERT INTO experiment_arms (position, formula_id, percent) VALUES ($1, $2, $3);

-- name: RankingLock :one
SELECT covered_through FROM ranking_state FOR UPDATE;
