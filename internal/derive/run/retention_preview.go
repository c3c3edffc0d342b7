package run

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Loss is what a shorter retention would purge.
type Loss struct {
	// Lists counts published lists.
	Lists int64
	// FirstDay and LastDay bound the days whose metrics would go. They are nil if none would.
	FirstDay, LastDay *calendar.Date
}

// IsEmpty reports whether nothing would go.
func (l *Loss) IsEmpty() bool { return l.Lists == 0 && l.FirstDay == nil }

// PreviewRetention returns what SetRetention would have purged, of all that the shop's present retention keeps.
func (s *Service) PreviewRetention(ctx context.Context, sh *shop.Shop, days int) (*Loss, error) {
	if err := checkRetention(days); err != nil {
		return nil, err
	}
	changed := *sh
	changed.RetentionDays = int32(days)
	today := sh.Day(s.now())
	row, err := s.db.Shop(sh.ID).HistoryBetween(ctx, dbgen.HistoryBetweenParams{
		ListsFrom: span.OldestEnd(sh, today), ListsBefore: span.OldestEnd(&changed, today),
		MetricsFrom: sh.OldestDay(today), MetricsBefore: changed.OldestDay(today),
	})
	if err != nil {
		return nil, err
	}
	loss := &Loss{Lists: row.Lists}
	if len(row.FirstAndLastDay) > 0 {
		loss.FirstDay = &row.FirstAndLastDay[0]
		loss.LastDay = &row.FirstAndLastDay[1]
	}
	return loss, nil
}
