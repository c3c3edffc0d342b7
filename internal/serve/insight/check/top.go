package check

import (
	"context"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/block"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
)

// top is how many entries of a list a home page is taken to show.
const top = 20

// topOfTheWeek checks the first entries of the latest weekly list that shoppers are shown by default.
func (in *inspection) topOfTheWeek(ctx context.Context) ([]Check, error) {
	list, err := in.Rankings.List(ctx, in.shop, ranking.Query{Period: span.Weekly, Window: span.Rolling, Date: &in.active.Last})
	if err != nil || len(list.Entries) == 0 {
		return nil, err
	}
	places := list.Page(0, top)
	keys := make([]int32, len(places))
	for i, place := range places {
		keys[i] = place.Key
	}
	q := in.DB.Shop(in.shop.ID)
	products, err := q.ProductsByKey(ctx, keys)
	if err != nil {
		return nil, err
	}
	kept, err := block.KeptUnits(ctx, q, list.Window.Range, keys)
	if err != nil {
		return nil, err
	}

	var oneBuyer, noDetails []Check
	for _, place := range places {
		i := slices.IndexFunc(products, func(p dbgen.ProductDetail) bool { return p.Key == place.Key })
		if i < 0 {
			continue // An undo has taken it away since the list was published.
		}
		p := &products[i]
		if k := kept[place.Key]; 2*k.Largest > k.Units && byVolume(list.Explain(place.Entry)) {
			c := about(OneBuyer, p.ID, "%s is number %d of the latest week, and one buyer has %d of its %d units. Rank by buyers, and no one order can do that.",
				titled(p.ID, p.Name), place.Rank, k.Largest, k.Units)
			c.Formula = in.byBuyers()
			oneBuyer = append(oneBuyer, c)
		}
		if lacks := lacking(p); lacks != "" {
			noDetails = append(noDetails, about(NoDetails, p.ID, "%s is number %d of the latest week, and has %s. Complete it in the catalog, so that a storefront can show it.",
				titled(p.ID, p.Name), place.Rank, lacks))
		}
	}
	return append(oneBuyer, noDetails...), nil
}

// byVolume reports whether units and revenue add more to a score than buyers do. Where they only
// break ties, as in bestsellers, one buyer has not put the product there.
func byVolume(parts []score.Part) bool {
	var volume, buyers float64
	for _, part := range parts {
		switch {
		case part.Signal == nil:
		case *part.Signal == score.Units, *part.Signal == score.Revenue:
			volume += part.Value
		case *part.Signal == score.Buyers:
			buyers += part.Value
		}
	}
	return volume > max(buyers, 0)
}

// byBuyers returns the formula to recommend, unless the shop has made something else of it or uses it already.
func (in *inspection) byBuyers() *string {
	f, err := in.set.Named("", formula.Bestsellers)
	if err == nil && (f.IsDefault || !slices.ContainsFunc(f.Terms, func(t score.Term) bool { return t.Signal == score.Buyers && t.Weight > 0 })) {
		return nil
	}
	return new(formula.Bestsellers)
}

// lacking says which details a product has not, or returns "". One with no name is named by its ID.
func lacking(p *dbgen.ProductDetail) string {
	switch noName, noLink := p.Name == p.ID, p.URL == nil; {
	case noName && noLink:
		return "neither a name nor a link"
	case noName:
		return "no name"
	case noLink:
		return "no link"
	}
	return ""
}
