// Package record turns a file's rows into events and products. It needs no database.
package record

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/importer/column"
	"github.com/shelfrank/shelfrank/internal/importer/table"
	"github.com/shelfrank/shelfrank/internal/shop"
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
	// URLTemplate makes each product's link from {id} and {COLUMN}.
	URLTemplate string
}

// Reader reads files for one shop, with one set of options.
type Reader struct {
	shop     *shop.Shop
	now      time.Time
	zone     *time.Location
	opts     Options
	columns  column.Options
	statuses map[string]Effect
	types    map[string]eventType
	// What is known of each convention before a file is read.
	dates, decimals convention
}

// NewReader checks the options, and returns a reader that takes no time later than a day after now.
func NewReader(sh *shop.Shop, now time.Time, opts Options) (*Reader, error) {
	r := &Reader{shop: sh, now: now, zone: sh.Zone, opts: opts}
	r.columns.Kind = column.Kind(opts.Kind)
	r.columns.IsEventType = func(cell string) bool { return r.types[keyword(cell)] != "" }
	r.columns.IsStatus = func(cell string) bool { return r.statuses[keyword(cell)] != "" }
	r.columns.IsNoSale = r.isNoSale
	if !slices.Contains([]column.Kind{"", column.Orders, column.Events, column.Catalog}, r.columns.Kind) {
		return nil, fmt.Errorf("--kind must be orders, events or catalog, not %q", opts.Kind)
	}
	var err error
	if opts.TimeZone != "" {
		if r.zone, err = time.LoadLocation(opts.TimeZone); err != nil || opts.TimeZone == "Local" {
			return nil, fmt.Errorf("--time-zone %q is not an IANA time zone such as UTC or Europe/London", opts.TimeZone)
		}
	}
	if r.columns.Overrides, err = column.ParseOverrides(opts.Columns); err != nil {
		return nil, err
	}
	if r.statuses, err = extend(usualStatuses, "--status", opts.Statuses, effects); err != nil {
		return nil, err
	}
	if r.types, err = extend(usualTypes, "--event-type", opts.EventTypes, eventTypes); err != nil {
		return nil, err
	}
	if r.dates, err = dateOrders.given(opts.DateOrder); err != nil {
		return nil, err
	}
	if r.decimals, err = decimalMarks.given(markName(opts.Decimal)); err != nil {
		return nil, err
	}
	return r, checkTemplate(opts.URLTemplate)
}

// markName lets a decimal mark stand for its name.
func markName(mark string) string {
	return strings.NewReplacer(".", "point", "dot", "point", ",", "comma").Replace(mark)
}

// TableOptions returns the options with which to open a file for this reader.
func (r *Reader) TableOptions() table.Options {
	return table.Options{Encoding: r.opts.Encoding, IsHeading: r.columns.Overrides.IsHeading}
}
