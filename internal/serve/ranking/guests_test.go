package ranking_test

import (
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func importText(t *testing.T, env *Env, s *Shop, text string) *importer.Summary {
	t.Helper()
	summary, err := env.Imports.Import(t.Context(), s.Shop, importer.Request{Paths: []string{importer.Stdin}, Stdin: strings.NewReader(text), Actor: "test"})
	Must(t, err)
	Must(t, summary.Files[0].Err)
	return summary
}

func TestAGiftAddsUnitsAndNoBuyer(t *testing.T) {
	_, s := setUp(t)
	ann := func(state Vars, refunds ...Vars) Vars {
		return With(state, Vars{"memberId": "ann", "refunds": append([]Vars{}, refunds...)})
	}
	// An order that is all free has no gifts.
	s.Sync(State("1", yesterday, yesterday, Line("mug", 1, "5"), Line("tote", 2, "0")), State("2", yesterday, yesterday, Line("ebook", 1, "0")))
	Equal(t, buyers(s, ""), "[mug ebook][1 1]")
	Equal(t, page(s.Admin, `period: WEEKLY, formula: "units", size: 1`).Text("page.entries.*.signals.units"), "[2]")

	// A paid line that comes later makes a gift of the first.
	s.Record(With(Order("pen", yesterday, 1, "0"), Vars{"orderId": "3"}))
	Equal(t, buyers(s, ""), "[mug ebook pen][1 1 1]")
	s.Record(With(Order("mug", yesterday, 1, "5"), Vars{"orderId": "3"}))
	Equal(t, buyers(s, ""), "[mug ebook][2 1]")

	// Giving a gift back takes nothing from what the buyer paid for, in that order or in another.
	twoForOne := func() Vars { return State("4", yesterday, today, Line("cup", 1, "9"), Line("cup", 1, "0")) }
	s.Sync(ann(twoForOne(), Refund(today, Line("cup", 1, "0"))))
	Equal(t, buyers(s, ""), "[mug cup ebook][2 1 1]")
	s.Sync(ann(twoForOne(), Refund(today, Line("cup", 1, "9"))))
	Equal(t, buyers(s, ""), "[mug ebook][2 1]")
	s.Sync(ann(With(twoForOne(), Vars{"status": "CANCELLED"})), ann(State("5", yesterday, yesterday, Line("cup", 1, "9"))))
	Equal(t, buyers(s, ""), "[mug cup ebook][2 1 1]")
}

func TestAGuestIsOneBuyerADayWhoseAddressIsNeverKept(t *testing.T) {
	env, s := setUp(t, KeepLog)
	const dayBefore = "2026-04-18"
	order := func(id, day string, more Vars) Vars { return With(State(id, day, day, Line("mug", 1, "5")), more) }
	s.Sync(order("1", yesterday, Vars{"guestKey": "quirinella@buyer.example"}), order("2", yesterday, Vars{"guestKey": " Quirinella@Buyer.example "}))
	s.Record(With(Order("mug", yesterday, 1, "5"), Vars{"guestKey": "QUIRINELLA@buyer.example"}))
	importText(t, env, s, "Order,Customer ID,Email,SKU,Qty,Price,Date\n"+
		"3,0,quirinella@buyer.example,pen,1,1,2026-04-19 09:00\n3,0,,mug,1,5,2026-04-19 09:00\n")
	Equal(t, buyers(s, ""), "[mug pen][1 1]")

	s.Sync(order("4", dayBefore, Vars{"guestKey": "quirinella@buyer.example"}))
	Equal(t, buyers(s, ""), "[mug pen][2 1]")
	Equal(t, s.Select("SELECT count(DISTINCT guest) FROM ledger"), "2")
	other := env.Shop("other")
	other.Sync(order("1", yesterday, Vars{"guestKey": "quirinella@buyer.example"}))
	Equal(t, s.Select("SELECT count(*) FROM ledger WHERE guest = "+other.Select("SELECT guest FROM ledger")), "0")

	// A member is no guest, and once erased does not become one.
	s.Sync(order("5", yesterday, Vars{"memberId": "ann", "guestKey": "quirinella@buyer.example"}))
	Equal(t, buyers(s, ""), "[mug pen][3 1]")
	_, err := env.Stats.Erase(t.Context(), s.Shop, "test", "ann")
	Must(t, err)
	s.Sync(order("5", yesterday, Vars{"updatedAt": Noon(today), "guestKey": "quirinella@buyer.example"}))
	Equal(t, buyers(s, ""), "[mug pen][3 1]")

	// Neither is it kept of what is refused.
	s.Backend.Do(OrdersSync, Vars{"orders": []Vars{order("6", "soon", Vars{"guestKey": "quirinella@buyer.example"})}})
	s.Backend.Do(OrdersSync, Vars{"orders": []Vars{order("6", yesterday, Vars{"guestKey": Vars{"email": "quirinella@buyer.example"}})}})
	Equal(t, s.TablesHolding("quirinella", "Quirinella", "QUIRINELLA"), nil)
	Equal(t, strings.Contains(strings.ToLower(env.Logged()), "quirinella"), false)
}

func TestPlaceholdersInAFileAreNoMember(t *testing.T) {
	env, s := setUp(t)
	file := "Order,Customer ID,Email,SKU,Qty,Price,Date\n"
	for i, who := range []string{"0,", "0,", "0.0,", "Guest,", "guest,", "GUEST,none", "-1,none", "Walk-in,", "Walk-in,", "10,", "10,"} {
		file += string(rune('a'+i)) + "," + who + ",mug,1,5,2026-04-19 09:00\n"
	}
	importText(t, env, s, file)
	Equal(t, buyers(s, ""), "[mug][10]")
	Equal(t, s.Select("SELECT string_agg(DISTINCT member_id, ' ') FROM ledger"), "10")
}
