// Package verify checks published lists against the metrics. Which lists exist and what they hold
// is worked out by the SQL in this folder, from the product's rules. Of the ranking engine it uses
// only the reader of the stored form, so that a fault in the engine cannot hide itself.
package verify

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

//go:embed lists.sql
var listsSQL string

// Request says which lists to check.
type Request struct {
	// Dates may reach past today, to find lists that should not exist yet.
	Dates calendar.Range
	Today calendar.Date
	// Formula is empty for all.
	Formula string
}

// List names a list.
type List struct {
	FormulaID     int64
	Formula, Span string
	First, Last   calendar.Date
	// Regular is set if some date up to today has this window.
	Regular bool
}

// Summary counts lists.
type Summary struct {
	Equal, Different int
	// Due lists wait for a run, so they are not compared.
	Due int
}

// Check compares the lists, newest first, and calls report for each that differs. Each list is
// checked in a snapshot of its own, so the shop may be busy, and no transaction lasts long.
func Check(ctx context.Context, db *postgres.DB, sh *shop.Shop, r Request, report func(List, []string) error) (sum Summary, err error) {
	lists, err := find(ctx, db, sh, r)
	if err != nil {
		return sum, err
	}
	for _, list := range lists {
		var v verdict
		err := db.Snapshot(ctx, sh.ID, func(tx postgres.Tx) (err error) {
			v, err = judge(ctx, tx, list, r.Today)
			return err
		})
		switch {
		case err != nil:
			return sum, fmt.Errorf("the %s list from %s by %s: %w", list.Span, list.First, list.Formula, err)
		case len(v.differences) > 0:
			sum.Different++
			if err := report(list, v.differences); err != nil {
				return sum, err
			}
		case v.due:
			sum.Due++
		case v.compared:
			sum.Equal++
		}
	}
	return sum, nil
}

func find(ctx context.Context, db *postgres.DB, sh *shop.Shop, r Request) (lists []List, err error) {
	if err := field.Dates(r.Dates); err != nil {
		return nil, err
	}
	err = db.Snapshot(ctx, sh.ID, func(tx postgres.Tx) error {
		var known bool
		if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM formulas WHERE $1 IN ('', name))", r.Formula).Scan(&known); err != nil {
			return err
		} else if !known {
			return fault.New(fault.NotFound, "formula", "the shop has no formula %.80q", r.Formula)
		}
		rows, _ := tx.Query(ctx, listsSQL, pgx.NamedArgs{"from": r.Dates.First, "to": r.Dates.Last, "today": r.Today, "formula": r.Formula})
		lists, err = pgx.CollectRows(rows, pgx.RowToStructByName[List])
		return err
	})
	return lists, err
}
