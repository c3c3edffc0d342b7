package ledger

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// Undone counts what Undo did. It is stored as JSON, so its fields keep their names.
type Undone struct {
	// Removed counts the entries that no longer count, and Restored those that count again.
	Removed, Restored int64
	// Overlapping holds the other imports that have some of the same rows, which so still count.
	Overlapping []int64
}

// Undo deletes an import's reports from as many books as one of its transactions wrote, and reports
// whether more are left. The caller must hold the lock of the shop's imports.
func (w *Writer) Undo(ctx context.Context, importID int64, u *Undone) (more bool, err error) {
	step, err := w.tx.ImportBooksTake(ctx, importID)
	if postgres.NoRows(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	// Event IDs are locked before books. Only imports change files' reports, so those can be read first.
	unlocked, err := readBooks(ctx, w.tx.Queries, step.BookIds)
	if err != nil {
		return false, err
	}
	if err := w.freeEventIDs(ctx, unlocked, importID); err != nil {
		return false, err
	}
	books, err := open(ctx, w, unlocked)
	for _, b := range books {
		own := b.figuresOf(importID)
		before := w.change(b, func(b *Book) { b.undo(importID) })
		for _, n := range gains(before, b.current) {
			u.Removed += max(-n, 0)
			u.Restored += max(n, 0)
		}
		for i := range b.current {
			if e := &b.current[i]; e.Import != 0 && own[e.figure()] && !slices.Contains(u.Overlapping, e.Import) {
				u.Overlapping = append(u.Overlapping, e.Import)
			}
		}
	}
	slices.Sort(u.Overlapping)
	return step.More, err
}

// figuresOf returns those of the lines that an import has brought.
func (b *Book) figuresOf(importID int64) map[figure]bool {
	figures := map[figure]bool{}
	for _, r := range b.Reports {
		if slices.ContainsFunc(r.Filings, func(f Filing) bool { return f.Import == importID }) {
			for i := range r.Lines {
				l := &r.Lines[i]
				figures[figure{l.Type, l.Product, l.At, l.goods()}] = true
			}
		}
	}
	return figures
}

// freeEventIDs forgets the event IDs that no file has but the import's. It undoes the import in the books that it is given.
func (w *Writer) freeEventIDs(ctx context.Context, books map[string]*heldBook, importID int64) error {
	freed := map[Digest]bool{}
	for _, b := range books {
		b.eachFiledID(func(id Digest) { freed[id] = true })
		b.undo(importID)
		b.eachFiledID(func(id Digest) { delete(freed, id) })
	}
	if len(freed) == 0 {
		return nil
	}
	sorted := slices.SortedFunc(maps.Keys(freed), func(a, b Digest) int { return bytes.Compare(a[:], b[:]) })
	return w.tx.EventIDsFree(ctx, column(sorted, UUID))
}

func (b *Book) eachFiledID(visit func(Digest)) {
	for _, r := range b.Reports {
		for i := range r.Lines {
			if l := &r.Lines[i]; r.Origin == FromFile && l.Identified && l.Part != Failed {
				visit(l.Digest)
			}
		}
	}
}
