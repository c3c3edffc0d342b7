// Package calendar has days without a time or a zone, and ranges of them.
package calendar

import (
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// Date counts days from 1970-01-01, so dates compare, add and subtract as integers.
type Date int32

const secondsPerDay = 24 * 60 * 60

// New returns the date. Like time.Date, it normalises a month or day that is out of range.
func New(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Of returns the day on which t falls in the zone.
func Of(t time.Time, zone *time.Location) Date {
	return New(t.In(zone).Date())
}

// Parse reads YYYY-MM-DD.
func Parse(s string) (Date, error) {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a date such as 2026-04-16", s)
	}
	return Of(t, time.UTC), nil
}

// UTC returns the start of the date in UTC.
func (d Date) UTC() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Start returns the first instant of the date in a zone.
func (d Date) Start(zone *time.Location) time.Time {
	year, month, day := d.UTC().Date()
	start := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if Of(start, zone) < d {
		// The clocks skipped midnight, so the day began when they changed.
		_, start = start.ZoneBounds()
	}
	return start
}

func (d Date) String() string { return d.UTC().Format(time.DateOnly) }

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = Parse(string(text))
	return err
}

// DateValue implements pgtype.DateValuer.
func (d Date) DateValue() (pgtype.Date, error) { return pgtype.Date{Time: d.UTC(), Valid: true}, nil }

// ScanDate implements pgtype.DateScanner.
func (d *Date) ScanDate(v pgtype.Date) error {
	if !v.Valid || v.InfinityModifier != pgtype.Finite {
		return errors.New("a date cannot be null or infinite")
	}
	*d = Of(v.Time, time.UTC)
	return nil
}
