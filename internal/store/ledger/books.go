package ledger

import (
	"bytes"
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Read returns the book of an order ID, which has no reports if nothing is known of it.
func Read(ctx context.Context, q *dbgen.Queries, orderID string) (*Book, error) {
	books, err := readBooks(ctx, q, []string{orderID})
	if err != nil {
		return nil, err
	}
	return books[orderID].Book, nil
}

// heldBook is a book in a transaction, with what is stored of it.
type heldBook struct {
	*Book
	// exists is set if it has a row, even an empty one that was made to lock it.
	exists        bool
	storedReports []byte
	storedEntries []Entry
	storedMembers []string
	storedErased  bool
	storedShelves []string
	// current is what counts by the reports as they are now.
	current []Entry
	// folded is set once current comes of a fold, and not of the stored entries.
	folded bool
}

// readBooks reads the reports of books, and takes no lock. A book that does not exist is empty.
func readBooks(ctx context.Context, q *dbgen.Queries, ids []string) (map[string]*heldBook, error) {
	books := make(map[string]*heldBook, len(ids))
	for _, id := range ids {
		books[id] = &heldBook{Book: &Book{ID: id}}
	}
	return books, readReports(ctx, q, books, ids)
}

func readReports(ctx context.Context, q *dbgen.Queries, books map[string]*heldBook, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	rows, err := q.BooksRead(ctx, ids)
	if err != nil {
		return err
	}
	for _, row := range rows {
		book, err := unpackBook(row.ID, row.Reports)
		if err != nil {
			return err
		}
		books[row.ID] = &heldBook{
			Book: book, exists: true, storedReports: row.Reports,
			storedMembers: book.members(), storedShelves: book.shelves(), storedErased: len(book.Erased) > 0,
		}
	}
	return nil
}

// readEntries reads what is stored as counting. Each ID must be given once.
func readEntries(ctx context.Context, q *dbgen.Queries, books map[string]*heldBook, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	rows, err := q.BooksEntries(ctx, ids)
	for i := range rows {
		row := &rows[i]
		b := books[row.BookID]
		b.storedEntries = append(b.storedEntries, Entry{
			Type: Type(row.Type), Product: row.ProductID, Member: row.MemberID, Market: row.Market, Guest: shop.Guest(row.Guest),
			At: InstantOf(row.OccurredAt), Day: row.Day, OrderedAt: InstantOf(row.OrderedAt), OrderedDay: row.OrderedDay,
			Quantity: row.Quantity, Amount: row.Amount, Origin: Origin(row.Origin), Import: row.ImportID, Nth: row.Nth,
			bought: purchase{row.BoughtBy, InstantOf(row.BoughtAt), row.BoughtDay, row.BoughtIn},
		})
		b.current = b.storedEntries
	}
	return err
}

// lockBooks locks books until the transaction ends, and reads them. The IDs must be sorted, each once.
//
// An order's book is created if need be, to have a row to lock. A loose one need not be: the lock of its
// event ID, or else that of the shop's imports, keeps others from creating it.
func lockBooks(ctx context.Context, tx postgres.Tx, ids []string) (map[string]*heldBook, error) {
	books := make(map[string]*heldBook, len(ids))
	var orders, loose, stored []string
	for _, id := range ids {
		books[id] = &heldBook{Book: &Book{ID: id}}
		if isLoose(id) {
			loose = append(loose, id)
		} else {
			orders = append(orders, id)
		}
	}
	if len(loose) > 0 {
		var err error
		stored, err = tx.BooksLock(ctx, loose)
		if err != nil {
			return nil, err
		}
	}
	if len(orders) > 0 {
		created, err := tx.BooksOpen(ctx, orders)
		if err != nil {
			return nil, err
		}
		for _, id := range created {
			books[id].exists = true
		}
		stored = append(stored, slices.DeleteFunc(orders, func(id string) bool { return books[id].exists })...)
	}
	if err := readReports(ctx, tx.Queries, books, stored); err != nil {
		return nil, err
	}
	return books, readEntries(ctx, tx.Queries, books, stored)
}

func (b *heldBook) entriesChanged() bool {
	return !slices.EqualFunc(b.storedEntries, b.current, func(stored, current Entry) bool { return stored == current.stored() })
}

// saveBooks writes what has changed in the books.
func saveBooks(ctx context.Context, tx postgres.Tx, books []*heldBook) error {
	var whole bookRows
	var reported dbgen.BooksWriteParams
	var emptied []string
	for _, b := range books {
		packed := b.pack()
		switch {
		case len(packed) == 0:
			if b.exists {
				emptied = append(emptied, b.ID)
			}
		case b.entriesChanged():
			whole.books = append(whole.books, b)
			whole.reports = append(whole.reports, packed)
		case !bytes.Equal(packed, b.storedReports):
			reported.Ids = append(reported.Ids, b.ID)
			reported.Reports = append(reported.Reports, packed)
		}
	}
	if len(emptied) > 0 {
		if err := tx.BooksDelete(ctx, emptied); err != nil {
			return err
		}
	}
	if len(reported.Ids) > 0 {
		if err := tx.BooksWriteReports(ctx, reported.Ids, reported.Reports); err != nil {
			return err
		}
	}
	if len(whole.books) > 0 {
		if err := tx.BooksWrite(ctx, whole.params()); err != nil {
			return err
		}
	}
	if err := saveShelfSales(ctx, tx, books); err != nil {
		return err
	}
	return saveMembers(ctx, tx, books)
}

// bookRows holds books that are written with their entries, and their packed reports.
type bookRows struct {
	books   []*heldBook
	reports [][]byte
}

func (rows bookRows) params() dbgen.BooksWriteParams {
	p := dbgen.BooksWriteParams{Reports: rows.reports}
	var entries []*Entry
	for number, b := range rows.books {
		p.Numbers = append(p.Numbers, int32(number))
		p.Ids = append(p.Ids, b.ID)
		for i := range b.current {
			p.EntryBooks = append(p.EntryBooks, int32(number))
			entries = append(entries, &b.current[i])
		}
	}
	p.Types = column(entries, func(e *Entry) string { return string(e.Type) })
	p.Origins = column(entries, func(e *Entry) string { return string(e.Origin) })
	p.ImportIds = column(entries, func(e *Entry) int64 { return e.Import })
	p.Nths = column(entries, func(e *Entry) int32 { return e.Nth })
	p.ProductIds = column(entries, func(e *Entry) string { return e.Product })
	p.MemberIds = column(entries, func(e *Entry) string { return e.Member })
	p.Guests = column(entries, func(e *Entry) int64 { return int64(e.Guest) })
	p.Markets = column(entries, func(e *Entry) string { return e.Market })
	p.Quantities = column(entries, func(e *Entry) int64 { return e.Quantity })
	p.Amounts = column(entries, func(e *Entry) int64 { return e.Amount })
	p.OccurredAt = column(entries, func(e *Entry) int64 { return int64(e.At) })
	p.Days = column(entries, func(e *Entry) int32 { return int32(e.Day) })
	p.OrderedAt = column(entries, func(e *Entry) int64 { return int64(e.OrderedAt) })
	p.OrderedDays = column(entries, func(e *Entry) int32 { return int32(e.OrderedDay) })
	p.BoughtAt = column(entries, func(e *Entry) int64 { return int64(e.bought.at) })
	p.BoughtDays = column(entries, func(e *Entry) int32 { return int32(e.bought.day) })
	p.BoughtBy = column(entries, func(e *Entry) string { return e.bought.member })
	p.BoughtIn = column(entries, func(e *Entry) string { return e.bought.market })
	return p
}

func column[Item, Value any](items []Item, value func(Item) Value) []Value {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}

// saveMembers keeps the index from members to their books.
func saveMembers(ctx context.Context, tx postgres.Tx, books []*heldBook) error {
	type pairs struct{ members, books []string }
	var added, gone pairs
	lacking := func(into *pairs, bookID string, members, others []string) {
		for _, member := range members {
			if _, found := slices.BinarySearch(others, member); !found {
				into.members = append(into.members, member)
				into.books = append(into.books, bookID)
			}
		}
	}
	for _, b := range books {
		members := b.members()
		lacking(&added, b.ID, members, b.storedMembers)
		lacking(&gone, b.ID, b.storedMembers, members)
	}
	if len(gone.members) > 0 {
		if err := tx.BookMembersDelete(ctx, gone.members, gone.books); err != nil {
			return err
		}
	}
	if len(added.members) == 0 {
		return nil
	}
	return tx.BookMembersAdd(ctx, added.members, added.books)
}
