package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"strconv"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/terminal"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
)

type topRow struct {
	Rank      int     `json:"rank"`
	ProductID string  `json:"productId"`
	Name      string  `json:"name"`
	Score     float64 `json:"score"`
	Units     int64   `json:"units"`
	Revenue   string  `json:"revenue"`
	Buyers    int64   `json:"buyers"`
}

func topRows(ctx context.Context, a *app.App, sh *shop.Shop, places []ranking.Place) ([]topRow, error) {
	keys := make([]int32, len(places))
	for i, place := range places {
		keys[i] = place.Key
	}
	products, err := a.Catalog.ByKey(ctx, sh, keys)
	if err != nil {
		return nil, err
	}
	rows := make([]topRow, 0, len(places))
	for _, place := range places {
		if product := products[place.Key]; product != nil {
			rows = append(rows, topRow{
				Rank: place.Rank, ProductID: product.ID, Name: product.Name, Score: place.Score,
				Units: place.Signals[score.Units.Index()], Revenue: sh.Currency.Format(place.Signals[score.Revenue.Index()]),
				Buyers: place.Signals[score.Buyers.Index()],
			})
		}
	}
	return rows, nil
}

func printTop(format string, rows []topRow) error {
	switch format {
	case "json":
		return printTopJSON(rows)
	case "csv":
		return printTopCSV(rows)
	}
	if len(rows) == 0 {
		return nil
	}
	// Names come last, since wide characters would put any later column out of line.
	table := [][]string{{"RANK", "PRODUCT", "SCORE", "UNITS", "REVENUE", "NAME"}}
	for _, r := range rows {
		table = append(table, []string{strconv.Itoa(r.Rank), r.ProductID, strconv.FormatFloat(r.Score, 'f', 4, 64), strconv.FormatInt(r.Units, 10), r.Revenue, r.Name})
	}
	return printTable(table)
}

func printTopCSV(rows []topRow) error {
	records := [][]string{{"rank", "productId", "name", "score", "units", "revenue"}}
	for _, r := range rows {
		records = append(records, []string{
			strconv.Itoa(r.Rank), terminal.Cell(r.ProductID), terminal.Cell(r.Name),
			strconv.FormatFloat(r.Score, 'f', -1, 64), strconv.FormatInt(r.Units, 10), r.Revenue,
		})
	}
	return printCSV(records)
}

func printTopJSON(rows any) error {
	encoded, err := json.MarshalIndent(rows, "", "  ")
	if err == nil {
		_, err = fmt.Println(terminal.JSON(encoded))
	}
	return err
}

func printCSV(records [][]string) error {
	// Without a byte-order mark, Excel reads UTF-8 in the system's old code page.
	if _, err := os.Stdout.WriteString("\uFEFF"); err != nil {
		return err
	}
	w := csv.NewWriter(os.Stdout)
	w.UseCRLF = true
	return w.WriteAll(records)
}
