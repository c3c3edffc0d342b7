package bulk

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// One transaction stores about usualStepSize rows, of which a change to a product counts as productSize.
// That bounds how long a live event can wait for a lock of an import's.
const (
	usualStepSize = 20_000
	productSize   = 10
)

// step is what one transaction stores: some small files, or a part of a large one.
type step struct {
	files    []*ledger.File
	patches  []catalog.Patch
	mentions []*catalog.Mention
}

func (s *step) add(more step) {
	s.files, s.patches, s.mentions = append(s.files, more.files...), append(s.patches, more.patches...), append(s.mentions, more.mentions...)
}

func (s *step) size() int {
	size := productSize * (len(s.patches) + len(s.mentions))
	for _, f := range s.files {
		size += len(f.Rows)
	}
	return size
}

// Changes is what steps changed. It is stored as JSON, so its fields keep their names.
type Changes struct {
	ledger.Outcome
	// Changed counts the products whose details changed.
	Changed int
	// Moved counts the categories that existed, and got another parent.
	Moved int
	// Overtaken counts the catalog's rows that passed their check, and were refused when their turn came.
	Overtaken int64
	// KeptHidden counts the products that a catalog shows, and a connected store does not.
	KeptHidden int64
}

// any reports whether there is something to undo.
func (o *Changes) any() bool { return o.Kept+o.Added+o.Edited+int64(o.Changed+o.Moved) > 0 }

// store makes the step's changes, and adds them to the outcome.
func (s *step) store(ctx context.Context, tx postgres.Tx, sh *shop.Shop, importID int64, now time.Time, out *Changes) error {
	for _, f := range s.files {
		f.Filing.Import = importID
	}
	return ledger.Write(ctx, tx, sh, now, func(w *ledger.Writer) error {
		stored, err := w.Import(ctx, s.files)
		if err != nil {
			return err
		}
		out.Add(stored)
		if len(s.patches) > 0 {
			if err := applyCatalog(ctx, tx, importID, s.patches, out); err != nil {
				return err
			}
		}
		if len(s.mentions) == 0 {
			return nil
		}
		filled, err := fillBlanks(ctx, tx, importID, merged(s.mentions), out)
		out.Changed += filled
		return err
	})
}
