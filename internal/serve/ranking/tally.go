package ranking

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/engine"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
	"github.com/shelfrank/shelfrank/internal/store/posting"
)

// The longest windows.
const (
	MaxTrendDays  = 14
	MaxTrendHours = ledger.RecentHours
)

// Measure names one signal over a window: so many days that end on a date, or the last hours.
type Measure struct {
	Signal score.Signal
	Days   int
	// Date is nil for today.
	Date *calendar.Date
	// Hours, if set, wins over Days.
	Hours *int
}

// tallyKey names a tally, which all filters and groups of one measure share. Like a computedKey, it
// changes with each publication.
type tallyKey struct {
	shopID   int32
	versions versionsKey
	signal   score.Signal
	market   string
	// window and baseline are days. A window of hours has none, and is told by its slots instead.
	window, baseline calendar.Range
	hours            block.Hours
}

// checkTrend gives a fault for a measure that no trend can have.
func (m Measure) checkTrend() error {
	switch {
	case m.Signal == score.Revenue:
		return fault.New(fault.Invalid, "signal", "a trend counts things, so its signal cannot be REVENUE")
	case m.Hours == nil:
		return field.Count("days", m.Days, MaxTrendDays)
	case m.Date != nil:
		return fault.New(fault.Invalid, "hours", "hours always end now, so they cannot be given with a date")
	}
	return field.Count("hours", *m.Hours, MaxTrendHours)
}

// tallyKeyOf places a checked measure in time, with the baseline that a trend needs.
func (s *Service) tallyKeyOf(ctx context.Context, sh *shop.Shop, m Measure, market string, now time.Time) (key tallyKey, err error) {
	if m.Signal.Index() < 0 {
		return key, fault.New(fault.Invalid, "signal", "there is no signal %.80q", m.Signal)
	}
	key = tallyKey{shopID: sh.ID, signal: m.Signal, market: market, window: calendar.NoDays}
	days := calendar.Range{Last: sh.Day(now)}
	if m.Hours != nil {
		since := now.Add(-time.Duration(*m.Hours) * time.Hour).Truncate(posting.Slot).UTC()
		days.First = sh.Day(since)
		key.hours = block.Hours{Since: since, Until: now.Truncate(posting.Slot).Add(posting.Slot).UTC(), Days: days}
	} else {
		if m.Date != nil {
			days.Last = *m.Date
		}
		days.First = days.Last - calendar.Date(m.Days-1)
		key.window = days
	}
	key.baseline = calendar.Range{First: days.First - score.BaselineDays, Last: days.First - 1}
	versions, err := s.Versions(ctx, sh)
	key.versions = versions.versionsKey
	return key, err
}

func (s *Service) tally(ctx context.Context, sh *shop.Shop, key tallyKey) (*engine.Tally, error) {
	today := sh.Day(s.now())
	if key.window.Days() > 0 && key.window.Last > today {
		return &engine.Tally{}, nil
	}
	return s.tallies.Get(ctx, key, func(ctx context.Context) (tally *engine.Tally, err error) {
		err = s.onDemand(ctx, sh, func(q *dbgen.Queries) (err error) {
			count := engine.Count{Signal: key.signal, Window: key.window, Baseline: key.baseline}
			if key.window.Days() == 0 {
				count.Seen, err = key.hours.Read(ctx, q, key.signal, key.market)
				if err != nil {
					return err
				}
			}
			tally, err = count.Tally(ctx, q, current(sh, today, key.market))
			return err
		})
		return tally, err
	})
}
