package naive

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// UnitPrice is what a unit costs in a random report, in minor units.
const UnitPrice = 400

func march(day int, clock string) time.Time {
	at, err := time.Parse(time.DateTime, fmt.Sprintf("2025-03-%02d %s", day, clock))
	if err != nil {
		panic(err)
	}
	return at
}

var (
	// saleTimes are one time as it was, without its seconds, in another zone and as a bare date; a time
	// that is not alike; the next day's delivery; and a former store's order.
	saleTimes = []time.Time{
		march(3, "09:30:27"), march(3, "09:30:27"), march(3, "09:30:27"), march(3, "09:30:00"), march(3, "04:00:27"), march(3, "00:00:00"),
		march(3, "09:41:05"), march(4, "09:30:27"), march(3, "09:30:27").AddDate(0, -2, 0),
	}
	refundTimes = []time.Time{march(5, "10:00:00"), march(5, "10:00:40"), march(5, "10:15:00"), march(8, "11:00:00"), march(14, "08:00:00")}
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomLines(r *rand.Rand, n int, at time.Time) (lines []OrderLine) {
	for range n {
		quantity := 1 + r.Int64N(3)
		l := OrderLine{Product: pick(r, "A", "A", "B"), At: at, Quantity: quantity, Amount: quantity * UnitPrice}
		if at.IsZero() {
			l.Product = pick(r, "A", "A", "B", "C")
			l.At = pick(r, refundTimes...)
			l.Refund = true
		} else {
			l.Shelf = pick(r, "", "home", "home", "gifts", "nowhere")
		}
		lines = append(lines, l)
	}
	return lines
}

// RandomHistory returns some reports about one order ID. No two states, and no two files, have the same
// age, so their order of arrival must change nothing.
func RandomHistory(r *rand.Rand, size int) (reports []*Report) {
	for i := range size {
		age := march(pick(r, 4, 6, 9, 12), "12:00:00").Add(time.Duration(i) * time.Second)
		report := &Report{Way: pick(r, "state", "file", "file", "file", "event", "event"), Age: age, Member: pick(r, "ada", "bo", "")}
		placed := pick(r, saleTimes...)
		switch report.Way {
		case "state":
			report.PlacedAt = placed
			report.Status = pick(r, "PLACED", "PLACED", "PLACED", "CANCELLED", "VOID")
			report.Lines = append(randomLines(r, r.IntN(3), placed), randomLines(r, r.IntN(2), time.Time{})...)
			if report.Status == "CANCELLED" {
				report.CancelledAt = pick(r, time.Time{}, march(7, "12:00:00"))
			}
		case "event":
			report.Lines = randomLines(r, 1, pick(r, placed, time.Time{}))
		default:
			randomFile(r, report, placed)
		}
		reports = append(reports, report)
	}
	return reports
}

func randomFile(r *rand.Rand, file *Report, placed time.Time) {
	file.Source = pick(r, "", "", "", "", "web", "till")
	file.Whole = r.IntN(4) == 0
	file.Lines = randomLines(r, pick(r, 0, 1, 1, 2, 2, 3), placed)
	status := pick(r, "paid", "paid", "paid", "cancelled", "failed", "")
	cancelledAt := pick(r, time.Time{}, march(7, "12:00:00"))
	for i := range file.Lines {
		l := &file.Lines[i]
		l.Status = status
		// The exports of whole orders have no such column.
		if file.Whole {
			l.Shelf = ""
		}
		if status == "" {
			l.Status = pick(r, "paid", "cancelled", "failed")
		}
		if l.Status == "cancelled" {
			l.CancelledAt = cancelledAt
		}
	}
	if len(file.Lines) == 0 || r.IntN(3) == 0 {
		file.Lines = append(file.Lines, randomLines(r, 1+r.IntN(2), time.Time{})...)
	}
	// A file is at least as new as its rows. It keeps the seconds that set it apart from the others.
	for _, l := range file.Lines {
		for file.Age.Before(l.At) || file.Age.Before(l.CancelledAt) {
			file.Age = file.Age.AddDate(0, 0, 1)
		}
	}
}

// Totals sums events by type, product and day. Each has its count, units and money.
func Totals(events []Event) map[string][3]int64 {
	totals := map[string][3]int64{}
	for _, e := range events {
		key := fmt.Sprint(e.Type, " ", e.Product, " ", e.At.UTC().Format(time.DateOnly))
		totals[key] = [3]int64{totals[key][0] + 1, totals[key][1] + e.Quantity, totals[key][2] + e.Amount}
	}
	return totals
}
