package value

import (
	"errors"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// The date orders, as indexes of a time's readings.
const (
	DMY = iota
	MDY
	YMD
)

// Errors of the time parser. Their text follows the quoted value, as in: "abc" is not a date.
var (
	ErrNotTime = errors.New("is not a date")
	ErrZone    = errors.New("has a time zone that is unknown or has several meanings: write an offset, such as -0600")
)

// Times parses the times of one file.
type Times struct {
	// Zone is the zone of a time that has no offset.
	Zone *time.Location
	// Date1904 is set if serial dates count from 1904.
	Date1904 bool
	// Latest is the latest plausible time. In 2026 it keeps 31/03/25 from being read as a day in 2031.
	Latest time.Time
}

// Parse reads a date with an optional time and offset, an epoch time or a spreadsheet's serial date.
// The readings are microseconds since 1970, by date order.
func (p Times) Parse(s string) (Readings[int64], error) {
	if !isASCII(s) {
		s = eastAsianDates.Replace(width.Fold.String(s))
	}
	if whole, fraction, ok := splitPlainNumber(s); ok {
		t, err := p.parseNumeric(whole, fraction)
		return Certain(t.UnixMicro()), err
	}
	var w written
	if !w.scan(s) {
		return Readings[int64]{}, ErrNotTime
	}
	return p.readings(&w)
}

var eastAsianDates = strings.NewReplacer(
	"년", "-", "월", "-", "일", " ", "年", "-", "月", "-", "日", " ",
	"오전", " am ", "오후", " pm ", "午前", " am ", "午後", " pm ", "\u00a0", " ", "\u202f", " ", "−", "-",
)

// readings tries each order in which the date's numbers could be meant.
func (p Times) readings(w *written) (Readings[int64], error) {
	a, b, c := w.numbers[0], w.numbers[1], w.numbers[2]
	var year, month, day field
	switch {
	case w.month != 0 && w.count == 2 && a.digits == 4:
		year, month, day = a, field{value: w.month}, b
	case w.month != 0 && w.count == 2:
		year, month, day = b, field{value: w.month}, a
	case w.month == 0 && w.count == 1 && a.digits == 8:
		year, month, day = field{a.value / 10000, 4}, field{value: a.value / 100 % 100}, field{value: a.value % 100}
	case w.month != 0 || w.count != 3:
		return Readings[int64]{}, ErrNotTime
	case a.digits == 4:
		year, month, day = a, b, c
	default:
		return p.localReadings(w, [...][3]field{DMY: {c, b, a}, MDY: {c, a, b}, YMD: {a, b, c}})
	}
	t, err := p.instant(w, year, month, day)
	return Certain(t.UnixMicro()), err
}

func (p Times) localReadings(w *written, orders [maxConventions][3]field) (Readings[int64], error) {
	var all, past Readings[int64]
	failure := ErrNotTime
	for order, ymd := range orders {
		t, err := p.instant(w, ymd[0], ymd[1], ymd[2])
		if err != nil {
			if errors.Is(err, ErrZone) {
				failure = err
			}
			continue
		}
		all.add(order, t.UnixMicro())
		if t.Year() <= p.Latest.Year() {
			past.add(order, t.UnixMicro())
		}
	}
	switch {
	case past.Possible != 0:
		return past, nil
	case all.Possible != 0:
		return all, nil
	}
	return all, failure
}

func (p Times) instant(w *written, year, month, day field) (time.Time, error) {
	y, m, d := year.value, time.Month(month.value), day.value
	switch {
	case year.digits == 2 && y >= 70:
		y += 1900
	case year.digits == 2:
		y += 2000
	case year.digits != 4:
		return time.Time{}, ErrNotTime
	}
	wall := time.Date(y, m, d, w.hour, w.minute, w.second, w.micros*1000, time.UTC)
	if _, gotMonth, gotDay := wall.Date(); gotMonth != m || gotDay != d || month.digits > 2 || day.digits > 2 {
		return time.Time{}, ErrNotTime
	}
	if w.hasOffset {
		return wall.Add(-w.offset), nil
	}
	local := p.inZone(wall)
	if w.zone == "" {
		return local, nil
	}
	// An abbreviation of the file's own zone comes first, so CST is understood in America/Chicago. Looking an hour
	// either side finds both CDT and CST for the 01:30 that occurs twice in autumn.
	for _, near := range [...]time.Duration{0, -time.Hour, time.Hour} {
		if name, offset := local.Add(near).Zone(); strings.EqualFold(name, w.zone) {
			return wall.Add(-time.Duration(offset) * time.Second), nil
		}
	}
	if hours, ok := zoneHours[strings.ToUpper(w.zone)]; ok {
		return wall.Add(-hours * time.Hour), nil
	}
	return time.Time{}, ErrZone
}

// inZone returns the instant at which the zone's clocks showed wall, which is given in UTC.
func (p Times) inZone(wall time.Time) time.Time {
	y, m, d := wall.Date()
	hour, minute, second := wall.Clock()
	t := time.Date(y, m, d, hour, minute, second, wall.Nanosecond(), p.Zone)
	// Where summer time skips midnight, time.Date may answer with the evening before.
	if t.Day() != d {
		return t.Add(time.Hour)
	}
	return t
}
