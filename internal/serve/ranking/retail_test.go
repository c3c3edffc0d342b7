package ranking_test

import (
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// TestSegmentsOfOnlineRetail takes the data set's last ten weeks, which hold a month and the one before.
func TestSegmentsOfOnlineRetail(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(PublicData(t, "online-retail"), "2011-1?-*.csv"))
	Must(t, err)
	env, _ := setUp(t)
	s := shopIn(env, "uk", "Europe/London", "GBP", time.Monday)
	_, err = env.Imports.Import(t.Context(), s.Shop, importer.Request{Paths: files, Actor: "test"})
	Must(t, err)

	model := &naive.Shop{Zone: s.Zone, WeekStart: time.Monday, Products: map[string]naive.Product{}}
	for _, file := range files {
		model.Events = append(model.Events, retailEvents(t, file, s.Zone)...)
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
	s.Upsert(products...)
	s.Refresh()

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
		Equal(t, len(model.Rank(q.Query)) > 20, true)
		compareWithModel(t, s, model, q, true)
	}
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
