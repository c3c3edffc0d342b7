package ledger

import (
	"slices"
	"time"
)

// standingLines returns the lines of an order's files that no newer file has replaced. The files come newest first.
func standingLines(files []*voice, zone *time.Location) []said {
	if len(files) == 1 {
		return files[0].lines()
	}
	newer := newCover(zone)
	var standing []said
	identified := map[Digest]int{}
	for _, file := range files {
		for _, l := range file.lines() {
			at, again := identified[l.Digest]
			switch {
			case !l.Identified:
				if !newer.replaces(l.Line) {
					standing = append(standing, l)
				}
			case !again:
				identified[l.Digest] = len(standing)
				standing = append(standing, l)
			// A row with an event ID is never replaced: its oldest file has the word, unless a newer has it as failed.
			case standing[at].Part != Failed && l.Part != Failed && compareAges(file.oldest, standing[at].by.oldest) < 0:
				standing[at] = l
			}
		}
		newer.add(file.Report)
	}
	return standing
}

// cover is what some files speak for, and so replace in older ones.
type cover struct {
	zone *time.Location
	// whole is set if one of them has all of the order's sales.
	whole bool
	// sales and refunds hold the times of their rows by product.
	sales, refunds map[string][]stamp
}

// stamp is the time of a row.
type stamp struct {
	at       Instant
	bareDate bool
	// withSales is set if the row's file has the order's sales.
	withSales bool
}

func newCover(zone *time.Location) *cover {
	return &cover{zone: zone, sales: map[string][]stamp{}, refunds: map[string][]stamp{}}
}

func (c *cover) add(file *Report) {
	withSales := file.placedAt() != 0
	c.whole = c.whole || file.Whole && withSales
	for i := range file.Lines {
		l := &file.Lines[i]
		times := c.sales
		if l.isRefund() {
			times = c.refunds
		} else if l.Type != Order {
			continue
		}
		s := stamp{l.At, l.BareDate, withSales}
		if known := times[l.Product]; !l.Identified && (len(known) == 0 || known[len(known)-1] != s) {
			times[l.Product] = append(known, s)
		}
	}
}

// replaces reports whether a line of an older file gives way.
//
// A newer file's lines for a product replace an older file's at an alike time, status and all. If Monday's
// file has 3 mugs and 1 cup, and Tuesday's has 2 mugs, the order has 2 mugs and 1 cup. In a format that holds
// whole orders, as Shopify's does, it has just the 2 mugs.
//
// A newer file's refunds of a product replace an older file's in the same minute, or at an alike time if
// it has the order's sales too. So two files that have only a refund, at 10:00 and at 10:15, have two refunds.
func (c *cover) replaces(l *Line) bool {
	old := stamp{at: l.rowTime(), bareDate: l.BareDate}
	if l.isRefund() {
		return slices.ContainsFunc(c.refunds[l.Product], func(s stamp) bool {
			return s.at/minute == old.at/minute || s.withSales && alike(s, old, c.zone)
		})
	}
	return c.whole || slices.ContainsFunc(c.sales[l.Product], func(s stamp) bool { return alike(s, old, c.zone) })
}

// alike reports whether a spreadsheet or a wrong time zone could make one time of the other.
//
// 09:30:27 is alike to 09:30, to 04:00:27 and to the bare date. It is not alike to 09:31:27, to 09:45:10, or
// to 09:30:27 on the next day, which may be a standing order's next delivery.
func alike(a, b stamp, zone *time.Location) bool {
	secondsA := a.at % minute / second
	secondsB := b.at % minute / second
	wholeQuarters := (a.at/minute-b.at/minute)%15 == 0
	shifted := wholeQuarters && (secondsA == secondsB || secondsA == 0 || secondsB == 0)
	if !shifted && !a.bareDate && !b.bareDate {
		return false
	}
	// By the shop's clock, since 09:30 comes again after 23 hours when summer time begins.
	apart := wallClock(a.at, zone) - wallClock(b.at, zone)
	return max(apart, -apart) < day
}

func wallClock(at Instant, zone *time.Location) Instant {
	_, offset := at.Time().In(zone).Zone()
	return at + Instant(offset)*second
}
