package compat

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const figuresSQL = `SELECT string_agg(concat_ws(' ', p.id, to_char(m.day, 'MM-DD'), m.views, m.orders, m.units, m.revenue, m.units_shift), '; ' ORDER BY p.id, m.day)
	FROM product_metrics m JOIN products p ON p.key = m.product_key`

// The releases' own databases have few orders. This one has a history of edits, statuses and refunds.
func TestEditedOrdersOfTheSecondReleaseOpenWhole(t *testing.T) {
	t.Parallel()
	url := EmptyDatabase(t)
	conn := connect(t, url)
	_, err := conn.Exec(t.Context(), read(t, "testdata/v0.2.0", databaseFile)+"SET shelfrank.shop_id = 2; SET search_path = public;\n"+read(t, "orders", "stored.sql"))
	Must(t, err)
	var stored string
	Must(t, conn.QueryRow(t.Context(), figuresSQL).Scan(&stored))
	Must(t, conn.Close(t.Context()))
	interruptUpgrades(t, url)

	env := start(t, t.TempDir(), "SHELFRANK_DATABASE_URL="+url)
	sh, err := env.Shops.BySlug(t.Context(), "edited")
	Must(t, err)
	selected := func(sql string) (text string) {
		Must(t, env.DB.InShop(t.Context(), sh.ID, func(tx postgres.Tx) error { return tx.QueryRow(t.Context(), sql).Scan(&text) }))
		return text
	}
	// The one exception: of 1 peg, 3 were refunded, and all 3 counted.
	want := strings.Replace(stored, "PEG 03-04 0 0 -3 -300", "PEG 03-04 0 0 -1 -100", 1)
	Equal(t, want != stored, true)
	Equal(t, selected(figuresSQL), want)
	Equal(t, selected(`SELECT (SELECT count(*) FROM pg_class WHERE relname LIKE 'former%') || ' ' || (SELECT sum(entries) FROM market_entries)`), "0 5")

	// The files come again, in the order that would take the edit back.
	for _, name := range []string{"3.csv", "2.csv", "1.csv"} {
		again, err := env.Imports.Import(t.Context(), sh, importer.Request{Paths: []string{filepath.Join("orders", name)}})
		Must(t, errors.Join(err, again.Files[0].Err))
		Equal(t, fmt.Sprint(name, " ", again.Added, again.Edited), name+" 0 0")
		Equal(t, selected(figuresSQL), want)
	}
	units := func() string {
		return selected(`SELECT string_agg(id || ' ' || units, ', ' ORDER BY id) FROM (
			SELECT p.id, sum(m.units) AS units FROM product_metrics m JOIN products p ON p.key = m.product_key GROUP BY 1) sums`)
	}
	undo := func(ids ...int64) {
		for _, id := range ids {
			_, err := env.Imports.Undo(t.Context(), sh, "test", id)
			Must(t, err)
		}
	}
	undo(4, 5, 6)
	Equal(t, selected(figuresSQL), want)
	undo(2)
	Equal(t, units(), "BAG 0, BOX 1, CUP 3, JUG 1, MUG 4, OFF 1, PEG 0, POT 1, TIN 1")
	// The live refund, which the file had brought first, is all that is left of the pots.
	undo(1, 3)
	Equal(t, units(), "BAG 0, BOX 1, PEG 0, POT -1")
}

// interruptUpgrades migrates the schema, and stops the upgrade of the orders after each of its first steps.
func interruptUpgrades(t *testing.T, url string) {
	db, err := postgres.Open(t.Context(), url, nil)
	Must(t, err)
	defer db.Close()
	for range 3 {
		ctx, kill := context.WithCancel(t.Context())
		taken := 0
		err := ledger.Upgrade(ctx, db, time.Now(), 1, func(sh *shop.Shop) {
			if sh.Slug == "edited" {
				taken++
			}
			// The first step only reads the imports.
			if taken > 2 {
				kill()
			}
		})
		kill()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("the upgrade was stopped, and ended with %v", err)
		}
	}
	var left int
	Must(t, db.InShop(t.Context(), 2, func(tx postgres.Tx) error {
		return tx.QueryRow(t.Context(), "SELECT least((SELECT count(*) FROM former_ledger), (SELECT count(*) FROM books))").Scan(&left)
	}))
	if left == 0 {
		t.Fatal("the upgrade was not stopped in the middle of the shop")
	}
}

// The first release kept no buyers and no markets, and counted an edited line beside the line that it edited.
func TestOrdersOfTheFirstReleaseKeepTheirFiguresAndGetBuyers(t *testing.T) {
	t.Parallel()
	url := EmptyDatabase(t)
	conn := connect(t, url)
	_, err := conn.Exec(t.Context(), read(t, "testdata/v0.1.0", databaseFile)+`SET shelfrank.shop_id = 1; SET search_path = public;
		INSERT INTO imports VALUES (1, 2, now(), '', '-', 1, 1, 0, '2026-03-02', '2026-03-02', NULL);
		INSERT INTO ledger VALUES (1, gen_random_uuid(), 1, '2026-03-02 09:00Z', 2, 500, '2026-03-02', NULL, NULL, 2, false, 'ORDER', 'tea', NULL, 'F1');
		UPDATE product_metrics SET orders = orders + 1, units = units + 2, revenue = revenue + 500 WHERE day = '2026-03-02' AND units = 3 AND revenue = 750`)
	Must(t, err)
	Must(t, conn.Close(t.Context()))
	env := start(t, t.TempDir(), "SHELFRANK_DATABASE_URL="+url)
	sh, err := env.Shops.BySlug(t.Context(), slug)
	Must(t, err)
	sold := func() string {
		Must(t, env.WorkOff(t.Context(), sh))
		list := env.Client(sh, shop.Admin).Query(`{ r: rankingsRange(from: "2026-03-02", to: "2026-03-02", includeHidden: true) {
			entries { product { id } signals { units buyers } } } }`, nil)
		return list.Text("r.entries.*.product.id") + list.Text("r.entries.*.signals.units") + list.Text("r.entries.*.signals.buyers")
	}
	Equal(t, sold(), "[pot mug tea][1 4 5][1 1 1]")
	_, err = env.Imports.Undo(t.Context(), sh, "test", 1)
	Must(t, err)
	Equal(t, sold(), "[pot mug tea][1 4 2][1 1 1]")
}
