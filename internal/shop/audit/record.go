// Package audit keeps the record of who changed what.
package audit

import (
	"context"
	"encoding/json"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Change is what an actor did. It must hold no secret: the log can never be edited.
type Change struct {
	Actor string
	// Action is the name of the mutation, such as formulaUpsert. Commands use the same form.
	Action   string
	TargetID string
	Reason   string
	// Detail, if not nil, is stored as JSON.
	Detail any
}

// Record adds the change to the log, in the transaction that makes it.
func Record(ctx context.Context, tx postgres.Tx, c Change) error {
	var detail []byte
	if c.Detail != nil {
		var err error
		detail, err = json.Marshal(c.Detail)
		if err != nil {
			return err
		}
	}
	return tx.AuditInsert(ctx, dbgen.AuditInsertParams{
		Actor: c.Actor, Action: c.Action, TargetID: c.TargetID, Reason: c.Reason, Detail: detail,
	})
}
