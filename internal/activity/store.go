package activity

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/catalog"
	"github.com/shelfrank/shelfrank/internal/postgres"
)

// store counts the events that are new, and returns how many they are. Its steps follow the
// order of locks that every writer keeps, with the contended rows of the metrics last.
func store(ctx context.Context, tx postgres.Tx, events []*event, now time.Time) (int, error) {
	events, err := claimIDs(ctx, tx, events, now)
	if err != nil {
		return 0, err
	}
	if events, err = claimOrders(ctx, tx, events); err != nil || len(events) == 0 {
		return 0, err
	}
	if err := addToLedger(ctx, tx, events); err != nil {
		return 0, err
	}
	return len(events), addToMetrics(ctx, tx, events)
}

// claimIDs returns the events whose ID the shop has not seen. A concurrent claim of the same ID
// waits here for the other's commit or rollback.
func claimIDs(ctx context.Context, tx postgres.Tx, events []*event, now time.Time) ([]*event, error) {
	digests := make([]pgtype.UUID, len(events))
	for i, e := range events {
		digests[i] = e.digest
	}
	claimed, err := tx.EventIDsClaim(ctx, now, digests)
	if err != nil {
		return nil, err
	}
	unused := make(map[pgtype.UUID]bool, len(claimed))
	for _, digest := range claimed {
		unused[digest] = true
	}
	fresh := make([]*event, 0, len(claimed))
	for _, e := range events {
		if unused[e.digest] {
			fresh, unused[e.digest] = append(fresh, e), false
		}
	}
	return fresh, nil
}

// claimOrders drops the lines of orders that a file reported first.
func claimOrders(ctx context.Context, tx postgres.Tx, events []*event) ([]*event, error) {
	var orderIDs []string
	for _, e := range events {
		if e.typ == Order && e.orderID != "" {
			orderIDs = append(orderIDs, e.orderID)
		}
	}
	if len(orderIDs) == 0 {
		return events, nil
	}
	if err := tx.OrdersClaim(ctx, false, orderIDs); err != nil {
		return nil, err
	}
	imported, err := tx.OrdersOwnedByFiles(ctx, orderIDs)
	if err != nil {
		return nil, err
	}
	slices.Sort(imported)
	return slices.DeleteFunc(events, func(e *event) bool {
		_, found := slices.BinarySearch(imported, e.orderID)
		return found && e.typ == Order
	}), nil
}

func addToLedger(ctx context.Context, tx postgres.Tx, events []*event) error {
	var p dbgen.LedgerInsertParams
	for _, e := range events {
		if e.typ != Order && e.typ != Cancel {
			continue
		}
		p.Digests, p.Types, p.ProductIds = append(p.Digests, e.digest), append(p.Types, string(e.typ)), append(p.ProductIds, e.productID)
		p.OccurredAt, p.Days = append(p.OccurredAt, e.occurredAt), append(p.Days, e.day)
		p.OrderedAt, p.OrderedDays = append(p.OrderedAt, e.orderedAt), append(p.OrderedDays, e.orderedDay)
		p.Quantities, p.Amounts = append(p.Quantities, e.quantity), append(p.Amounts, e.amount)
		p.MemberIds, p.OrderIds = append(p.MemberIds, e.memberID), append(p.OrderIds, e.orderID)
	}
	if len(p.Digests) == 0 {
		return nil
	}
	return tx.LedgerInsert(ctx, p)
}

func addToMetrics(ctx context.Context, tx postgres.Tx, events []*event) error {
	ids := make([]string, len(events))
	for i, e := range events {
		ids[i] = e.productID
	}
	keys, err := catalog.Keys(ctx, tx, ids)
	if err != nil {
		return err
	}
	var p dbgen.MetricsAddParams
	for _, e := range events {
		p.ProductKeys, p.Types = append(p.ProductKeys, keys[e.productID]), append(p.Types, string(e.typ))
		p.Days, p.OrderedDays = append(p.Days, e.day), append(p.OrderedDays, e.orderedDay)
		p.Quantities, p.Amounts = append(p.Quantities, e.quantity), append(p.Amounts, e.amount)
	}
	return tx.MetricsAdd(ctx, p)
}
