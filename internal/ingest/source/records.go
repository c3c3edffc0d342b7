package source

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// record is what a source remembers of one of a platform's orders or products. Writing one with nil notes leaves its
// stored notes as they are.
type record struct {
	number  int64
	live    bool
	leftOut int32
	notes   any
	// The rest is for orders. otherAmount is what was left out for being in otherCurrency.
	status                     string
	parent                     int64
	otherCurrency, otherAmount string
}

func (t *Turn) writeRecords(ctx context.Context, tx postgres.Tx, kind Kind, records []record) error {
	if len(records) == 0 {
		return nil
	}
	p := dbgen.SourceRecordsWriteParams{Platform: string(t.Platform), Kind: string(kind)}
	for _, r := range records {
		notes, err := json.Marshal(r.notes)
		if err != nil {
			return err
		}
		p.Numbers = append(p.Numbers, r.number)
		p.Live = append(p.Live, r.live)
		p.LeftOut = append(p.LeftOut, r.leftOut)
		p.Notes = append(p.Notes, notes)
		p.Statuses = append(p.Statuses, r.status)
		p.Parents = append(p.Parents, r.parent)
		p.OtherCurrencies = append(p.OtherCurrencies, r.otherCurrency)
		p.OtherAmounts = append(p.OtherAmounts, cmp.Or(r.otherAmount, "0"))
	}
	return tx.SourceRecordsWrite(ctx, p)
}

// Notes returns the connector's stored notes for those of the orders or products that have a record, by number.
func Notes[T any](ctx context.Context, t *Turn, kind Kind, numbers []int64) (map[int64]T, error) {
	rows, err := t.service.DB.Shop(t.Shop.ID).SourceRecordsRead(ctx, dbgen.SourceRecordsReadParams{Platform: string(t.Platform), Kind: string(kind), Numbers: numbers})
	found := make(map[int64]T, len(rows))
	for _, row := range rows {
		var notes T
		if err := json.Unmarshal(row.Notes, &notes); err != nil {
			return nil, err
		}
		found[row.Number] = notes
	}
	return found, err
}

// Listed takes the numbers that the platform lists above after and up to through, and marks the other live records in
// that range as missing. If 5, 6 and 7 are stored and the store lists 5 and 7, then 6 is missing. That deletes nothing:
// the connector must still ask for 6 by its number.
func (t *Turn) Listed(ctx context.Context, kind Kind, after, through int64, listed []int64) error {
	return t.hold(ctx, func(tx postgres.Tx) error {
		return tx.SourceRecordsMarkMissing(ctx, dbgen.SourceRecordsMarkMissingParams{
			Platform: string(t.Platform), Kind: string(kind), After: after, Through: through, Listed: append([]int64{}, listed...),
		})
	})
}

// Missing returns the next numbers that are missing.
func (t *Turn) Missing(ctx context.Context, kind Kind, after int64, size int32) ([]int64, error) {
	return t.service.DB.Shop(t.Shop.ID).SourceRecordsMissing(ctx, dbgen.SourceRecordsMissingParams{Platform: string(t.Platform), Kind: string(kind), After: after, Size: size})
}

// WithChildren returns those of the orders that another has named as its parent.
func (t *Turn) WithChildren(ctx context.Context, numbers []int64) ([]int64, error) {
	return t.service.DB.Shop(t.Shop.ID).SourceRecordsWithChildren(ctx, numbers, string(t.Platform))
}

// MissingOrders counts the missing orders, and reports whether they are too many to void without an admin's word.
func (t *Turn) MissingOrders(ctx context.Context) (missing int32, tooMany bool, err error) {
	counts, err := t.service.DB.Shop(t.Shop.ID).SourceRecordsCount(ctx, string(t.Platform), string(OrderKind))
	return int32(counts.Missing), counts.Missing > usualDeletions(counts.Live)+int64(t.row.AcceptedDeletions), err
}

// usualDeletions is how many missing orders a pass may void without an admin's consent: 3 of 6, 10 of 100, and 50 of
// 1,000.
func usualDeletions(orders int64) int64 { return min(max(orders/20, 10), max(orders/2, 3)) }
