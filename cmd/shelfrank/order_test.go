package main

import (
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestOrderShowTellsEachOrderAndWhichReportsCount(t *testing.T) {
	s := sharing(t).Shop("default")
	const header = "order,sku,qty,price,date\n"
	runWithInput(t, header+"1,B,7,1,2025-01-10 09:00\n", "import", "--source", "former", "-")
	runWithInput(t, header+"1,A,2,4,2025-03-03 12:00\n2,Z,1,1,2025-03-09 12:00\n", "import", "-")
	const older = header + "1,A,3,4,2025-03-03 12:00\n"
	_, refusal := runWithInput(t, older, "import", "-")
	Equal(t, strings.Contains(refusal, "give --overlap keep or --overlap replace failed:"), true)
	_, notices := runWithInput(t, older, "import", "--overlap", "keep", "-")
	Equal(t, strings.Contains(notices, "1 of the order IDs stand for more than one order"), true)
	s.Record(With(Cancel("A", "2025-03-10", 1, "4"), Vars{"orderId": "1"}))

	const (
		entries = " TIME TYPE PRODUCT UNITS AMOUNT MEMBER MARKET FROM "
		reports = " REPORT AS OF SOURCE SOLD CANCELLED COUNTS "
		noState = " State none: only files and events have told of it "
	)
	says(t, "order show 1", "Order 1 (1 of the 2 orders with this ID)"+noState+"Net units 7 Net revenue 7.00 USD"+
		entries+"2025-01-10T09:00:00Z order B 7 7.00 - - import 1"+
		reports+"file, import 1 2025-01-10T09:00:00Z former 7 0 yes "+
		"Order 1 (2 of the 2 orders with this ID)"+noState+"Net units 1 Net revenue 4.00 USD"+
		entries+"2025-03-03T12:00:00Z order A 2 8.00 - - import 2 2025-03-10T12:00:00Z cancel A 1 4.00 - - event"+
		reports+"file, import 3 2025-03-03T12:00:00Z - 3 0 no file, import 2 2025-03-09T12:00:00Z - 2 0 yes event 2025-03-10T12:00:00Z - 0 1 yes", "")
}

func TestVerifyFindsAnOrderThatItsReportsDoNotGive(t *testing.T) {
	env := sharing(t)
	s, other := env.Shop("default"), env.Shop("other")
	s.Record(With(Order("A", "2025-03-03", 5, "8"), Vars{"orderId": "1"}))
	other.Record(With(Order("A", "2025-03-03", 2, "8"), Vars{"orderId": "1"}))
	// As a fault in a writer would leave it: the entry and the metrics agree with each other, and not with the event.
	s.Exec(`UPDATE books SET reports = decode($1, 'hex')`, other.Select(`SELECT encode(reports, 'hex') FROM books`))
	s.Refresh()
	const remedy = "rebuild --shop default --from 2025-03-03 --to 2025-03-03 --orders"
	says(t, "verify --formula units", "order 1: is stored as 1 line of 5 units and 8.00, and its reports give 1 line of 2 units and 8.00",
		"failed: to publish what differs again, run: shelfrank "+remedy)
	says(t, remedy, "", "published")
	says(t, "verify --formula units", "", "1 equal to their reports, 0 different")
	Equal(t, s.Select(`SELECT units FROM product_metrics`), "2")
}
