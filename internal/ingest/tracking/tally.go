package tracking

import (
	"context"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Type is what a browser reports.
type Type string

// The types.
const (
	View            = Type(ledger.View)
	Cart            = Type(ledger.Cart)
	Impression Type = "IMPRESSION"
	Click      Type = "CLICK"
)

// Result says whether an event counted, or else why not. The schema's BrowserEventResult describes each.
type Result string

// The results.
const (
	Counted        Result = "COUNTED"
	Repeated       Result = "REPEATED"
	AddressLimit   Result = "ADDRESS_LIMIT"
	UnknownProduct Result = "UNKNOWN_PRODUCT"
	UnknownShelf   Result = "UNKNOWN_SHELF"
	Crawler        Result = "CRAWLER"
	Prerendered    Result = "PRERENDERED"
	Malformed      Result = "MALFORMED"
	TrackingOff    Result = "TRACKING_OFF"
)

// label returns the result as the metric has it.
func (r Result) label() string {
	switch r {
	case Counted:
		return "counted"
	case Crawler:
		return "crawler"
	}
	return "ignored"
}

// Tally is how many of a day's events had one type and result.
type Tally struct {
	Type   Type
	Result Result
	Events int64
}

// Today returns the tallies of the shop's day.
func (s *Service) Today(ctx context.Context, sh *shop.Shop) ([]*Tally, error) {
	rows, err := s.db.Shop(sh.ID).BrowserTallies(ctx, sh.Day(s.now()))
	tallies := make([]*Tally, len(rows))
	for i, row := range rows {
		tallies[i] = &Tally{Type: Type(row.Type), Result: Result(row.Result), Events: row.Events}
	}
	return tallies, err
}

// addToTallies must end its transaction, since all of a shop's calls meet at these rows.
func addToTallies(ctx context.Context, tx postgres.Tx, day calendar.Date, events []*event) error {
	counts := map[Tally]int64{}
	for _, e := range events {
		counts[Tally{Type: e.typ, Result: e.result}]++
	}
	p := dbgen.BrowserTalliesAddParams{Day: day}
	for tally, n := range counts {
		p.Types = append(p.Types, string(tally.Type))
		p.Results = append(p.Results, string(tally.Result))
		p.Events = append(p.Events, n)
	}
	return tx.BrowserTalliesAdd(ctx, p)
}
