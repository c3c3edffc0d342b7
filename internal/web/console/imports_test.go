package console_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// export writes a file for the browser to upload.
func (f *fixture) export(name, content string) string {
	path := filepath.Join(f.t.TempDir(), name)
	Must(f.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Each screen is inspected on the way, since only a job that has come so far can show it.
func TestAnExportIsImportedAndUndoneInTheBrowser(t *testing.T) {
	f := setUpWithWorkers(t)
	f.signIn(f.shop.Admin)
	f.press("Import files")
	f.see("h1", "Imports")
	f.attach(
		f.export("orders.csv", "Order,SKU,Item name,Qty,Price,Date,Status,Shipping country,Channel\n"+
			"1,mug,<b>Mug</b>,2,4.50,03/04/2026,paid,DE,web\n2,lamp,Lamp,1,30,04/04/2026,paid,FR,till\n3,mug,Mug,1,4.50,04/04/2026,refunded,DE,web\n"),
		f.export(longID+".csv", "ID,Name,Price,"+longID+"\nlamp,"+longName+",30,\nmug,<b>Mug</b>,4.50,\ncup,Cup,"+longID+",\n"))
	f.read("reads more than one way")
	f.read("1 of 3 rows cannot be read")
	f.see("button.primary", "Use these answers")
	f.inspect("import-questions")

	f.use("[type=radio]", "Day first: 31/12/2025", "(e) => e.click()")
	f.press("Use these answers")
	f.read("This leaves out 1 file")
	f.press("Skip bad rows")
	f.read("Import 2 files")
	f.read("<b>Mug</b>")
	f.press("Change columns")
	f.inspect("import-columns")
	f.choose("Market", "8")
	f.press("Read again")
	f.read(`Column "Channel" is the market`)
	f.press("More options")
	f.enter("Products' links", "https://shop.invalid/")
	f.press("Read again")
	f.read("needs {id}")
	f.inspect("import-options")
	f.press("Cancel", "More options")
	f.choose("The rows are", "events")
	f.press("Read again")
	f.read("column is recognised as the type")
	f.press("Take back: Events, such as views and purchases")
	f.read("Import 2 files")
	f.inspect("import-ready")
	Equal(t, f.shop.Select("SELECT count(*) FROM products"), "0")

	f.press("Import 2 files")
	f.read("Stored as import 1, and the lists are published.")
	f.inspect("import-finished")
	Equal(t, f.shop.Select("SELECT array_agg(DISTINCT concat(day, ' ', market)) FROM ledger"), `{"2026-04-03 web","2026-04-04 till","2026-04-04 web"}`)
	f.press("See the rankings")
	f.see(names, longName, "<b>Mug</b>")

	f.press("Imports", "Undo import 1")
	f.inspect("import-undo")
	f.press("Undo")
	f.read("Import 1 is undone. Removed 4 events")
	Equal(t, f.shop.Select("SELECT count(*) FROM ledger"), "0")
	f.open("/imports/job?id=1")
	f.see(".heading .badge, .card:first-of-type h2", "Undone", "Summary, before the undo")
	f.read("This was import 1, which was undone on")
}

func TestATickedAnswerIsNeverDropped(t *testing.T) {
	const (
		dayFirst = "Day first: 31/12/2025"
		unclear  = "sku,qty,price,date\nmug,1,2,03/04/2026\n"
		days     = "SELECT array_agg(day ORDER BY day) FROM ledger"
	)
	f := setUpWithWorkers(t)
	f.signIn(f.shop.Admin)
	upload := func(paths ...string) {
		t.Helper()
		f.open("/imports")
		f.see("h1", "Imports")
		f.attach(paths...)
		f.use("[type=radio]", dayFirst, "(e) => e.click()")
	}
	plain := f.export("clear.csv", "sku,qty,price,date,country,channel\ncup,1,2,2026-04-01,DE,web\n")
	upload(f.export("a.csv", unclear), plain, f.export("mug.csv", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"))
	f.read("This is a picture (PNG), and not a table")
	f.press("Import 1 of 3 files")
	f.read("Stored as import 1")
	Equal(t, f.shop.Select(days), "{2026-04-01,2026-04-03}")

	upload(f.export("b.csv", unclear), f.export("bad.csv", "sku,qty,price,date\ncup,1,2,2026-04-02\ncup,x,2,2026-04-02\n"))
	f.press("Skip bad rows")
	f.see("[data-title=Answer]", dayFirst+" in b.csv", "Bad rows are skipped")

	// An answer that brings up a bad row imports nothing yet.
	upload(f.export("c.csv", unclear+"mug,x,2,03/04/2026\n"), plain)
	f.press("Import 1 of 2 files")
	f.told("info", "Your answers are taken, and have brought up something new. Nothing is imported yet.")

	// Another tab's change neither clears a tick nor stops a dialog that is open.
	upload(plain, f.export("d.csv", unclear))
	f.press("Change columns")
	f.choose("Market", "5")
	other := f.anotherTab()
	other.visit(f.value("location.href"))
	other.press("More options")
	other.enter("Source", "till")
	other.press("Read again")
	f.see("[data-title=Answer]", "The source is till")
	f.see(".question label:has(:checked)", dayFirst)
	f.press("Read again")
	f.see(conflict, "Answered: The source is till.")
	f.press("Read again anyway")
	f.see("[data-title=Answer]", dayFirst+" in d.csv", `Column "channel" is the market in clear.csv`, "The source is till")
}

func TestAnImportShowsItsProgressAndCanBeDiscarded(t *testing.T) {
	f := setUpWithWorkers(t)
	f.signIn(f.shop.Admin)
	f.open("/imports")
	f.attach(f.export(longID+".csv", "sku,qty,price,date\nmug,1,2,2026-04-03\n"))
	f.read("Import 1 file")

	f.shop.Exec(`INSERT INTO leases (kind, work_id, expires_at) VALUES ('uploads', 0, 'infinity')
		ON CONFLICT (shop_id, kind, work_id) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at`)
	f.shop.Exec("UPDATE import_jobs SET state = 'IMPORTING', progress = 0.4")
	f.read("Storing the files 40%")
	f.see("main button")
	f.inspect("import-progress")
	f.press("Imports")
	f.see(".card h2", "Unfinished", "Past imports")
	f.inspect("imports")

	f.shop.Exec("UPDATE import_jobs SET state = 'WAITING', progress = NULL")
	f.press(longID+".csv", "Discard")
	f.read("Nothing of it counts. The upload is deleted.")
	Equal(t, f.shop.Select("SELECT holds_files FROM import_jobs"), "false")

	// Too much is refused before it is sent.
	f.open("/imports")
	huge := f.export("huge.csv", "")
	Must(t, os.Truncate(huge, 501<<20))
	f.attach(huge)
	f.read("This is more than 500 MB.")
	Equal(t, strings.Contains(f.value("location.hash"), "job"), false)
}
