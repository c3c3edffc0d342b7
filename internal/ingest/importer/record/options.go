// Package record turns a file's rows into events and products. It needs no database.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// Options are what the user says about the files, spelt as in the command's flags. All may be empty.
type Options struct {
	// Source keeps the rows of one system apart from identical rows of another.
	Source string
	// Kind is orders, events or catalog.
	Kind string
	// Columns holds ROLE=COLUMN, Statuses STATUS=EFFECT and EventTypes VALUE=TYPE.
	Columns, Statuses, EventTypes []string
	// DateOrder is dmy, mdy or ymd, and Decimal is point or comma.
	DateOrder, Decimal string
	// TimeZone is the zone of times with no offset, if that is not the shop's.
	TimeZone string
	Encoding string
	// Overlap is keep or replace, for a file that is older than an earlier import's and differs from it.
	Overlap string
	// URLTemplate makes each product's link from {id} and {COLUMN}.
	URLTemplate string
	// MaxProducts, unless it is 0, refuses a file that has more products, or more rows of a catalog.
	MaxProducts int
	// Hold, if not nil, is told after each row how many bytes a file's products and orders take. Its error ends the file.
	Hold func(bytes int64) error
}

// With returns the options with some answers added. An answer replaces what was said of the same thing.
func (o Options) With(answers ...ask.Choice) (Options, error) {
	single := map[string]*string{
		"kind": &o.Kind, "date-order": &o.DateOrder, "decimal": &o.Decimal, "time-zone": &o.TimeZone, "encoding": &o.Encoding, "overlap": &o.Overlap,
	}
	lists := map[string]*[]string{"column": &o.Columns, "status": &o.Statuses, "event-type": &o.EventTypes}
	for _, a := range answers {
		if list := lists[a.Flag]; list != nil {
			key, _, _ := strings.Cut(a.Value, "=")
			*list = append(slices.DeleteFunc(slices.Clone(*list), func(s string) bool { return strings.HasPrefix(s, key+"=") }), a.Value)
		} else if option := single[a.Flag]; option != nil {
			*option = a.Value
		} else {
			return o, fmt.Errorf("%.40q is no flag that answers a question", a.Flag)
		}
	}
	return o, nil
}

// settings are options that have been checked.
type settings struct {
	Options
	// zone is nil unless the user chose one.
	zone      *time.Location
	overrides column.Overrides
	// statuses and types hold the user's own words.
	statuses        map[string]Effect
	types           map[string]eventType
	dates, decimals convention
}

func newSettings(opts Options, answers []ask.Choice) (s settings, err error) {
	s.Options, err = opts.With(answers...)
	if err != nil {
		return s, err
	}
	if !slices.Contains([]column.Kind{"", column.Orders, column.Events, column.Catalog}, column.Kind(s.Kind)) {
		return s, fmt.Errorf("--kind must be orders, events or catalog, not %q", s.Kind)
	}
	if !slices.Contains([]string{"", "keep", "replace"}, s.Overlap) {
		return s, fmt.Errorf("--overlap must be keep or replace, not %q", s.Overlap)
	}
	if s.TimeZone != "" {
		s.zone = value.ParseZone(s.TimeZone)
		if s.zone == nil {
			return s, fmt.Errorf("--time-zone %q is not an IANA time zone such as UTC or Europe/London", s.TimeZone)
		}
	}
	var errs [5]error
	s.overrides, errs[0] = column.ParseOverrides(s.Columns)
	s.statuses, errs[1] = parseWords("--status", s.Statuses, effects)
	s.types, errs[2] = parseWords("--event-type", s.EventTypes, eventTypes)
	s.dates, errs[3] = dateOrders.given(s.DateOrder)
	s.decimals, errs[4] = decimalMarks.given(strings.NewReplacer(".", "point", "dot", "point", ",", "comma").Replace(s.Decimal))
	return s, errors.Join(errors.Join(errs[:]...), checkTemplate(s.URLTemplate))
}
