package record_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

type options = record.Options

var (
	london, _ = time.LoadLocation("Europe/London")
	uk        = &shop.Shop{Zone: london, Currency: money.Currency{Code: "GBP", Digits: 2}, PurgedBefore: shop.Epoch}
	korea     = &shop.Shop{Zone: time.FixedZone("KST", 9*3600), Currency: money.Currency{Code: "KRW"}, PurgedBefore: shop.Epoch}
	now       = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
)

type result struct {
	record.Contents
	events []record.Event
	err    error
}

func read(t testing.TB, sh *shop.Shop, content string, opts options) result {
	t.Helper()
	return readAll(t, sh, opts, content)[0]
}

// readAll reads the files of one import.
func readAll(t testing.TB, sh *shop.Shop, opts options, contents ...string) []result {
	t.Helper()
	inputs, results := make([]record.Input, len(contents)), make([]result, len(contents))
	for i, content := range contents {
		inputs[i].Stream = strings.NewReader(content)
	}
	reader, err := record.NewReader(sh, now, opts, inputs)
	if err != nil {
		return []result{{err: err}}
	}
	defer reader.Close()
	for i := range results {
		r := &results[i]
		f, err := reader.Open(t.Context(), i)
		r.err = err
		if err == nil {
			r.err = f.Read(t.Context(), record.Sink{Event: func(e *record.Event) error {
				r.events = append(r.events, *e)
				return nil
			}})
		}
		r.Contents = f.Contents
		f.Close()
	}
	return results
}

// String spells the error, or else the bad rows, or else the events.
func (r result) String() string {
	var lines []string
	if r.err != nil {
		return r.err.Error()
	}
	for _, bad := range r.BadRows {
		lines = append(lines, bad.Error())
	}
	for _, e := range r.events {
		if r.Bad == 0 && e.Part < ledger.Failed {
			lines = append(lines, fmt.Sprintf("%s %s %s %d %d", e.Type, e.Product, e.At.Time().Format("01-02T15:04"), e.Quantity, e.Amount))
		}
	}
	return strings.Join(lines, "; ")
}

func (r result) notices() string {
	var lines []string
	for _, n := range r.Notices {
		lines = append(lines, fmt.Sprint(n.Rows, " ", n.Value))
	}
	return strings.Join(lines, "; ")
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, which lacks %q", got, want)
		}
	}
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
