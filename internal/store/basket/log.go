package basket

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Changes holds the baskets that a transaction adds and takes back. The zero value has none.
type Changes struct {
	days map[calendar.Date][]byte
	// body is room to pack a basket in.
	body []byte
}

// Add adds a basket, or with the sign -1 takes it back. It sums the lines in place. An order that holds nothing is no basket.
func (c *Changes) Add(day calendar.Date, sign int64, b Basket) {
	b.Lines = Sum(b.Lines)
	if !slices.ContainsFunc(b.Lines, func(l Line) bool { return l.Units > 0 }) {
		return
	}
	if c.days == nil {
		c.days = map[calendar.Date][]byte{}
	}
	c.body = b.appendBody(c.body[:0])
	c.days[day] = record{c.body, sign < 0}.appendTo(c.days[day])
}

// Append adds the changes to the shop's log.
func (c *Changes) Append(ctx context.Context, tx postgres.Tx) error {
	return insert(ctx, tx, c.days, false)
}

// insert writes a row for each day whose records do not come to nothing.
func insert(ctx context.Context, tx postgres.Tx, days map[calendar.Date][]byte, merged bool) error {
	rows := dbgen.BasketsAddParams{Merged: merged}
	for _, day := range slices.Sorted(maps.Keys(days)) {
		records, err := net(days[day])
		if err != nil {
			return fmt.Errorf("the baskets of %s: %w", day, err)
		}
		data := make([]byte, 0, len(days[day]))
		for r := range records {
			data = r.appendTo(data)
		}
		if len(data) > 0 {
			rows.Days = append(rows.Days, int32(day))
			rows.Data = append(rows.Data, data)
		}
	}
	if len(rows.Days) == 0 {
		return nil
	}
	return tx.BasketsAdd(ctx, rows)
}

// byDay joins the rows of each day.
func byDay[Row ~struct {
	Day  calendar.Date
	Data []byte
}](rows []Row) map[calendar.Date][]byte {
	days := map[calendar.Date][]byte{}
	for _, r := range rows {
		row := dbgen.BasketsReadRow(r)
		if days[row.Day] == nil {
			days[row.Day] = row.Data
		} else {
			days[row.Day] = append(days[row.Day], row.Data...)
		}
	}
	return days
}

// Packed is a day's baskets as they are stored.
type Packed []byte

// Read returns the baskets of some days.
func Read(ctx context.Context, q *dbgen.Queries, days []calendar.Date) (map[calendar.Date]Packed, error) {
	rows, err := q.BasketsRead(ctx, days)
	packed := make(map[calendar.Date]Packed, len(days))
	for day, data := range byDay(rows) {
		packed[day] = data
	}
	return packed, err
}

// Each visits the baskets that stand, in no order. Visit may change each, which is valid until it returns.
func (p Packed) Each(visit func(*Basket)) error {
	records, err := net(p)
	if err != nil {
		return err
	}
	var b Basket
	for r := range records {
		if r.takenBack {
			continue
		}
		if err := b.unpack(r.body); err != nil {
			return err
		}
		visit(&b)
	}
	return nil
}

// mergeBatch is how many days one transaction merges.
const mergeBatch = 16

// Merge leaves one row for each day, without the baskets that were taken back.
func Merge(ctx context.Context, db *postgres.DB, shopID int32) error {
	for more := true; more; {
		err := db.InShop(ctx, shopID, func(tx postgres.Tx) error {
			if err := tx.Lock(ctx, postgres.MergeLock); err != nil {
				return err
			}
			rows, err := tx.BasketsTakeUnmerged(ctx, mergeBatch)
			if err != nil {
				return err
			}
			days := byDay(rows)
			more = len(days) == mergeBatch
			return insert(ctx, tx, days, true)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
