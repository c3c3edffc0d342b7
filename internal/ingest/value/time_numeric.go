package value

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// splitPlainNumber splits digits with at most one decimal mark.
func splitPlainNumber(s string) (whole, fraction string, ok bool) {
	whole = s
	if i := strings.IndexAny(s, ".,"); i >= 0 {
		whole, fraction = s[:i], s[i+1:]
	}
	return whole, fraction, whole != "" && allDigits(whole) && allDigits(fraction)
}

// parseNumeric reads a time that is a plain number, by its count of digits: 5 is a spreadsheet's serial date, 8 is
// YYYYMMDD, 10 is Unix seconds, 13 is milliseconds, and so on. No two kinds of one length both fall between 1990 and
// the present.
func (p Times) parseNumeric(whole, fraction string) (time.Time, error) {
	n, err := strconv.ParseInt(whole, 10, 64)
	if err != nil {
		return time.Time{}, ErrNotTime
	}
	switch digits := len(whole); {
	case digits == 5:
		epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
		if p.Date1904 {
			epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		return p.inZone(epoch.AddDate(0, 0, int(n)).Add(dayFraction(fraction))), nil
	case digits == 8 || digits == 14 || digits == 12 && whole < "3":
		wall, err := time.Parse("20060102150405"[:digits], whole)
		if err != nil || strings.Trim(fraction, "0") != "" {
			return time.Time{}, ErrNotTime
		}
		return p.inZone(wall), nil
	case digits == 9 || digits == 10:
		return time.Unix(n, int64(micros(fraction))*1000), nil
	case digits == 12 || digits == 13:
		return time.UnixMilli(n), nil
	case digits == 15 || digits == 16:
		return time.UnixMicro(n), nil
	case digits == 18 || digits == 19:
		return time.Unix(0, n), nil
	}
	return time.Time{}, ErrNotTime
}

// dayFraction turns a serial date's decimals into a time of day: "75" is 18:00. With fewer than 9 decimals it rounds to
// a second, and otherwise to a millisecond.
func dayFraction(fraction string) time.Duration {
	f, _ := strconv.ParseFloat("0."+fraction, 64)
	unit := time.Millisecond
	if len(fraction) < 9 {
		unit = time.Second
	}
	return time.Duration(math.Round(f*float64(24*time.Hour/unit))) * unit
}

// micros reads the decimals of a second.
func micros(fraction string) int {
	n := 0
	for i := range 6 {
		n *= 10
		if i < len(fraction) {
			n += int(fraction[i] - '0')
		}
	}
	return n
}

// ParseClock reads a time of day with no date, or a spreadsheet's fraction of a day.
// It returns text that Times.Parse takes after a date.
func ParseClock(s string) (string, bool) {
	if f, err := strconv.ParseFloat(s, 64); err == nil {
		if !(f >= 0 && f < 1) {
			return "", false
		}
		_, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, 64), ".")
		return time.Time{}.Add(dayFraction(fraction)).Format("15:04:05.000"), true
	}
	var w written
	return s, w.scan(eastAsianDates.Replace(s)) && w.hasClock && w.count == 0 && w.month == 0
}

// Join puts a date and a time of day from ParseClock together, for Parse.
// A date that has a time of its own, other than the midnight that spreadsheets add, is left as it is.
func (p Times) Join(date, clock string) string {
	if whole, fraction, ok := splitPlainNumber(date); ok {
		t, err := p.parseNumeric(whole, fraction)
		if err != nil || len(whole) > 8 || strings.Trim(fraction, "0") != "" {
			return date
		}
		date = t.Format(time.DateOnly)
	}
	date = midnight.ReplaceAllString(date, "")
	if strings.Contains(date, ":") {
		return date
	}
	return date + " " + clock
}

var midnight = regexp.MustCompile(`[T ]0?0:00(:00(\.0+)?)?$`)
