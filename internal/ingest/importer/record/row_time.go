package record

import (
	"cmp"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// moment is a time with the shop's day, and the text that it was read from.
type moment struct {
	at   time.Time
	day  calendar.Date
	text string
	// bareDate is set for midnight in the zone that it was read in, which is how spreadsheets write a date.
	bareDate bool
}

// timeText returns a role's cell, joined to the time of day if that has a column of its own.
func (r *row) timeText(role column.Role) string {
	text := r.cell(r.index(role))
	if role != column.Time || text == "" || !r.has(column.Clock) {
		return text
	}
	clock, ok := value.ParseClock(r.cell(r.index(column.Clock)))
	if !ok {
		r.fail(r.index(column.Clock), "is not a time of day")
	}
	return r.times(role).Join(text, clock)
}

// moment reads a time at which the shop takes events.
func (r *row) moment(role column.Role) moment {
	s, index := r.sheet, r.index(role)
	text := r.timeText(role)
	if role == column.Time && text != "" && text == s.lastTime.text && !s.layout.Has(column.Zone) {
		return s.lastTime
	}
	r.require(role)
	m := moment{at: r.instant(role, text), text: text}
	if r.err != nil {
		return moment{}
	}
	var err error
	m.day, err = activity.CheckTime(s.file.reader.shop, "a time", m.at, s.file.reader.now)
	if err != nil {
		r.fail(index, "is out of range: "+err.Error())
		return m
	}
	hour, minute, second := m.at.In(r.times(role).Zone).Clock()
	m.bareDate = hour+minute+second == 0
	if !r.literal {
		s.file.Latest = max(s.file.Latest, ledger.InstantOf(m.at))
	}
	if role == column.Time {
		s.lastTime = m
	}
	return m
}

func (r *row) instant(role column.Role, text string) time.Time {
	readings, err := r.times(role).Parse(text)
	if err != nil {
		r.fail(r.index(role), err)
		return time.Time{}
	}
	return time.UnixMicro(decide(r, &r.sheet.file.dates, r.index(role), &readings)).UTC()
}

type namedZone struct {
	name string
	zone *time.Location
}

// times returns the parser for a role's cell. Its zone is that of the heading, else the user's, else the row's, else the shop's.
func (r *row) times(role column.Role) value.Times {
	s := r.sheet
	times := value.Times{Zone: s.file.reader.shop.Zone, Date1904: s.Date1904, Latest: s.file.reader.now.Add(24 * time.Hour)}
	if r.index(role) >= column.Joined {
		times.Date1904 = s.orders.sheet.Date1904
	}
	switch name := r.cell(r.index(column.Zone)); {
	case s.layout.Unit(role) == column.UTC || role == column.Time && s.layout.Unit(column.Clock) == column.UTC:
		times.Zone = time.UTC
	case s.file.zone != nil:
		times.Zone = s.file.zone
	case name != "" && !r.literal:
		if name != s.lastZone.name {
			s.lastZone = namedZone{name, value.ParseZone(name)}
		}
		if s.lastZone.zone == nil {
			r.fail(r.index(column.Zone), "is no known time zone", ask.Choice{Label: "The times are in the shop's zone", Flag: "time-zone", Value: times.Zone.String()})
		}
		r.differs, times.Zone = true, cmp.Or(s.lastZone.zone, times.Zone)
	}
	return times
}
