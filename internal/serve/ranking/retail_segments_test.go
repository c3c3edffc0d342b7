package ranking_test

import (
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// checkSegments compares categories' and brands' lists with a naive ranking.
func (r *retail) checkSegments(t *testing.T) {
	model := &naive.Shop{Zone: r.Zone, WeekStart: time.Monday, Products: map[string]naive.Product{}}
	for _, file := range r.files {
		// The last ten weeks hold a month and the one before.
		if filepath.Base(file) >= "2011-10" {
			model.Events = append(model.Events, retailEvents(t, file, r.Zone)...)
		}
	}
	var products []Vars
	for _, e := range model.Events {
		if _, known := model.Products[e.Product]; !known {
			n := crc32.ChecksumIEEE([]byte(e.Product))
			p := naive.Product{Brand: fmt.Sprint("b", n%40), Categories: []string{fmt.Sprint("c", n/40%7), fmt.Sprint("d", n/280%2)}, SoldOut: n/560%5 == 0}
			model.Products[e.Product] = p
			products = append(products, Vars{
				"id": e.Product, "brand": Vars{"id": p.Brand}, "categories": []Vars{{"id": p.Categories[0]}, {"id": p.Categories[1]}}, "available": !p.SoldOut,
			})
		}
	}
	r.Upsert(products...)
	r.Refresh()

	last := time.Date(2011, 12, 9, 0, 0, 0, 0, time.UTC)
	for _, q := range []namedQuery{
		{naive.Query{Period: "DAILY", Date: last}, "revenue"},
		{naive.Query{Period: "DAILY", Date: last.AddDate(0, 0, -5), Category: "c1"}, "units"},
		{naive.Query{Period: "WEEKLY", Date: last, Brand: "b7"}, "revenue"},
		{naive.Query{Period: "WEEKLY", Calendar: true, Date: last.AddDate(0, 0, -10), Brand: "b3", Category: "d0"}, "popularity"},
		{naive.Query{Period: "MONTHLY", Date: last, Category: "d1", AvailableOnly: true}, "revenue"},
		{naive.Query{Period: "MONTHLY", Calendar: true, Date: last.AddDate(0, -1, 0), Category: "c4"}, "units"},
		{naive.Query{Period: "WEEKLY", Date: last, Category: "d1"}, "bestsellers"},
		{naive.Query{First: last.AddDate(0, 0, -14), Date: last.AddDate(0, 0, -11), Category: "c2"}, "revenue"},
	} {
		q.Formula = naive.Builtin[q.formula]
		entries := compareWithModel(t, r.Shop, since(*model, q.Query), q, true)
		Equal(t, entries > 20, true)
	}
}

// since returns the model without the events that are too old to bear on the list or on the one
// before it. The naive ranking reads every event that it has, each time.
func since(model naive.Shop, q naive.Query) *naive.Shop {
	first, _ := model.Window(model.Previous(q))
	// A daily list carries over from the day before.
	first = first.AddDate(0, 0, -1)
	model.Events = slices.DeleteFunc(slices.Clone(model.Events), func(e naive.Event) bool { return model.Day(e.At).Before(first) })
	return &model
}

// retailEvents reads a file without the importer.
func retailEvents(t *testing.T, file string, zone *time.Location) (events []naive.Event) {
	f, err := os.Open(file)
	Must(t, err)
	defer f.Close()
	rows, err := csv.NewReader(f).ReadAll()
	Must(t, err)
	for _, row := range rows[1:] {
		quantity, err := strconv.ParseInt(row[3], 10, 64)
		Must(t, err)
		at, err := time.ParseInLocation(time.DateTime, row[4], zone)
		Must(t, err)
		amount := decimal.RequireFromString(row[5]).Mul(decimal.New(quantity, 2)).Round(0).IntPart()
		e := naive.Event{Type: "ORDER", Product: strings.TrimSpace(row[1]), At: at, Quantity: quantity, Amount: amount, Order: row[0], Member: row[6]}
		if quantity < 0 {
			e.Type, e.Quantity, e.Amount = "CANCEL", -quantity, -amount
		}
		events = append(events, e)
	}
	return events
}
