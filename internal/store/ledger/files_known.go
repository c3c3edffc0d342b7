package ledger

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// claimRows marks the rows whose event ID is taken, by a live event, an earlier import or an earlier row.
func (w *Writer) claimRows(ctx context.Context, rows []*Row, now time.Time) error {
	var digests []pgtype.UUID
	var parts []*Row
	for _, r := range rows {
		if r.Identified && r.Part == Main {
			digests = append(digests, UUID(r.Digest))
		} else if r.Identified {
			parts = append(parts, r)
		}
	}
	unused, err := w.claim(ctx, digests, now)
	if err != nil {
		return err
	}
	for _, r := range rows {
		if r.Identified && r.Part == Main {
			r.taken, unused[r.Digest] = !unused[r.Digest], false
		}
	}
	// A row's other parts go by its ID too. If the ID comes again with another order, that order's
	// book cannot know them.
	held, err := w.held(ctx, column(parts, func(r **Row) Entry { return (*r).Entry }))
	orders := map[Digest]string{}
	for _, r := range parts {
		order, met := orders[r.Digest]
		if r.taken = held[r.Key] || met && order != r.Order; !met {
			orders[r.Digest] = r.Order
		}
	}
	return err
}

// recognise marks the rows that the ledger has by their former digest.
func (w *Writer) recognise(ctx context.Context, rows []*Row) error {
	var renamed []*Row
	var former []Entry
	for _, r := range rows {
		if r.Former == (Digest{}) {
			continue
		}
		key := Key{r.Former, 1}
		if r.Identified {
			key.Repeat = 0
		}
		renamed, former = append(renamed, r), append(former, Entry{Key: key})
	}
	held, err := w.held(ctx, former)
	for i, r := range renamed {
		if held[former[i].Key] {
			r.Digest, r.taken = r.Former, true
		}
	}
	return err
}

// unseen returns the entries of those rows that the ledger lacks, each once.
func (w *Writer) unseen(ctx context.Context, rows []*Row, out *Outcome) ([]Entry, error) {
	entries := column(rows, func(r **Row) Entry { return (*r).Entry })
	held, err := w.held(ctx, entries)
	if err != nil {
		return nil, err
	}
	entries = entries[:0]
	for _, r := range rows {
		if r.taken || held[r.Key] {
			out.duplicate(r)
			continue
		}
		entries, held[r.Key] = append(entries, r.Entry), true
		out.Added++
	}
	return entries, nil
}

// held returns those of the entries' keys that are in the ledger.
func (w *Writer) held(ctx context.Context, entries []Entry) (map[Key]bool, error) {
	held := make(map[Key]bool, len(entries))
	if len(entries) == 0 {
		return held, nil
	}
	digests, repeats := keyColumns(entries)
	rows, err := w.tx.LedgerHolds(ctx, digests, repeats)
	for _, row := range rows {
		held[Key{row.Digest.Bytes, row.Repeat}] = true
	}
	return held, err
}
