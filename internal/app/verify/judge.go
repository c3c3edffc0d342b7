package verify

import (
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

var (
	//go:embed status.sql
	statusSQL string
	//go:embed scores.sql
	scoresSQL string
)

const publishedSQL = `SELECT end_date, depth, truncated, product_keys, entries FROM mv_product_rank
	WHERE formula_id = @formula_id AND span = @span AND start_date = @first`

// verdict is empty for a list that rightly does not exist.
type verdict struct {
	compared, due bool
	differences   []string
}

func differs(format string, args ...any) verdict {
	return verdict{differences: []string{fmt.Sprintf(format, args...)}}
}

// status is a row of status.sql.
type status struct {
	Depth                                 int
	Expired, Active, Covered, Hiding, Due bool
}

type published struct {
	EndDate     calendar.Date
	Depth       int
	Truncated   bool
	ProductKeys []int32
	Entries     []byte
}

func judge(ctx context.Context, tx postgres.Tx, list List, today calendar.Date) (verdict, error) {
	// Plain SQL takes long over a large shop, and a plan made for any window suits none. A shop that has no statistics yet
	// is taken for a handful of rows, and its orders would be read again for each product.
	if _, err := tx.Exec(ctx, "SET LOCAL statement_timeout = 0; SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL enable_nestloop = off"); err != nil {
		return verdict{}, err
	}
	args := pgx.NamedArgs{"formula_id": list.FormulaID, "span": list.Span, "first": list.First, "last": list.Last, "today": today}
	s, err := optionalRow[status](ctx, tx, statusSQL, args)
	if s == nil || s.Expired {
		return verdict{}, err
	}
	p, err := optionalRow[published](ctx, tx, publishedSQL, args)
	switch {
	case err != nil || p == nil && !s.Active:
		return verdict{}, err
	// Covered, though no date up to today has it: midnight has passed, here or on a server.
	case s.Due || p == nil && !s.Covered || !list.Regular && s.Active && s.Covered && list.Last > today:
		return verdict{due: true}, nil
	case p == nil:
		return differs("missing: its window holds activity, and it is neither published nor due"), nil
	case !s.Active:
		return differs("surplus: it is published, but its window holds no activity"), nil
	case !list.Regular:
		return differs("surplus: it is published, but no date up to today has this window"), nil
	case p.EndDate != list.Last:
		return differs("it is published as ending on %s", p.EndDate), nil
	case p.Depth != s.Depth:
		return differs("it has depth %d, and its formula %d", p.Depth, s.Depth), nil
	}

	head, _, err := engine.ReadHead(p.Entries)
	if err != nil || head.Truncated != p.Truncated || !slices.EqualFunc(head.Entries, p.ProductKeys, func(e engine.Entry, key int32) bool { return e.Key == key }) {
		return differs("damaged: its stored form cannot be read, or contradicts itself"), nil
	}
	args["published"] = p.ProductKeys
	rows, _ := tx.Query(ctx, scoresSQL, args)
	products, err := pgx.CollectRows(rows, pgx.RowToAddrOfStructByName[product])
	if err != nil {
		return verdict{}, err
	}
	differences, short := compare(head, products, s.Depth)
	if short != "" && !s.Hiding {
		differences = append(differences, short)
	}
	return verdict{compared: true, due: short != "", differences: differences}, nil
}

// optionalRow returns nil if there is no row.
func optionalRow[T any](ctx context.Context, tx postgres.Tx, sql string, args pgx.NamedArgs) (*T, error) {
	rows, _ := tx.Query(ctx, sql, args)
	row, err := pgx.CollectOneRow(rows, pgx.RowToAddrOfStructByName[T])
	if postgres.NoRows(err) {
		return nil, nil
	}
	return row, err
}
