package ledger

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shelfrank/shelfrank/internal/platform/money"
)

func TestARefundIsSharedAmongAProductsLinesByTheirUnits(t *testing.T) {
	sale := func(shelf string, quantity, amount int64) Entry {
		return Entry{Type: Order, Product: "mug", Shelf: shelf, Quantity: quantity, Amount: amount}
	}
	refund := func(quantity, amount int64) Entry {
		return Entry{Type: Cancel, Product: "mug", Quantity: quantity, Amount: amount}
	}
	for _, c := range []struct {
		name, want string
		entries    []Entry
	}{
		{"in proportion", "[home 3 3000]", []Entry{sale("home", 6, 6000), sale("", 2, 2000), refund(4, 4000)}},
		{"a half goes against the shelf", "[home 1 1500]", []Entry{sale("", 1, 1000), sale("home", 3, 3000), refund(2, 2000)}},
		{"by units and not by money", "[gifts 1 2600 home 1 600]", []Entry{sale("home", 1, 1000), sale("gifts", 1, 3000), refund(0, 800)}},
		{"a cheap line gives only what it has", "[gifts 1 1000]", []Entry{sale("gifts", 2, 6000), sale("home", 1, 1000), refund(2, 6000)}},
		{"a full refund leaves nothing", "[]", []Entry{sale("gifts", 1, 3000), sale("home", 1, 1000), refund(2, 4000)}},
		{"money with no units", "[home 0 300]", []Entry{sale("home", 0, 500), refund(0, 200)}},
		{"another product's or order's refund", "[home 1 1000]", []Entry{
			sale("home", 1, 1000), {Type: Cancel, Product: "cup", Quantity: 1, Amount: 9}, {Type: Cancel, Product: "mug", Nth: 1, Quantity: 1, Amount: 9},
		}},
		{"the largest figures", fmt.Sprint("[home 1000000000 ", money.Max/4, "]"), []Entry{
			sale("home", 2e9, money.Max/2), sale("", 2e9, money.Max/2), refund(2e9, money.Max/2),
		}},
	} {
		got := column(shelfSales(c.entries), func(s shelfSale) string { return fmt.Sprint(s.handle, " ", s.quantity, " ", s.amount) })
		slices.Sort(got)
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}
