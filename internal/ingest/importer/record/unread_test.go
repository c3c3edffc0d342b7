package record_test

import "testing"

func TestAStatusIsKnownByItsValues(t *testing.T) {
	for _, heading := range []string{"post_status", "Order Status Name", "진행상태"} {
		file := "sku,qty,price,date," + heading + "\nA,1,2,2025-01-02,wc-completed\nB,1,2,2025-01-02,Failed\n"
		equal(t, read(t, uk, file, options{}).String(), "ORDER A 01-02T00:00 1 200")
	}
	equal(t, read(t, uk, "sku,qty,price,date,Marital status\nA,1,2,2025-01-02,single\n", options{}).String(), "ORDER A 01-02T00:00 1 200")
}

func TestWhatIsNotReadIsToldOf(t *testing.T) {
	for file, want := range map[string]string{
		"sku,qty,price,date,Type\nA,1,2,2025-01-02,Invoice\nA,1,2,2025-01-03,Credit\n":                               `0 rows with "Credit" in column "Type" count as sales, though they may not be: give --column status=Type`,
		"sku,qty,price,date,Discount %\nA,1,2,2025-01-02,20\n":                                                       `0 column "Discount %" is not taken off the price: to count it, give the file a column of line totals`,
		"date,event,sku,count\n2025-01-02,view,A,120\n2025-01-02,like,A,1\n2025-01-02,cart,A,2\n":                    "1 with a quantity on a view or a like, which is not read: each row is one event",
		"order,sku,qty,total,date\n1,A,1,5,2025-01-02\n1,B,1,5,2025-01-02\n2,A,1,5,2025-01-02\n2,C,1,5,2025-01-02\n": "",
	} {
		r := read(t, uk, file, options{})
		if r.err != nil {
			t.Error(r.err)
		}
		equal(t, r.notices(), want)
	}
}
