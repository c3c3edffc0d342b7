package statistics_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func (f *fixture) erase(id string) (events string) {
	f.t.Helper()
	return f.Admin.Query(`mutation($id: ID!) { memberErase(memberId: $id) { events } }`, Vars{"id": id}).Text("memberErase.events")
}

// importFiles does what the import command does.
func (f *fixture) importFiles(paths ...string) *importer.Summary {
	f.t.Helper()
	summary, err := f.env.Imports.Import(f.t.Context(), f.Shop.Shop, importer.Request{Paths: paths, Actor: "test"})
	Must(f.t, err)
	Equal(f.t, summary.Refused, 0)
	return summary
}

// tablesWith returns the tables that hold the text anywhere.
func (f *fixture) tablesWith(text string) (found []string) {
	for table := range strings.FieldsSeq(f.Select("SELECT string_agg(tablename, ' ' ORDER BY tablename) FROM pg_tables WHERE schemaname = current_schema()")) {
		if f.Select("SELECT count(*) FROM "+table+" t WHERE strpos(t::text, $1) > 0", text) != "0" {
			found = append(found, table)
		}
	}
	return found
}

func TestErasureLeavesNoTraceButTheProductsTotals(t *testing.T) {
	const ann = "ann@example.com"
	f := newFixture(t)
	file := filepath.Join(t.TempDir(), "orders.csv")
	Must(t, os.WriteFile(file, []byte("Order ID,SKU,Quantity,Price,Date,Customer ID\n1,A,1,10,2026-04-01,"+ann+"\n2,A,1,30,2026-04-01,bob\n"), 0o600))
	f.Upsert(Vars{"id": "A", "brand": Vars{"id": "acme"}})
	f.importFiles(file)
	Must(t, f.env.AfterImport(t.Context(), f.Shop.Shop))
	Equal(t, f.runs("cause")+f.runs("state"), "[IMPORT][COMPLETED]")
	f.member(ann)
	live := bought(ann, "4")
	f.Record(live)
	version := f.run()
	Equal(t, f.member(ann), version+" 14.00 22.00")
	Equal(t, f.tablesWith(ann), []string{"book_members", "books", "statistics_totals"})
	Equal(t, len(f.keys()), 2)

	Equal(t, f.erase(ann), "2")
	Equal(t, f.member(ann), "null")
	Equal(t, f.keys(), nil)
	Equal(t, f.member("bob"), version+" 30.00 22.00")
	Equal(t, f.Select("SELECT detail FROM audit_log WHERE action = 'memberErase'"), `{"events": 2}`)

	f.Record(live)
	Equal(t, f.importFiles(file).Duplicates, 2)
	version = f.run()
	Equal(t, f.tablesWith(ann), nil)
	Equal(t, f.member("bob"), version+" 30.00 30.00")
	Equal(t, f.ask(statistics.Brand, "acme").Overall.Revenue+" "+f.Select("SELECT sum(revenue) FROM product_metrics"), "44.00 4400")
	Equal(t, f.erase(ann), "0")

	// The ID is free to begin again.
	f.Record(bought(ann, "2"))
	version = f.run()
	Equal(t, f.member(ann), version+" 2.00 16.00")
}

func TestAnErasureThatCannotReachRedisStillHidesTheEntries(t *testing.T) {
	f := newFixture(t)
	f.Record(bought("ann", "10"))
	f.run()
	f.member("ann")
	cutOff := f.env.Another(app.API, "SHELFRANK_REDIS_URL=unix://"+filepath.Join(ServerDir(t), "none.sock"))
	_, err := cutOff.Stats.Erase(t.Context(), f.Shop.Shop, "test", "ann")
	Must(t, err)
	Equal(t, len(f.keys()), 1)
	Equal(t, f.member("ann"), "null")

	notesAfter := func(age string) string {
		f.Exec("UPDATE member_erasures SET erased_at = erased_at - $1::interval", age)
		Must(t, f.env.Stats.Purge(t.Context(), f.Shop.Shop))
		return f.Select("SELECT count(*) FROM member_erasures")
	}
	Equal(t, notesAfter("25 hours"), "1")
	if cutOff.Stats.Sweep(t.Context(), f.Shop.Shop) == nil {
		t.Fatal("a sweep without Redis reported success")
	}
	Must(t, f.env.Stats.Sweep(t.Context(), f.Shop.Shop))
	Equal(t, f.keys(), nil)
	Equal(t, notesAfter("2 hours"), "0")
	Equal(t, f.member("ann"), "null")
}

func TestARunUnderWayDoesNotBringAnErasedMemberBack(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.Record(bought("ann", "10"))
	finish := f.workHeld()
	var erasure errgroup.Group
	erasure.Go(func() error {
		_, err := f.env.Stats.Erase(t.Context(), f.Shop.Shop, "test", "ann")
		return err
	})
	f.awaitBlocked(2)
	finish()
	Must(t, erasure.Wait())
	Equal(t, f.runs("members")+f.member("ann"), "[1]null")
}
