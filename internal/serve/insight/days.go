package insight

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// DaysWithSales returns the days that a backtest can judge: from the first order to the last, up to
// today. Later views tell nothing about buyers. With no order, it is today alone.
func DaysWithSales(ctx context.Context, q *dbgen.Queries, today calendar.Date) (calendar.Range, error) {
	row, err := q.SalesExtent(ctx)
	if postgres.NoRows(err) {
		return calendar.Range{First: today, Last: today}, nil
	}
	return calendar.Range{First: min(row.FirstDay, today), Last: min(row.LastDay, today)}, err
}
