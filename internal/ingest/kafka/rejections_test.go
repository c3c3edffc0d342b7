package kafka_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestBadMessagesAreSetAsideOnceAndThePartitionMovesOn(t *testing.T) {
	f := newFixture(t)
	const view, notJSON = `{"id": "x", "type": "VIEW", "productId": "A"`, "the message must be one JSON object, in UTF-8"
	var reasons []any
	for _, c := range []struct{ value, reason string }{
		{view + `, "orderId": "` + strings.Repeat("é", 40_000) + `"}`, "the message is over the limit of 64 KiB"},
		{"\x00\x00\x00\x00\x07\xff", notJSON},
		{"", notJSON},
		{"null", notJSON},
		{view, notJSON},
		{"[" + view + "}]", notJSON},
		{view + "}\n" + view + "}", notJSON},
		{view + `, "orderId": "` + "\xe9" + `"}`, notJSON},
		{view + `, "occuredAt\u0000": "2025-01-01T00:00:00Z"}`, `json: unknown field "occuredAt\x00"`},
		{view + `, "quantity": 1.5}`, "quantity must be a whole number of 32 bits"},
		{view + `, "memberId": {}}`, "memberId must be a string"},
		{view + `, "memberId": "\u0000"}`, "memberId must be UTF-8 text with no NUL character"},
		{`{"type": "VIEW", "productId": "A"}`, "id must not be blank"},
		{`{"id": "x", "type": "ORDER", "productId": "A"}`, "ORDER needs a quantity of 1 or more"},
	} {
		f.produce(kgo.StringRecord(c.value))
		reasons = slices.Insert(reasons, 0, any(c.reason))
	}
	f.produce(append(orders(0, 1), &kgo.Record{})...)
	reasons = slices.Insert(reasons, 0, any(notJSON))
	worker := f.worker()
	f.awaitCommitted(16)
	Equal(t, f.rejected("reason"), reasons)
	Equal(t, []int{f.units(), counted(t, worker.Metrics, "rejected")}, []int{1, 15})

	payloads, sizes := f.rejected("payload"), f.rejected("size")
	Equal(t, []any{payloads[0], payloads[13], sizes[13], sizes[14]}, []any{"", "\x00\x00\x00\x00\x07\uFFFD", 6.0, 80_060.0})
	Equal(t, f.Select("SELECT max(length(payload)) FROM rejected_messages"), "4096")
	page := f.Admin.Query(`{ rejectedMessages(first: 1) { nodes { topic partition offset } pageInfo { hasNextPage } } }`, nil)
	Equal(t, page.Text("rejectedMessages"), "map[nodes:[map[offset:15 partition:0 topic:events]] pageInfo:map[hasNextPage:true]]")
	Equal(t, f.Backend.Do(`{ rejectedMessages { nodes { id } } }`, nil).Code(), "FORBIDDEN")
	Equal(t, f.env.Shop("other").Admin.Query(`{ rejectedMessages { nodes { id } } }`, nil).Text("rejectedMessages.nodes"), "[]")

	// Another group is sent everything again. Two of the bad messages are views, whose offsets make them duplicates.
	ids := f.rejected("id")
	again := f.worker("SHELFRANK_KAFKA_GROUP=again")
	Eventually(t, "all is redelivered", func() bool {
		return counted(t, again.Metrics, "rejected") == 13 && counted(t, again.Metrics, "duplicate") == 3
	})
	Equal(t, f.rejected("id"), ids)
	Equal(t, f.units(), 1)
}

func TestRejectedMessagesAreBoundedInNumberAndAge(t *testing.T) {
	f := newFixture(t)
	flood := make([]*kgo.Record, 10_050)
	for i := range flood {
		flood[i] = kgo.StringRecord("?")
	}
	f.produce(flood...)
	f.consumeAlone()
	f.awaitCommitted(len(flood))
	keptAfter := func(d time.Duration) string {
		f.env.Clock.Advance(d)
		Must(t, f.env.Rejections.Purge(t.Context(), f.Shop.Shop))
		return f.Select(`SELECT (count(*), min("offset")) FROM rejected_messages`)
	}
	Equal(t, keptAfter(29*24*time.Hour), "(10000,50)")
	Equal(t, keptAfter(2*24*time.Hour), "(0,)")
}

func TestErasingAMemberDropsTheirRejectedPayloads(t *testing.T) {
	f := newFixture(t)
	const others = `{"id": "x", "memberId": "joanna"}`
	for _, value := range []string{`{"id": "x", "memberId": "\u0061nn"}`, `{"memberId": "ann", "cut short`, others, "nobody's"} {
		f.produce(kgo.StringRecord(value))
	}
	f.consumeAlone()
	f.awaitCommitted(4)
	f.Admin.Query(`mutation { memberErase(memberId: "ann") { events } }`, nil)
	Equal(t, f.rejected("payload"), []any{"nobody's", others, nil, nil})
	Equal(t, f.Select("SELECT string_agg(member_id, ' ') FROM rejected_messages"), "joanna")
}

func TestAGuestsKeyIsInNoRejectedMessageOrLog(t *testing.T) {
	f := newFixture(t)
	const sale = `{"type": "ORDER", "productId": "A", "quantity": 1, "amount": "1", `
	messages := []string{
		sale + `"id": "1", "guestKey": "quirinella@buyer.example"}`,
		sale + `"id": "2", "guestKey": "Quirinella@buyer.example"}`,
		sale + `"guestKey": "quirinella@buyer.example"}`,
		sale + `"guestKey": "the \"quirinella\", of Larchmont"}`,
		sale + `"guestKey": {"kind": "name", "is": "quirinella"}}`,
		sale + `"guest_key": "quirinella"}`,
		sale + `"email": "quirinella\u0040buyer.example"}`,
		sale + `"quirinella@buyer.example": true}`,
		sale + `"id": "3", "occurredAt": "quirinella@buyer.example"}`,
		sale + `"guestKey": "quirinella`,
		`"{\"guestKey\": \"quirinella\"}"`,
		strings.Repeat(" ", 4086) + "quirinella@buyer.example",
		strings.Join(strings.Split("quirinella@buyer.example", ""), "\x00"),
	}
	for _, message := range messages {
		f.produce(kgo.StringRecord(message))
	}
	worker := f.worker(KeepLog)
	f.awaitCommitted(len(messages))
	Equal(t, f.Select("SELECT (count(*), count(DISTINCT guest)) FROM ledger"), "(2,1)")
	payloads := f.rejected("payload")
	Equal(t, []any{payloads[0], payloads[10]}, []any{strings.Repeat("*", 24), sale + `"guestKey": **************************}`})
	Equal(t, f.TablesHolding("quirinella", "Quirinella"), nil)
	Equal(t, strings.Contains(worker.Logged(), "uirinella"), false)
}
