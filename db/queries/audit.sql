-- name: AuditInsert :exec
INSERT INTO audit_log (actor, action, target_id, reason, detail)
VALUES (@actor, @action, nullif(@target_id::text, ''), nullif(@reason::text, ''), @detail);
