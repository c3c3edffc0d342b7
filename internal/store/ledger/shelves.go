package ledger

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Orders whose lines carry no shelf cost no statement here.

// shelves returns the handles that the book's lines carry, each once.
func (b *Book) shelves() (handles []string) {
	for _, r := range b.Reports {
		for i := range r.Lines {
			if handle := r.Lines[i].Shelf; handle != "" && !slices.Contains(handles, handle) {
				handles = append(handles, handle)
			}
		}
	}
	return handles
}

// readShelves reads the shop's handles, if any of the items carries one.
func readShelves[T any](ctx context.Context, w *Writer, items []T, carries func(T) bool) error {
	if !slices.ContainsFunc(items, carries) {
		return nil
	}
	var err error
	w.shelves, err = w.tx.ShelfHandles(ctx)
	return err
}

// dropUnknownShelf clears a new line's handle unless the shop has that shelf, since shoppers can write
// handles, and reports whether it did. One that the book already has stays though its shelf was deleted, so
// that sending an order again still changes nothing.
func (w *Writer) dropUnknownShelf(b *heldBook, handle *string) bool {
	if *handle == "" || slices.Contains(w.shelves, *handle) || slices.Contains(b.storedShelves, *handle) {
		return false
	}
	*handle = ""
	return true
}

func (s OrderState) carriesShelf() bool {
	return slices.ContainsFunc(s.Lines, func(l Line) bool { return l.Shelf != "" })
}

func (e *Event) carriesShelf() bool { return e.Shelf != "" }

func (f *File) carriesShelf() bool {
	for i := range f.Rows {
		if f.Rows[i].carriesShelf() {
			return true
		}
	}
	return false
}

// saveShelfSales writes anew the shelves' sales of the books that were folded.
func saveShelfSales(ctx context.Context, tx postgres.Tx, books []*heldBook) error {
	var stale []string
	var p dbgen.ShelfSalesAddParams
	for _, b := range books {
		if !b.folded {
			continue
		}
		if len(b.storedShelves) > 0 {
			stale = append(stale, b.ID)
		}
		if len(b.shelves()) == 0 {
			continue
		}
		for line, sale := range shelfSales(b.current) {
			p.BookIds = append(p.BookIds, b.ID)
			p.Lines = append(p.Lines, int32(line))
			p.Handles = append(p.Handles, sale.handle)
			p.Days = append(p.Days, sale.day)
			p.ProductIds = append(p.ProductIds, sale.product)
			p.Units = append(p.Units, sale.quantity)
			p.Revenue = append(p.Revenue, sale.amount)
		}
	}
	if len(stale) > 0 {
		if err := tx.ShelfSalesDelete(ctx, stale); err != nil {
			return err
		}
	}
	if len(p.BookIds) == 0 {
		return nil
	}
	return tx.ShelfSalesAdd(ctx, p)
}
