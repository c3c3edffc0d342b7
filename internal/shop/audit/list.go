package audit

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/search"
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

// Filter picks entries. An entry must match every field that is set.
type Filter struct {
	// Actor may leave out a key's name: "key:7" finds "key:7 (deploys)".
	Actor    *string
	Action   *string
	TargetID *string
	// These three match any part of the actor, action or target, as package search describes.
	ActorSearch, ActionSearch, TargetSearch string
	// Since is inclusive, and Until is not.
	Since, Until *time.Time
}

// List returns up to size entries with IDs below before, newest first.
func (l *Log) List(ctx context.Context, shopID int32, f Filter, before int64, size int32) (_ []*Entry, err error) {
	params := dbgen.AuditListParams{Since: f.Since, Until: f.Until, Before: before, Size: size}
	params.Actor, err = optionalText("actor", f.Actor)
	if err != nil {
		return nil, err
	}
	params.Action, err = optionalText("action", f.Action)
	if err != nil {
		return nil, err
	}
	params.TargetID, err = optionalText("targetId", f.TargetID)
	if err != nil {
		return nil, err
	}
	params.ActorPatterns, err = search.Patterns("actorSearch", f.ActorSearch)
	if err != nil {
		return nil, err
	}
	params.ActionPatterns, err = search.Patterns("actionSearch", f.ActionSearch)
	if err != nil {
		return nil, err
	}
	params.TargetPatterns, err = search.Patterns("targetSearch", f.TargetSearch)
	if err != nil {
		return nil, err
	}
	rows, err := l.db.Shop(shopID).AuditList(ctx, params)
	entries := make([]*Entry, len(rows))
	for i, row := range rows {
		entries[i] = entryOf(row)
	}
	return entries, err
}

// Latest returns, for each of the rows that the action was done to, the entry for the last time.
func (l *Log) Latest(ctx context.Context, shopID int32, action string, rowIDs []int64) (map[int64]*Entry, error) {
	targets, idOf := make([]string, len(rowIDs)), make(map[string]int64, len(rowIDs))
	for i, id := range rowIDs {
		targets[i] = strconv.FormatInt(id, 10)
		idOf[targets[i]] = id
	}
	rows, err := l.db.Shop(shopID).AuditByTarget(ctx, action, targets)
	latest := make(map[int64]*Entry, len(rows))
	for _, row := range rows {
		latest[idOf[*row.TargetID]] = entryOf(dbgen.AuditListRow(row))
	}
	return latest, err
}

func entryOf(row dbgen.AuditListRow) *Entry {
	return &Entry{row.ID, row.Actor, row.Action, row.TargetID, row.Reason, row.Detail, row.At}
}

func optionalText(name string, raw *string) (*string, error) {
	if raw == nil {
		return nil, nil
	}
	text, err := field.Text(name, *raw, field.MaxName)
	return &text, err
}
