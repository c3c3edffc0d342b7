package record

import (
	"time"

	"github.com/shelfrank/shelfrank/internal/activity"
	"github.com/shelfrank/shelfrank/internal/calendar"
	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// moment is a time with the shop's day, and the text that it was read from.
type moment struct {
	at   time.Time
	day  calendar.Date
	text string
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
	return r.sheet.times(role).Join(text, clock)
}

// moment reads a time at which the shop takes events.
func (r *row) moment(role column.Role) moment {
	s, index := r.sheet, r.index(role)
	text := r.timeText(role)
	if role == column.Time && text != "" && text == s.lastTime.text {
		return s.lastTime
	}
	r.require(role)
	m := moment{at: r.instant(role, text), text: text}
	if r.err != nil {
		return moment{}
	}
	var err error
	if m.day, err = activity.CheckTime(s.file.reader.shop, "a time", m.at, s.file.reader.now); err != nil {
		r.fail(index, "is out of range: "+err.Error())
	} else if role == column.Time {
		s.lastTime = m
	}
	return m
}

func (r *row) instant(role column.Role, text string) time.Time {
	readings, err := r.sheet.times(role).Parse(text)
	if err != nil {
		r.fail(r.index(role), err)
		return time.Time{}
	}
	return time.UnixMicro(decide(r, &r.sheet.file.dates, r.index(role), &readings)).UTC()
}

func (s *sheet) times(role column.Role) value.Times {
	reader := s.file.reader
	times := value.Times{Zone: reader.zone, Date1904: s.Date1904, Latest: reader.now.Add(24 * time.Hour)}
	if s.layout.Unit(role) == column.UTC || role == column.Time && s.layout.Unit(column.Clock) == column.UTC {
		times.Zone = time.UTC
	}
	return times
}
