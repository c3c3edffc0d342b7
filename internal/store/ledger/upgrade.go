package ledger

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Releases up to v0.2.0 stored a row for each entry that counted, and no reports. The files upgrade*.go
// are all that knows of this. The tables that they read are gone afterwards, so sqlc has no part in it.

// UpgradeBatch is about how many of the former rows one transaction moves.
const UpgradeBatch = 20_000

// upgradeLock is the advisory lock under which one process at a time takes a step: "shelfbks".
const upgradeLock = 0x7368656c66626b73

// Upgrade moves what earlier releases stored into books. Each step commits, so the next start goes on
// from where a kill left it. Once it is done it costs one statement. It calls stepped before each step.
func Upgrade(ctx context.Context, db *postgres.DB, now time.Time, batch int, stepped func(*shop.Shop)) error {
	if due, err := upgradeDue(ctx, db.Pool()); err != nil || !due {
		return err
	}
	rows, err := db.Global().ShopList(ctx)
	if err != nil {
		return err
	}
	// whileDue runs a step, unless another process has finished the upgrade.
	whileDue := func(step func(postgres.Tx) error) func(postgres.Tx) error {
		return func(tx postgres.Tx) error {
			if _, err := tx.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", upgradeLock); err != nil {
				return err
			}
			if due, err := upgradeDue(ctx, tx.Tx); err != nil || !due {
				return err
			}
			return step(tx)
		}
	}
	for _, row := range rows {
		sh, err := shop.FromRow(row)
		if err != nil {
			return err
		}
		u := &upgrade{shop: sh, now: now, batch: batch}
		for _, step := range []func(context.Context, postgres.Tx) (bool, error){u.readImports, u.moveOrders, u.moveLoose} {
			for more := true; more; {
				stepped(sh)
				more = false
				err := db.InShop(ctx, sh.ID, whileDue(func(tx postgres.Tx) (err error) {
					more, err = step(ctx, tx)
					return err
				}))
				if err != nil {
					return fmt.Errorf("upgrade the orders of shop %s: %w", sh.Slug, err)
				}
			}
		}
	}
	return db.AsOwner(ctx, 0, whileDue(func(tx postgres.Tx) error {
		_, err := tx.Exec(ctx, "DROP TABLE former_ledger, former_orders, former_unsold_lines")
		return err
	}))
}

func upgradeDue(ctx context.Context, conn dbgen.DBTX) (due bool, err error) {
	// A look at the catalog's table sees what another process has dropped, where a cached name may not.
	err = conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_class WHERE relname = 'former_ledger' AND pg_table_is_visible(oid))").Scan(&due)
	return due, err
}

// upgrade is the work on one shop.
type upgrade struct {
	shop    *shop.Shop
	now     time.Time
	batch   int
	imports map[int64]formerImport
	// The order IDs and the digests up to these are moved.
	lastOrder  string
	lastDigest Digest
}

// formerImport is what is known of an import's files.
type formerImport struct {
	source string
	// age is the start of the last day that it, or any import before it, has rows of. Later imports won then, and so still do.
	age Instant
}

func (u *upgrade) readImports(ctx context.Context, tx postgres.Tx) (more bool, err error) {
	rows, _ := tx.Query(ctx, `
		SELECT id, source, coalesce(max(last_day) OVER (ORDER BY id), '1990-01-01')::timestamp AT TIME ZONE $1
		FROM imports WHERE undone_at IS NULL`, u.shop.Zone.String())
	u.imports = map[int64]formerImport{}
	var id int64
	var source string
	var age time.Time
	_, err = pgx.ForEachRow(rows, []any{&id, &source, &age}, func() error {
		u.imports[id] = formerImport{source, InstantOf(age)}
		return nil
	})
	if err != nil {
		return false, err
	}
	// A large file that was being stored goes on as the newest file of its last day.
	for id, i := range u.imports {
		filing, err := json.Marshal(Filing{File: 1, Import: id, Age: i.age + day - 1})
		if err != nil {
			return false, err
		}
		_, err = tx.Exec(ctx, `
			UPDATE import_tasks SET progress = progress || jsonb_build_object('Filing', $1::jsonb, 'Partial', NOT (progress ->> 'Newest')::boolean)
			WHERE import_id = $2 AND progress ? 'Newest'`, filing, id)
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

const (
	formerOrderRows = `order_id IS NOT NULL AND type IN ('ORDER', 'CANCEL')`
	formerColumns   = `digest, repeat, type, product_id, coalesce(member_id, ''), coalesce(order_id, ''), coalesce(market, ''),
		occurred_at, day, coalesce(ordered_at, 'epoch'), coalesce(ordered_day, 'epoch'), quantity, amount, coalesce(import_id, 0), by_status,
		(SELECT true FROM former_unsold_lines n WHERE n.digest = l.digest) IS NOT NULL`
)

func (u *upgrade) moveOrders(ctx context.Context, tx postgres.Tx) (more bool, err error) {
	var last *string
	err = tx.QueryRow(ctx, `SELECT least(
		(SELECT order_id FROM former_ledger WHERE `+formerOrderRows+` AND order_id > $1 ORDER BY 1 OFFSET $2 LIMIT 1),
		(SELECT order_id FROM former_orders WHERE order_id > $1 ORDER BY 1 OFFSET $2 LIMIT 1))`,
		u.lastOrder, u.batch).Scan(&last)
	if err != nil {
		return false, err
	}
	const inBatch = `order_id > $1 AND ($2::text IS NULL OR order_id <= $2)`
	books, err := takeFormer(ctx, tx, formerOrderRows+` AND `+inBatch, u.lastOrder, last)
	if err != nil {
		return false, err
	}
	rows, _ := tx.Query(ctx, `DELETE FROM former_orders WHERE `+inBatch+` RETURNING order_id, notes`, u.lastOrder, last)
	var id string
	var notes []byte
	_, err = pgx.ForEachRow(rows, []any{&id, &notes}, func() error {
		if books[id] == nil {
			books[id] = &formerBook{}
		}
		return json.Unmarshal(notes, books[id])
	})
	if err != nil {
		return false, err
	}
	if last != nil {
		u.lastOrder = *last
	}
	return last != nil, u.store(ctx, tx, books)
}

// moveLoose moves the rows that are left once the orders are gone.
func (u *upgrade) moveLoose(ctx context.Context, tx postgres.Tx) (more bool, err error) {
	var last pgtype.UUID
	err = tx.QueryRow(ctx, `SELECT (SELECT digest FROM former_ledger WHERE digest >= $1 ORDER BY 1 OFFSET $2 LIMIT 1)`,
		UUID(u.lastDigest), u.batch).Scan(&last)
	if err != nil {
		return false, err
	}
	books, err := takeFormer(ctx, tx, `digest >= $1 AND ($2::uuid IS NULL OR digest <= $2)`, UUID(u.lastDigest), last)
	if err != nil {
		return false, err
	}
	u.lastDigest = last.Bytes
	return last.Valid, u.store(ctx, tx, books)
}

// takeFormer deletes rows of the former ledger, and returns them by book.
func takeFormer(ctx context.Context, tx postgres.Tx, where string, args ...any) (map[string]*formerBook, error) {
	rows, _ := tx.Query(ctx, `DELETE FROM former_ledger l WHERE `+where+` RETURNING `+formerColumns, args...)
	books := map[string]*formerBook{}
	var e formerEntry
	var at, orderedAt time.Time
	_, err := pgx.ForEachRow(rows, []any{
		&e.Digest, &e.Repeat, &e.Type, &e.Product, &e.Member, &e.Order, &e.Market,
		&at, &e.Day, &orderedAt, &e.OrderedDay, &e.Quantity, &e.Amount, &e.Import, &e.ByStatus, &e.failedFirst,
	}, func() error {
		e.At = InstantOf(at)
		e.OrderedAt = InstantOf(orderedAt)
		id := e.bookID()
		if books[id] == nil {
			books[id] = &formerBook{}
		}
		books[id].counted = append(books[id].counted, e)
		return nil
	})
	return books, err
}

// store writes the former books as books. The metrics lose what counted and gain what counts, which is
// the same but where the former rules went wrong. That also marks their days, to be packed with buyers and markets.
func (u *upgrade) store(ctx context.Context, tx postgres.Tx, former map[string]*formerBook) error {
	return Write(ctx, tx, u.shop, u.now, func(w *Writer) error {
		books, err := open(ctx, w, former)
		if err != nil {
			return err
		}
		for id, b := range books {
			old := former[id]
			w.change(b, func(b *Book) { *b = old.book(id, u.imports, u.shop.Zone) })
			w.unkept = append(w.unkept, movement{bookID: id, entries: old.entries(), sign: -1})
		}
		if err := keepFormerIDs(ctx, tx, w.books); err != nil {
			return err
		}
		return listFormerImports(ctx, tx, w.books)
	})
}

// keepFormerIDs records the event IDs that the books hold, which used to be looked up in the ledger.
func keepFormerIDs(ctx context.Context, tx postgres.Tx, books []*heldBook) error {
	var digests []pgtype.UUID
	var orders []string
	var live []bool
	for _, b := range books {
		for _, r := range b.Reports {
			for i := range r.Lines {
				if l := &r.Lines[i]; l.Identified && l.Part < Reversal {
					digests = append(digests, UUID(l.Digest))
					orders = append(orders, b.ID)
					live = append(live, r.Origin == FromEvent)
				}
			}
		}
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO event_ids (digest, order_id, live, seen_at)
		SELECT digest, min(order_id) FILTER (WHERE order_id NOT LIKE ' %'), bool_or(live), 'infinity'
		FROM unnest($1::uuid[], $2::text[], $3::boolean[]) AS held (digest, order_id, live) GROUP BY digest
		ON CONFLICT (shop_id, digest) DO UPDATE SET order_id = excluded.order_id, live = excluded.live, seen_at = excluded.seen_at`,
		digests, orders, live)
	return err
}

// listFormerImports records each import's books, for its undo.
func listFormerImports(ctx context.Context, tx postgres.Tx, books []*heldBook) error {
	type listing struct {
		books, products map[string]bool
		newest          Instant
	}
	listings := map[int64]*listing{}
	for _, b := range books {
		for _, r := range b.Reports {
			for _, f := range r.Filings {
				if listings[f.Import] == nil {
					listings[f.Import] = &listing{books: map[string]bool{}, products: map[string]bool{}}
				}
				l := listings[f.Import]
				l.books[b.ID] = true
				l.newest = max(l.newest, f.Age)
				for i := range r.Lines {
					l.products[r.Lines[i].Product] = true
				}
			}
		}
	}
	for id, l := range listings {
		err := tx.ImportBooksAdd(ctx, dbgen.ImportBooksAddParams{
			ImportID: id, Newest: new(l.newest.Time()), BookIds: slices.Collect(maps.Keys(l.books)), ProductIds: slices.Collect(maps.Keys(l.products)),
		})
		if err != nil {
			return err
		}
	}
	return nil
}
