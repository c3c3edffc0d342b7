package ledger

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// books holds the orders that a transaction works on, by ID.
type books map[string]*Book

// sorted returns the books in order of ID, so that what is written does not depend on chance.
func (bs books) sorted() []*Book {
	list := make([]*Book, 0, len(bs))
	for _, id := range slices.Sorted(maps.Keys(bs)) {
		list = append(list, bs[id])
	}
	return list
}

// Read returns what is known of an order, or nil if nothing is. The transaction should be a snapshot.
func Read(ctx context.Context, tx postgres.Tx, orderID string) (*Book, error) {
	bs, err := readBooks(ctx, tx, []string{orderID})
	if err != nil {
		return nil, err
	}
	if err := bs.readEntries(ctx, tx, []string{orderID}); err != nil {
		return nil, err
	}
	if b := bs[orderID]; b.State != nil || len(b.Entries) > 0 {
		return b, nil
	}
	return nil, nil
}

// lockBooks locks the orders until the transaction ends, and reads all but their entries. Each order
// whose value is true, and that has no owner yet, becomes the files' if imported is set, and else the live events'.
func lockBooks(ctx context.Context, tx postgres.Tx, claims map[string]bool, imported bool) (books, error) {
	if len(claims) == 0 {
		return nil, nil
	}
	p := dbgen.OrdersLockParams{Imported: imported}
	for id, claimed := range claims {
		p.OrderIds, p.Claimed = append(p.OrderIds, id), append(p.Claimed, claimed)
	}
	if err := tx.OrdersLock(ctx, p); err != nil {
		return nil, err
	}
	return readBooks(ctx, tx, p.OrderIds)
}

// openBooks is lockBooks, and reads the entries too.
func openBooks(ctx context.Context, tx postgres.Tx, claims map[string]bool, imported bool) (books, error) {
	bs, err := lockBooks(ctx, tx, claims, imported)
	if err != nil {
		return nil, err
	}
	return bs, bs.readEntries(ctx, tx, slices.Collect(maps.Keys(claims)))
}

func readBooks(ctx context.Context, tx postgres.Tx, ids []string) (books, error) {
	rows, err := tx.OrdersRead(ctx, ids)
	if err != nil {
		return nil, err
	}
	bs := make(books, len(rows))
	for _, row := range rows {
		b := &Book{ID: row.OrderID, imported: row.Imported, hasCancellations: row.HasCancellations}
		if bs[b.ID] = b; row.Notes == nil {
			continue
		}
		if err := json.Unmarshal(row.Notes, &b.Notes); err != nil {
			return nil, err
		}
	}
	return bs, nil
}

// readEntries reads the entries of some of the books. Each ID must be given once.
func (bs books) readEntries(ctx context.Context, tx postgres.Tx, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	rows, err := tx.LedgerOfOrders(ctx, ids)
	for _, row := range rows {
		b := bs[*row.OrderID]
		b.stored = append(b.stored, entryOf(row))
	}
	for _, id := range ids {
		bs[id].Entries = slices.Clone(bs[id].stored)
	}
	return err
}

// readParents prepares books for the rules on cancellations. It is given the products that are
// about to be cancelled, by order.
func (bs books) readParents(ctx context.Context, tx postgres.Tx, cancelled map[string][]string) error {
	products, parents := map[string]bool{}, map[string]string{}
	for id, incoming := range cancelled {
		b := bs[id]
		b.parents = parents
		for _, product := range incoming {
			products[product] = true
		}
		for i := range b.Entries {
			products[b.Entries[i].Product] = true
		}
		for i := range b.Aside {
			products[b.Aside[i].Product] = true
		}
	}
	if len(products) == 0 {
		return nil
	}
	rows, err := tx.ProductParents(ctx, slices.Collect(maps.Keys(products)))
	for _, row := range rows {
		parents[row.ID] = row.ParentID
	}
	return err
}

func entryOf(row dbgen.Ledger) Entry {
	return Entry{
		Key: Key{row.Digest.Bytes, row.Repeat}, Type: Type(row.Type), Product: row.ProductID,
		Member: orZero(row.MemberID), Order: orZero(row.OrderID), Market: orZero(row.Market),
		At: InstantOf(row.OccurredAt), Day: row.Day, OrderedAt: InstantOf(orZero(row.OrderedAt)), OrderedDay: orZero(row.OrderedDay),
		Quantity: row.Quantity, Amount: row.Amount, Import: orZero(row.ImportID), ByStatus: row.ByStatus,
		purchase: purchase{orZero(row.Buyer), orZero(row.BuyerDay), InstantOf(orZero(row.BoughtAt)), orZero(row.BoughtIn)},
	}
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// UUID returns a digest as PostgreSQL holds it.
func UUID(d Digest) pgtype.UUID { return pgtype.UUID{Bytes: d, Valid: true} }
