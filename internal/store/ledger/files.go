package ledger

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// File is a file's rows, or those of them that one transaction stores. All the rows of a Group must come together.
type File struct {
	Rows   []Row
	Source string
	Filing Filing
	// Partial is set if bad rows were left out, so that no order is known to be whole.
	Partial bool
	// Erased holds what Erase has told the file's task while its rows waited.
	Erased []pgtype.UUID
}

// byBook groups the file's rows.
func (f *File) byBook() map[string][]*Row {
	books := map[string][]*Row{}
	for i := range f.Rows {
		r := &f.Rows[i]
		id := r.bookID()
		books[id] = append(books[id], r)
	}
	return books
}

// report returns what the file says in some rows of one book. An event ID that they repeat is said once.
func (f *File) report(b *Book, rows []*Row) *Report {
	r := &Report{Origin: FromFile, Source: f.Source, Whole: !f.Partial, Filings: []Filing{f.Filing}, Lines: make([]Line, 0, len(rows))}
	identified := map[Digest]bool{}
	for _, row := range rows {
		r.Whole = r.Whole && row.Whole
		if row.Identified && identified[row.Digest] {
			continue
		} else if row.Identified {
			identified[row.Digest] = true
		}
		// A return at a negative price is no refund: both its parts count as they stand.
		if last := len(r.Lines) - 1; row.Part == Opposite && row.InOrder() && last >= 0 && r.Lines[last].isRefund() {
			r.Lines[last].Part = Opposite
		}
		r.Lines = append(r.Lines, row.line())
	}
	r.Filings[0].Age = b.ageAmongInherited(f.Filing, rows)
	return r
}

// Import stores files of one import, one after the other, and changes their rows as it goes. The
// caller must hold the lock of the shop's imports.
func (w *Writer) Import(ctx context.Context, files []*File) (out Outcome, err error) {
	if err := recognise(ctx, w.tx.Queries, files); err != nil {
		return out, err
	}
	if err := readShelves(ctx, w, files, (*File).carriesShelf); err != nil {
		return out, err
	}
	if err := w.claimFiled(ctx, files, &out); err != nil {
		return out, err
	}
	grouped := column(files, (*File).byBook)
	all := map[string][]*Row{}
	for _, byBook := range grouped {
		maps.Copy(all, byBook)
	}
	books, err := open(ctx, w, all)
	if err != nil || len(books) == 0 {
		return out, err
	}
	for i, f := range files {
		for id, rows := range grouped[i] {
			b := books[id]
			for _, row := range rows {
				if w.dropUnknownShelf(b, &row.Shelf) && row.Part == Main {
					out.UnknownShelves++
				}
			}
			before := w.change(b, func(b *Book) {
				f.eraseMeanwhile(b, rows)
				b.addFile(f.report(b, rows))
			})
			out.count(rows, before, b)
		}
	}
	for _, b := range books {
		if !isLoose(b.ID) && len(splitOrders(b.Reports)) > 1 {
			out.SharedIDs++
		}
	}
	return out, w.tx.ImportBooksAdd(ctx, w.importedBooks(files))
}

// importedBooks returns what an undo will need to know of the files.
func (w *Writer) importedBooks(files []*File) dbgen.ImportBooksAddParams {
	p := dbgen.ImportBooksAddParams{ImportID: files[0].Filing.Import, BookIds: column(w.books, func(b *heldBook) string { return b.ID })}
	products := map[string]bool{}
	var newest Instant
	for _, f := range files {
		for i := range f.Rows {
			products[f.Rows[i].Product] = true
			if f.Rows[i].InOrder() {
				newest = max(newest, f.Filing.Age)
			}
		}
	}
	p.ProductIds = slices.Collect(maps.Keys(products))
	if newest != 0 {
		p.Newest = new(newest.Time())
	}
	return p
}

// eraseMeanwhile erases from a book those of the rows' members who were erased while the rows waited.
func (f *File) eraseMeanwhile(b *Book, rows []*Row) {
	for i := 0; len(f.Erased) > 0 && i < len(rows); i++ {
		if member := rows[i].Member; member != "" && slices.Contains(f.Erased, UUID(memberDigest(member))) {
			b.erase(member)
		}
	}
}

// claimFiled claims the rows' event IDs. It drops the rows whose ID can never be theirs: one that
// is of another order, or that a live event with no order has had.
func (w *Writer) claimFiled(ctx context.Context, files []*File, out *Outcome) error {
	var digests []pgtype.UUID
	var orders []string
	listed := map[Digest]bool{}
	for _, f := range files {
		for i := range f.Rows {
			if r := &f.Rows[i]; r.Identified && r.Part == Main && !listed[r.Digest] {
				listed[r.Digest] = true
				digests = append(digests, UUID(r.Digest))
				orders = append(orders, r.orderID())
			}
		}
	}
	if len(digests) == 0 {
		return nil
	}
	if err := w.tx.EventIDsClaimFiled(ctx, digests, orders); err != nil {
		return err
	}
	rows, err := w.tx.EventIDsRead(ctx, digests)
	if err != nil {
		return err
	}
	// The order of each ID that files can have.
	orderOf := make(map[Digest]string, len(rows))
	for _, row := range rows {
		if row.OrderID != "" || !row.Live {
			orderOf[row.Digest.Bytes] = row.OrderID
		}
	}
	for _, f := range files {
		var own []Row
		dropped := false
		for _, r := range f.Rows {
			if r.Part == Main {
				order, free := orderOf[r.Digest]
				dropped = r.Identified && (!free || order != r.orderID())
			}
			// In an order, a row's further parts follow it, and go with it.
			if !dropped || r.Part >= Failed || r.Part != Main && !r.InOrder() {
				own = append(own, r)
			} else if r.Part == Main {
				out.Duplicates++
			}
		}
		f.Rows = own
	}
	return nil
}
