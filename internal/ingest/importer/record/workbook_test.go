package record_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/table/tabletest"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

const (
	oneSheet  = `<sheet name="Sales" id="r1"/>`
	headings  = `<si><t>SKU</t></si><si><r><t>Q</t></r><r><t>ty</t></r><rPh><t>x</t></rPh></si><si><t>Price</t></si><si><t>Date</t></si>`
	headerRow = `<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c t="s"><v>3</v></c></row>`
)

// saleOf returns a workbook with one sale, whose product is a number in a format.
func saleOf(sheets, number, format string) string {
	styles := fmt.Sprintf(`<numFmts><numFmt numFmtId="164" formatCode='%s'/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>`, format)
	return tabletest.Parts(sheets, styles, headings, headerRow+`<row r="7"><c s="1"><v>`+number+`</v></c><c><v>2</v></c><c><v>4.5</v></c><c r="D7"><v>45659</v></c></row>`)
}

func TestAnIDIsWhatTheSpreadsheetShows(t *testing.T) {
	for _, c := range [][3]string{
		{"420", "00000", "00420"}, {"1.1000000000000001", "General", "1.1"}, {"1.1", "0.00", "1.10"}, {"12345", `000\-000`, "012-345"},
		{"7", `"SKU-"000`, "SKU-007"}, {"4901234567894", "General", "4901234567894"}, {"4.901234567894E12", "0.00E+00", "4901234567894"}, {"420", "@", "420"},
	} {
		equal(t, read(t, uk, saleOf(oneSheet, c[0], c[1]), options{}).String(), "ORDER "+c[2]+" 01-02T00:00 2 900")
	}
}

func TestARowThatIsNowReadBetterKnowsItsFormerFingerprint(t *testing.T) {
	digests := func(file string) [2]ledger.Digest {
		e := read(t, uk, file, options{}).events[0]
		return [2]ledger.Digest{e.Digest, e.Former}
	}
	shown, stored := digests(short+"00420,2,4.5,2025-01-02"), digests(short+"420,2,4.5,2025-01-02")
	equal(t, fmt.Sprint(digests(saleOf(oneSheet, "420", "00000"))), fmt.Sprint([...]ledger.Digest{shown[0], stored[0]}))
	equal(t, fmt.Sprint(digests(saleOf(oneSheet, "420", "0"))), fmt.Sprint([...]ledger.Digest{stored[0], {}}))
	equal(t, fmt.Sprint(digests(square)[1]), fmt.Sprint(digests("Transaction ID,sku,qty,total,date\nt1,LATTE,3,11,2025-03-31 22:00")[0]))
}

func TestHiddenSheetsArePassedOver(t *testing.T) {
	r := read(t, uk, saleOf(`<sheet name="Old" state="hidden" id="r1"/>`+oneSheet+`<sheet name="Macro" state="veryHidden" id="r1"/>`, "1", "0"), options{})
	equal(t, r.String(), "ORDER 1 01-02T00:00 2 900")
	equal(t, r.notices(), `0 left out sheet "Old", which is hidden; 0 left out sheet "Macro", which is hidden`)
}

func TestAWorkbookWithLineTotalsAndNoPrice(t *testing.T) {
	book := tabletest.Workbook(t, [][]any{{"Order ID", "Order Date", "SKU", "Sales", "Quantity"}, {1, 45659, "A", 9.5, 2}, {1, 45659, "B", 3, 1}})
	equal(t, read(t, uk, book, options{}).String(), "ORDER A 01-02T00:00 2 950; ORDER B 01-02T00:00 1 300")
}

func TestADamagedSheetIsRefused(t *testing.T) {
	for rows, want := range map[string]string{
		`<row><c><v>1</v></c>`: "damaged or cut short", `<row><c t="s"><v>4</v></c></row>`: "a text that is missing", `<row><c r="ZZZZ2"/></row>`: "in no column",
		`<row><c><v>` + strings.Repeat("1", 33<<20) + `</v></c></row>`: "damaged or cut short",
	} {
		contains(t, read(t, uk, tabletest.Parts(oneSheet, "", headings, headerRow+rows), options{}).String(), want)
	}
}

func TestAWorkbookWhoseSalesAreLeftOutIsRefused(t *testing.T) {
	book := tabletest.Workbook(t, [][]any{{"SKU", "Name"}, {"A", "Mug"}}, [][]any{{"Order", "SKU", "Qty", "Price", "When"}, {1, "A", 1, 2, 45659}})
	contains(t, read(t, uk, book, options{}).String(), `sheet "Sheet2"`, "--column time=COLUMN")
	equal(t, read(t, uk, book, options{Columns: []string{"time=When"}}).products(), "ORDER A 01-02T00:00 1 200\nA Mug - - - - - available=- hidden=-")
}

// FuzzWorkbook changes a workbook's XML, which changes to its zipped bytes would hardly ever reach.
func FuzzWorkbook(f *testing.F) {
	f.Add(oneSheet, "00000", headings, headerRow+`<row r="3"><c s="1"><v>420</v></c><c><v>2</v></c><c t="inlineStr"><is><t>4,5</t></is></c><c r="D3"><v>45659.5</v></c></row>`)
	f.Add(`<sheet name="A" id="r1"/><sheet name="B" id="s" state="hidden"/>`, `[<100]0.0%;[Red]d-mmm;# ?/?`, headings, headerRow+`<row><c s="1"><v>-1e9</v></c><c t="b"><v>1</v></c></row>`)
	f.Fuzz(func(t *testing.T, sheets, format, shared, rows string) {
		styles := `<numFmts><numFmt numFmtId="164" formatCode="` + html.EscapeString(format) + `"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>`
		read(t, uk, tabletest.Parts(sheets, styles, shared, rows), options{}).check(t)
	})
}
