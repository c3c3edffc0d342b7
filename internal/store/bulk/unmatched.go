package bulk

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/shop"
)

// Unmatched returns those of some order lines, counted by product ID, that the shop's catalog does
// not account for. If lines is nil, it looks at all the shop's.
func (s *Service) Unmatched(ctx context.Context, sh *shop.Shop, lines map[string]int64) (map[string]int64, error) {
	q := s.db.Shop(sh.ID)
	ids, err := q.ImportUncatalogued(ctx)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	if lines == nil {
		rows, err := q.ImportOrderLines(ctx)
		if err != nil {
			return nil, err
		}
		lines = make(map[string]int64, len(rows))
		for _, row := range rows {
			lines[row.ID] = row.Lines
		}
	}
	unmatched := map[string]int64{}
	for _, id := range ids {
		if lines[id] > 0 {
			unmatched[id] = lines[id]
		}
	}
	return unmatched, nil
}
