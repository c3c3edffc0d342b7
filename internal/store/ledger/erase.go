package ledger

import "context"

// Erase takes a member's ID off every report that has it, and returns the number of entries that had it.
// The caller must hold the lock of the shop's imports.
func (w *Writer) Erase(ctx context.Context, member string) (entries int64, err error) {
	ids, err := w.tx.BooksOfMember(ctx, member)
	if err != nil {
		return 0, err
	}
	books, err := open(ctx, w, setOf(ids))
	if err != nil {
		return 0, err
	}
	for _, b := range books {
		for _, e := range w.change(b, func(b *Book) { b.erase(member) }) {
			if e.Member == member {
				entries++
			}
		}
	}
	return entries, w.tx.ImportTasksErase(ctx, UUID(memberDigest(member)))
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
