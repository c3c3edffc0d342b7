package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// sampleSize is how many of each file's first events, and of its first products, a preview shows.
const sampleSize = 10

// samples spells a file's first events and products for a person, as tables with their headings first.
func samples(sh *shop.Shop, events []record.Event, products []*record.Product) [][][]string {
	tables := [][][]string{eventRows(sh, events), productRows(sh, products[:min(len(products), sampleSize)])}
	return slices.DeleteFunc(tables, func(rows [][]string) bool { return len(rows) == 1 })
}

func eventRows(sh *shop.Shop, events []record.Event) [][]string {
	rows := [][]string{{"LINE", "TYPE", "TIME", "PRODUCT", "QUANTITY", "AMOUNT", "ORDER", "MEMBER", "MARKET"}}
	for _, e := range events {
		rows = append(rows, []string{
			fmt.Sprint(e.Line), string(e.Type), e.At.Time().In(sh.Zone).Format(time.RFC3339Nano), e.Product,
			fmt.Sprint(e.Quantity), sh.Currency.Format(e.Amount), cmp.Or(e.Order, "-"), cmp.Or(e.Member, "-"), cmp.Or(e.Market, "-"),
		})
	}
	return rows
}

func productRows(sh *shop.Shop, products []*record.Product) [][]string {
	rows := [][]string{{"LINE", "PRODUCT", "NAME", "PARENT", "AVAILABLE", "HIDDEN", "PRICE", "BRAND", "CATEGORIES", "LINK"}}
	for _, p := range products {
		price, brand, categories := "-", "-", []string{}
		if p.Price != nil {
			price = sh.Currency.Format(*p.Price)
		}
		if p.Brand != nil {
			brand = cmp.Or(p.Brand.Name, p.Brand.ID)
		}
		for _, path := range p.Paths {
			categories = append(categories, path.String())
		}
		rows = append(rows, []string{
			fmt.Sprint(p.Place.Line), p.ID, orDash(p.Name), orDash(p.ParentID), orDash(p.Available), orDash(p.Hidden),
			price, brand, cmp.Or(strings.Join(categories, "; "), "-"), orDash(p.URL),
		})
	}
	return rows
}

func orDash[T any](value *T) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(*value)
}
