package ledger

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// Import stores files for an import, one after the other, and changes their rows as it goes. The
// files may replace lines of the imports in sameSource. The caller must hold the lock of the shop's
// imports, which is what guards the rows that have neither an order nor an event ID.
func (w *Writer) Import(ctx context.Context, importID int64, sameSource []int64, files []*File, now time.Time) (out Outcome, err error) {
	w.now = now
	var rows []*Row
	for _, f := range files {
		for i := range f.Rows {
			r := &f.Rows[i]
			r.Repeat, r.taken, r.Import, r.ByStatus = 0, false, importID, r.Part == Reversal || r.Part == Withdrawal
			rows = append(rows, r)
		}
	}
	if err := w.claimRows(ctx, rows, now); err != nil {
		return out, err
	}
	if err := w.recognise(ctx, rows); err != nil {
		return out, err
	}
	bs, err := w.openRows(ctx, rows)
	if err != nil {
		return out, err
	}
	f := filing{Outcome: &out, importID: importID, sameSource: map[int64]bool{importID: true}}
	for _, id := range sameSource {
		f.sameSource[id] = true
	}
	if f.unsold, err = w.readUnsold(ctx, rows); err != nil {
		return out, err
	}

	var loose []*Row
	for _, f.File = range files {
		f.repeats = make(map[Digest]int32, len(f.Rows))
		byOrder := map[*Book][]*Row{}
		for i := range f.Rows {
			r := &f.Rows[i]
			if erasedMeanwhile(f.Erased, r.Member) {
				if r.InOrder() {
					bs[r.Order].noteErased(r.Member)
				}
				r.Member = ""
			}
			if r.InOrder() {
				byOrder[bs[r.Order]] = append(byOrder[bs[r.Order]], r)
			} else if r.Part != Unsold {
				f.number(r)
				loose = append(loose, r)
			}
		}
		for b, rows := range byOrder {
			b.file(&f, rows)
		}
	}
	added, err := w.unseen(ctx, loose, &out)
	if err != nil {
		return out, err
	}
	unplaced, placed, err := w.fillLooseMarkets(ctx, loose, &out)
	if err != nil {
		return out, err
	}
	if err := w.noteUnsold(ctx, f.unsold); err != nil {
		return out, err
	}
	return out, w.save(ctx, bs, unplaced, append(added, placed...))
}

// openRows locks and reads the rows' orders.
func (w *Writer) openRows(ctx context.Context, rows []*Row) (books, error) {
	claims, cancelled := map[string]bool{}, map[string][]string{}
	for _, r := range rows {
		if r.InOrder() {
			if claims[r.Order] = claims[r.Order] || r.Type == Order && r.Part != Unsold && !r.taken; r.Type == Cancel {
				cancelled[r.Order] = nil
			}
		}
	}
	for _, r := range rows {
		if products, ok := cancelled[r.Order]; ok {
			cancelled[r.Order] = append(products, r.Product)
		}
	}
	bs, err := openBooks(ctx, w.tx, claims, true)
	if err != nil {
		return nil, err
	}
	return bs, bs.readParents(ctx, w.tx, cancelled)
}

func (w *Writer) readUnsold(ctx context.Context, rows []*Row) (map[Digest]bool, error) {
	var digests []pgtype.UUID
	for _, r := range rows {
		if r.Part == Withdrawal {
			digests = append(digests, UUID(r.Withdraws))
		}
	}
	if digests == nil {
		return nil, nil
	}
	unsold, err := w.tx.UnsoldLines(ctx, digests)
	return setOf(unsold), err
}

func (w *Writer) noteUnsold(ctx context.Context, lines map[Digest]bool) error {
	var digests []pgtype.UUID
	for digest, unsold := range lines {
		if unsold {
			digests = append(digests, UUID(digest))
		}
	}
	if digests == nil {
		return nil
	}
	return w.tx.UnsoldLinesAdd(ctx, digests)
}
