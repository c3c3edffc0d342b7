package importer_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func numbered(header, format string, rows int) string {
	var text strings.Builder
	text.WriteString(header)
	for i := range rows {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// freeze starts an import, and returns when it has stopped between two steps with the condition true.
// Calling resume lets it end.
func (f *fixture) freeze(condition, content string) (resume func() *importer.Summary) {
	frozen, thawed, ended := make(chan struct{}), make(chan struct{}), make(chan *importer.Summary, 1)
	req, once := f.request(content), sync.Once{}
	req.Progress = func(int64, int64) {
		if f.Select("SELECT "+condition) == "true" {
			once.Do(func() { close(frozen); <-thawed })
		}
	}
	go func() {
		summary, err := f.imports().Import(f.t.Context(), f.Shop.Shop, req)
		if err != nil {
			f.t.Error(err)
		}
		ended <- summary
	}()
	select {
	case <-frozen:
	case <-ended:
		f.t.Fatalf("the import was never seen with %s", condition)
	}
	return func() *importer.Summary {
		close(thawed)
		return <-ended
	}
}

const leftOver = `SELECT (SELECT count(*) FROM import_tasks) + (SELECT count(*) FROM import_rows)`

// If the frozen import held a lock that the live writes need, they would never return.
func TestLiveWritesPassALargeCatalog(t *testing.T) {
	f := newFixture(t).inSteps(100)
	resume := f.freeze("count(*) = 10 FROM products", numbered("id,name,category\n", "P%d,Product %[1]d,Home\n", 50))
	f.Record(Event("VIEW", "P1", "2025-03-01"), Event("VIEW", "P49", "2025-03-01"), Event("VIEW", "NEW", "2025-03-01"))
	f.Upsert(Vars{"id": "P48", "price": "3"})
	Equal(t, resume().Changed, 50)
	Equal(t, f.Select(`SELECT (count(*), max(key), count(*) FILTER (WHERE name LIKE 'Product%')) FROM products`), "(51,50,50)")
	Equal(t, f.product("P48", "name price categories { id }"), `{"categories":[{"id":"Home"}],"name":"Product 48","price":"3.00"}`)
	Equal(t, f.Select(leftOver), "0")
}

func TestLiveWritesPassALargeFileOfOrders(t *testing.T) {
	f := newFixture(t).inSteps(10)
	resume := f.freeze("count(*) = 10 FROM ledger", numbered("order,sku,qty,price,date,customer\n", "%02d,A,1,1,2025-03-01,ada\n", 50))
	f.Record(With(Order("A", "2025-03-01", 100, "1"), Vars{"orderId": "00"}), With(Order("A", "2025-03-01", 1000, "1"), Vars{"orderId": "49"}))
	f.Sync(State("01", "2025-03-01", "2025-03-02"), State("48", "2025-03-01", "2025-03-02"))
	f.Admin.Query(`mutation { memberErase(memberId: "ada") { events } }`, nil)
	// The file's sales count in place of the live ones, and the states in place of the file's.
	Equal(t, counts(resume()), "49 new, 1 duplicates")
	Equal(t, f.sales(), "A 03-01 48 4800")
	f.Sync(With(State("47", "2025-03-01", "2025-03-02", Line("A", 1, "1")), Vars{"memberId": "ada"}))
	Equal(t, f.mentions("ada"), "0")
}

func TestALargeFileWhoseCommandDiedIsStoredWholeOrNotAtAll(t *testing.T) {
	f := newFixture(t)
	file := numbered(header, "%02d,A,1,1,2025-03-01\n", 50)
	recovered := func(f *fixture, age string) bool {
		f.Exec(`UPDATE leases SET expires_at = expires_at - $1::text::interval WHERE shop_id = $2`, age, f.ID)
		did, err := f.env.Imports.Recover(t.Context(), f.Shop.Shop)
		Must(t, err)
		return did
	}
	for slug, finish := range map[string]func(*fixture){
		"by-a-worker":  func(f *fixture) { Equal(t, recovered(f, "1 minute"), true) },
		"by-a-command": func(f *fixture) { f.Refresh() },
		"by-an-import": func(f *fixture) { Equal(t, counts(f.store(file)), "0 new, 50 duplicates") },
	} {
		f := f.another(slug).inSteps(10)
		resume := f.freeze("count(*) = 20 FROM ledger", file)
		finish(f)
		Equal(t, slug+": "+f.sales(), slug+": A 03-01 50 5000")
		Equal(t, counts(resume()), "50 new, 0 duplicates")
		Equal(t, f.Select(`SELECT array_agg(events) FROM imports WHERE events > 0`)+f.Select(leftOver), "{50}0")
	}

	// One that dies while it reads has stored nothing, and its rows are cleared away.
	f = f.inSteps(10)
	req := f.request(file)
	req.Progress = func(int64, int64) {
		if f.Select(`SELECT count(*) FROM import_rows`) == "20" {
			Equal(t, recovered(f, "2 hours"), false)
		}
	}
	_, err := f.imports().Import(t.Context(), f.Shop.Shop, req)
	Equal(t, strings.Contains(fmt.Sprint(err), "cleared away"), true)
	Equal(t, f.sales()+f.Select(leftOver), "0")
}

func TestALargeFileIsFinishedThoughItsImportIsInterrupted(t *testing.T) {
	f := newFixture(t).inSteps(10)
	req := f.request(numbered(header, "%02d,A,1,1,2025-03-01\n", 50))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	req.Progress = func(int64, int64) {
		if f.sales() != "" {
			cancel()
		}
	}
	s, _ := f.imports().Import(ctx, f.Shop.Shop, req)
	Equal(t, counts(s)+"; "+f.sales(), "50 new, 0 duplicates; A 03-01 50 5000")
}

func TestALargeFileIsRefusedForItsLastRow(t *testing.T) {
	f := newFixture(t).inSteps(20)
	s := f.try(numbered("id,parent\nX,\n", "V%d,X\n", 30)+"Z,V0\n", numbered(header, "%02d,A,1,1,2025-03-01\n", 50)+"9,A,one,1,2025-03-01\n")
	Equal(t, s.Refused, 2)
	Equal(t, f.Select(`SELECT count(*) FROM products`)+f.Select(leftOver), "00")
}

func TestStepsChangeNoResult(t *testing.T) {
	f := newFixture(t)
	files := []string{
		"id,name,parent,category\nA,Mug,,Home\nB,Cup,,\nC,Red mug,A,\n",
		"id,name,parent\nC,Red cup,B\nA,Blue cup,B\nD,Pot,\n",
		"event_id,event_type,sku,time,order\ne1,view,A,2025-03-01,1\ne2,like,E,2025-03-01,\ne1,view,A,2025-03-01,\n",
		"sku,description,qty,price,date,status\nF,Jug,1,2,2025-03-01,paid\nG,Tin,1,2,2025-03-02,cancelled\nF,Jug,1,2,2025-03-01,paid\nG,Tin,1,2,2025-03-02,cancelled\n",
		withStatus + "1,A,2,2,2025-03-01,refunded\n2,B,1,1,2025-03-01,paid\n3,B,1,1,2025-03-01,failed\n1,A,-1,2,2025-03-05,refunded\n2,B,1,1,2025-03-01,paid\n",
	}
	story := func(f *fixture) (told []string) {
		tell := func(news any) {
			told = append(told, fmt.Sprint(news), f.sales(), f.Select(`SELECT (sum(views), sum(likes)) FROM product_metrics`), f.Select(`
				SELECT array_agg((id, name, listed_as(id), (SELECT count(*) FROM product_categories WHERE product_key = key)) ORDER BY id) FROM products`))
		}
		for _, file := range append(files, files[2:]...) {
			s := f.store(file)
			tell([]any{s.ID, counts(s), s.Changed})
		}
		for id := 2*len(files) - 2; id > 0; id-- {
			tell(f.undo(int64(id)))
		}
		Equal(t, f.Select(`SELECT count(*) FROM books`)+f.Select(`SELECT count(*) FROM product_metrics`)+f.Select(leftOver), "000")
		return told
	}
	Equal(t, story(f.another("steps").inSteps(1)), story(f))
}
