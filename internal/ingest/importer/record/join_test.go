package record_test

import (
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/table/tabletest"
)

const (
	linesTable  = "order_id,product_id,quantity,price\n1,A,2,4\n2,B,1,5\n1,C,1,3\n"
	ordersTable = "order_id,customer_id,status,order_date\n2,bo,canceled,2025-01-03\n1,ann,paid,2025-01-02\n"
	joined      = "ORDER A 01-02T00:00 2 800; ORDER B 01-03T00:00 1 500; CANCEL B 01-03T00:00 1 500; ORDER C 01-02T00:00 1 300"
)

func outcomes(results []result) string {
	var all []string
	for _, r := range results {
		if text := r.String(); text != "" {
			all = append(all, text)
		}
	}
	return strings.Join(all, "; ")
}

func TestLinesAreJoinedToTheirOrders(t *testing.T) {
	first, second, _ := strings.Cut(linesTable, "2,B")
	for name, c := range map[string]struct {
		files   []string
		columns []string
	}{
		"lines first":        {files: []string{linesTable, ordersTable}},
		"orders first":       {files: []string{ordersTable, linesTable}},
		"several of each":    {files: []string{first, "order_id,customer_id,status,order_date\n1,ann,paid,2025-01-02\n", "order_id,product_id,quantity,price\n2,B" + second, ordersTable}},
		"with a catalog":     {files: []string{"id,name,price\nA,Mug,4\n", linesTable, ordersTable}},
		"a bare ID":          {files: []string{linesTable, "id,order_number,name,user_id,total,state,created_at\n1,#9,Ann,ann,11,paid,2025-01-02\n2,#1,Bo,bo,5,canceled,2025-01-03\n"}},
		"JSON orders":        {files: []string{linesTable, `{"id":1,"userId":"ann","status":"paid","date":"2025-01-02"}` + "\n" + `{"id":2,"userId":"bo","status":"void","date":"2025-01-03"}`}},
		"day first, settled": {files: []string{linesTable + "3,D,0,0\n", strings.NewReplacer("2025-01-03", "03/01/2025", "2025-01-02", "02/01/2025").Replace(ordersTable) + "3,,paid,13/01/2025\n"}},
		"lines with a time": {files: []string{
			"order_id,parent_item_id,sku,qty_ordered,price,created_at\n1,,A,2,4,2025-01-02\n2,,B,1,5,2025-01-03\n1,,C,1,3,2025-01-02\n",
			"entity_id,increment_id,status,customer_id,created_at\n1,0001,complete,ann,2025-01-02\n2,0002,closed,bo,2025-01-03\n",
		}},
		"orders with a quantity": {files: []string{"order_id,customer_id,status,order_date,quantity,total\n2,bo,canceled,2025-01-03,1,5\n1,ann,paid,2025-01-02,3,11\n", linesTable}},
		"lines with a status":    {files: []string{"order_id,sku,qty,price,fulfillment_status\n1,A,2,4,fulfilled\n2,B,1,5,unfulfilled\n1,C,1,3,\n", ordersTable}},
		"lines that lack only the status": {files: []string{
			"order_id,sku,qty,price,date,customer_id\n1,A,2,4,2025-01-02,ann\n2,B,1,5,2025-01-03,bo\n1,C,1,3,2025-01-02,ann\n", ordersTable,
		}},
		"lines that lack nothing": {files: []string{
			ordersTable, "order_id,sku,qty,price,date,user_id,status\n1,A,2,4,2025-01-02,ann,shipped\n2,B,1,5,2025-01-03,bo,pending\n1,C,1,3,2025-01-02,ann,shipped\n",
		}},
		"columns named for each": {
			[]string{strings.Replace(linesTable, "product_id", "ware", 1), strings.Replace(ordersTable, "order_date", "wann", 1)}, []string{"product=ware", "time=wann"},
		},
		"one workbook": {files: []string{tabletest.Workbook(t,
			[][]any{{"Order ID", "Customer ID", "Status", "Date"}, {1, "ann", "paid", 45659}, {2, "bo", "cancelled", 45660}},
			[][]any{{"Order ID", "SKU", "Qty", "Price"}, {1, "A", 2, 4}, {2, "B", 1, 5}, {1, "C", 1, 3}})}},
	} {
		t.Run(name, func(t *testing.T) {
			results := readAll(t, uk, options{Columns: c.columns}, c.files...)
			equal(t, outcomes(results), joined)
			for _, r := range results {
				for _, e := range r.events {
					equal(t, e.Member, map[string]string{"1": "ann", "2": "bo"}[e.Order])
				}
			}
		})
	}
}

func TestAJoinThatCannotBeMadeSaysWhy(t *testing.T) {
	for want, files := range map[string][]string{
		"no table of these lines' orders came with it":              {linesTable},
		"no file of these orders' lines came with it":               {ordersTable, short},
		`line 5, column order_id: "3" has no readable row`:          {linesTable + "3,D,1,1\n", ordersTable},
		`line 3, column order_date: "soon" is not a date`:           {linesTable, strings.Replace(ordersTable, "2025-01-03", "soon", 1)},
		"two files could be that table":                             {linesTable, ordersTable, "order_id,amount,paid_at\n1,11,2025-01-09\n"},
		"in the table of orders, more than one column could be the": {linesTable, "order_id,order_date,sale_date\n"},
	} {
		contains(t, outcomes(readAll(t, uk, options{}, files...)), want)
	}
}

func TestOnlyTheirOrdersChangeLinesThatCanBeReadAlone(t *testing.T) {
	const lines, alone = "order_id,sku,qty,price,date,user_id\n1,A,2,4,2025-01-02,ann\n", "ORDER A 01-02T00:00 2 800"
	for _, other := range []string{
		"order_id,ware,total,date\n2,B,5,2025-01-03\n", "order_id,ware,qty,total,date,status\n2,B,1,5,2025-01-03,paid\n",
		"payment_id,order_id,created_at,amount,status\np1,1,2025-01-02,8,failed\n", "Return ID,Order ID,Date,Status\n7,1,2025-01-05,rejected\n",
		"id,order_id,created_at,status\n5,1,2025-01-02,failed\n", "ID,Email,Created at,Status\n1,a@shop.example,2024-01-01,deleted\n",
	} {
		results := readAll(t, uk, options{}, lines, other)
		equal(t, results[0].String(), alone)
		contains(t, results[1].String(), "no column is recognised as the product")
	}
	unrelated := readAll(t, uk, options{}, strings.Replace(lines, "\n1,", "\n9,", 1), linesTable, ordersTable, "payment_id,order_id,created_at\np1,1,2025-01-02\n")
	equal(t, outcomes(unrelated[:3]), alone+"; "+joined)
	contains(t, unrelated[0].notices(), "joined to a table of orders by its column order_id", "1 with no row in the table of orders")

	returned := readAll(t, uk, options{Statuses: []string{"returned=return"}},
		"order_id,sku,qty,price,date,status\n1,A,2,4,2025-01-02,shipped\n1,A,1,4,2025-01-09,returned\n", "order_id,date,status\n1,2025-01-02,returned\n")
	equal(t, outcomes(returned), alone+"; CANCEL A 01-09T00:00 1 400")
	contains(t, outcomes(readAll(t, uk, options{}, linesTable, "order_id,date,order_currency_code\n1,2025-01-02,JPY\n2,2025-01-02,GBP\n")), `"JPY" is not in the shop's currency`)
}
