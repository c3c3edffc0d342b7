package ledger

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"
)

// Erase takes a member's ID off their entries and orders, and returns the number of entries. Their
// keys stay, so that they are never counted again. The caller must hold the lock of the shop's imports.
func (w *Writer) Erase(ctx context.Context, member string) (entries int64, err error) {
	rows, err := w.tx.LedgerOfMember(ctx, member)
	if err != nil {
		return 0, err
	}
	noted, err := w.tx.OrdersOfMember(ctx, member)
	if err != nil {
		return 0, err
	}
	claims := map[string]bool{}
	for _, id := range noted {
		claims[id] = false
	}
	var named, unnamed []Entry
	for _, row := range rows {
		if e := entryOf(row); e.InOrder() {
			claims[e.Order] = false
		} else {
			named = append(named, e)
			e.Member = ""
			unnamed = append(unnamed, e)
		}
	}
	bs, err := openBooks(ctx, w.tx, claims, false)
	if err != nil {
		return 0, err
	}
	for _, b := range bs {
		entries += b.erase(member)
	}
	if err := w.tx.ImportTasksErase(ctx, UUID(memberDigest(member))); err != nil {
		return 0, err
	}
	return entries + int64(len(named)), w.save(ctx, bs, named, unnamed)
}

func memberDigest(member string) Digest { return Hash([]string{"member", member}) }

// erasedMeanwhile reports whether the member is among those who were erased while a file's rows waited.
func erasedMeanwhile(erased []pgtype.UUID, member string) bool {
	return len(erased) > 0 && member != "" && slices.Contains(erased, UUID(memberDigest(member)))
}
