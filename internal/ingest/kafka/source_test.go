package kafka_test

import (
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestMessagesBecomeEventsOnTheirOwnDays(t *testing.T) {
	f := newFixture(t)
	sent := time.Date(2025, 3, 1, 23, 59, 59, 0, time.UTC)
	f.Record(With(Order("A", "2025-01-01", 1, "1"), Vars{"id": "by-api"}))
	for _, value := range []string{
		`{"id": "a", "type": "ORDER", "productId": "A", "quantity": 2, "amount": "12.50", "memberId": "ann", "orderId": "o1", "market": "DE"}`,
		`{"id": 7, "type": "ORDER", "productId": 12345678901234567890, "quantity": 1, "amount": 0.10, "memberId": 17850, "occurredAt": null}`,
		`{"id": "c", "type": "CANCEL", "productId": "A", "quantity": 1, "amount": "6.25",
		  "occurredAt": "2025-03-04T23:00:00-05:00", "orderedAt": "2025-03-01T10:00:00Z"}`,
		`{"id": "by-api", "type": "ORDER", "productId": "A", "quantity": 1, "amount": "1"}`,
		`{"id": "v", "type": "VIEW", "productId": "A"}`,
	} {
		f.produce(&kgo.Record{Value: []byte(value), Timestamp: sent})
	}
	worker := f.worker()
	f.awaitCommitted(5)
	Equal(t, f.Select(`SELECT string_agg(concat_ws(' ', day, type, product_id, quantity, amount, member_id, order_id, market, ordered_day), '; '
		ORDER BY day, product_id) FROM ledger WHERE day > '2025-01-01'`),
		"2025-03-01 ORDER 12345678901234567890 1 10 17850; 2025-03-01 ORDER A 2 1250 ann o1 de; 2025-03-05 CANCEL A 1 625 2025-03-01")
	Equal(t, f.Select("SELECT day FROM product_metrics WHERE views = 1"), "2025-03-01")
	Equal(t, []int{counted(t, worker.Metrics, "accepted"), counted(t, worker.Metrics, "duplicate"), counted(t, f.env.Metrics, "accepted")}, []int{4, 1, 0})
}

func TestARestartInMidBatchCountsEachMessageOnce(t *testing.T) {
	f := newFixture(t)
	first := f.worker()
	f.produce(orders(0, 100)...)
	f.awaitCommitted(100)
	first.Stop()

	// The lock holds the batch between writing its events and setting its bad message aside.
	f.produce(append([]*kgo.Record{kgo.StringRecord("not JSON")}, orders(100, 5000)...)...)
	Must(t, f.env.DB.AsOwner(t.Context(), f.ID, func(tx postgres.Tx) error {
		if _, err := tx.Exec(t.Context(), "LOCK rejected_messages IN SHARE MODE"); err != nil {
			return err
		}
		// The lock would hold a worker's purge too, and so its shutdown.
		stop := f.consumeAlone()
		Eventually(t, "the batch is held", func() bool {
			return f.Select(`SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'rejected_messages'::regclass
				AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) == "1"
		})
		stop()
		return nil
	}))
	// The batch has left nothing behind.
	Equal(t, f.units(), f.committed("events"))
	Equal(t, f.rejected("offset"), nil)

	second := f.worker()
	f.awaitCommitted(5001)
	Equal(t, f.units(), 5000)
	Equal(t, f.rejected("payload"), []any{"not JSON"})
	Equal(t, counted(t, second.Metrics, "duplicate"), 0)
}

func TestADatabaseOutageIsWaitedOut(t *testing.T) {
	f := newFixture(t)
	stop := f.consumeAlone()
	f.produce(orders(0, 10)...)
	f.awaitCommitted(10)

	restore := f.closeDatabase()
	f.produce(orders(10, 30)...)
	// By the fourth failure, a commit has fallen due.
	Eventually(t, "storing has failed", func() bool { return counted(t, f.metrics, "store") >= 4 })
	Equal(t, f.committed("events"), 10)
	restore()
	f.awaitCommitted(30)
	stop()
	Equal(t, f.units(), 30)
	Equal(t, f.rejected("reason"), nil)
}

func TestAMissingShopWaitsAndHoldsUpNoOther(t *testing.T) {
	f := newFixture(t)
	theirs := orders(0, 3)
	for _, record := range theirs {
		record.Topic = "others"
	}
	f.produce(append(theirs, orders(0, 10)...)...)
	worker := f.worker("SHELFRANK_KAFKA_TOPICS=others=later, events=shop")
	f.awaitCommitted(10)
	Eventually(t, "the shop is found missing", func() bool { return counted(t, worker.Metrics, "store") > 0 })
	Equal(t, f.committed("others"), 0)

	later := f.env.Shop("later")
	Eventually(t, "its messages are committed", func() bool { return f.committed("others") == 3 })
	Equal(t, later.Select(units)+" "+f.Select(units), "3 10")
}

func TestAMissingTopicIsReported(t *testing.T) {
	f := newFixture(t)
	worker := f.worker("SHELFRANK_KAFKA_TOPICS=events=shop,misspelt=shop")
	f.produce(orders(0, 2)...)
	f.awaitCommitted(2)
	Eventually(t, "the topic is found missing", func() bool { return counted(t, worker.Metrics, "fetch") > 0 })
}

func TestWorkersShareThePartitionsAndHandThemOver(t *testing.T) {
	f := newFixture(t)
	first, second := f.worker(), f.worker()
	sent := 0
	Eventually(t, "both have had messages", func() bool {
		f.produce(orders(sent, sent+2)...)
		sent += 2
		return counted(t, first.Metrics, "accepted") > 0 && counted(t, second.Metrics, "accepted") > 0
	})
	first.Stop()
	f.produce(orders(sent, sent+10)...)
	f.awaitCommitted(sent + 10)
	Equal(t, f.units(), sent+10)
}

func TestAnAbortedTransactionCountsForNothing(t *testing.T) {
	f := newFixtureWith(t, nil, []kgo.Opt{kgo.TransactionalID("checkout")})
	for i, outcome := range []kgo.TransactionEndTry{kgo.TryAbort, kgo.TryCommit} {
		Must(t, f.client.BeginTransaction())
		f.produce(orders(2*i, 2*i+1)...)
		Must(t, f.client.EndTransaction(t.Context(), outcome))
	}
	f.worker()
	// The aborted message, its marker, and the committed one.
	Eventually(t, "the last message is committed", func() bool { return f.committed("events") >= 3 })
	Equal(t, f.units(), 1)
}
