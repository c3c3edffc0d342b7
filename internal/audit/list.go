package audit

import (
	"context"
	"encoding/json"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/field"
	"github.com/shelfrank/shelfrank/internal/postgres"
)

// Log reads what Record wrote.
type Log struct{ db *postgres.DB }

// NewLog returns the log.
func NewLog(db *postgres.DB) *Log { return &Log{db} }

// Entry is a change as the log holds it.
type Entry struct {
	ID       int64
	Actor    string
	Action   string
	TargetID *string
	Reason   *string
	Detail   json.RawMessage
	At       time.Time
}

// Filter picks entries. A nil field picks all.
type Filter struct {
	// Actor may leave out a key's name: "key:7" finds "key:7 (deploys)".
	Actor    *string
	Action   *string
	TargetID *string
	// Since is inclusive, and Until is not.
	Since, Until *time.Time
}

// List returns up to size entries with IDs below before, newest first.
func (l *Log) List(ctx context.Context, shopID int32, f Filter, before int64, size int32) (_ []*Entry, err error) {
	params := dbgen.AuditListParams{Since: f.Since, Until: f.Until, Before: before, Size: size}
	if params.Actor, err = optionalText("actor", f.Actor); err != nil {
		return nil, err
	}
	if params.Action, err = optionalText("action", f.Action); err != nil {
		return nil, err
	}
	if params.TargetID, err = optionalText("targetId", f.TargetID); err != nil {
		return nil, err
	}
	rows, err := l.db.Shop(shopID).AuditList(ctx, params)
	entries := make([]*Entry, len(rows))
	for i, row := range rows {
		entries[i] = &Entry{row.ID, row.Actor, row.Action, row.TargetID, row.Reason, row.Detail, row.At}
	}
	return entries, err
}

func optionalText(name string, raw *string) (*string, error) {
	if raw == nil {
		return nil, nil
	}
	text, err := field.Text(name, *raw, field.MaxName)
	return &text, err
}
