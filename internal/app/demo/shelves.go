package demo

import (
	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/tracking"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
)

func shelves() []*shelf.Definition {
	home := shelf.New("home", "This week's best sellers")
	home.MaxPerBrand = new(3)
	home.Pins = []*shelf.Pin{{ProductID: "SKU-1022", Position: 2}}
	gifts := shelf.New("gifts", "Gifts under $30")
	gifts.Size = 8
	gifts.MaxPerBrand = new(2)
	gifts.Filter.MaxPrice = new("30")
	together := shelf.New("together", "Bought together")
	together.List = ranking.Together
	together.Size = 4
	return []*shelf.Definition{home, gifts, together}
}

// visitShelves makes a fifth of the events' sales follow a click on a shelf: the first twelve
// on home, the other cheap ones on gifts, and the rest on together. It returns clicks and impressions to match.
func (g *generator) visitShelves() (visits []tracking.ShelfVisits) {
	shelfOf := map[string]string{}
	for i, p := range Products() {
		if i < 12 {
			shelfOf[p.ID] = "home"
		} else if p.Cents <= 3000 {
			shelfOf[p.ID] = "gifts"
		} else {
			shelfOf[p.ID] = "together"
		}
	}
	visitors := map[tracking.ShelfVisits]int64{}
	for _, e := range g.events {
		handle := shelfOf[e.ProductID]
		if e.Type != activity.Order || g.random.IntN(5) > 0 {
			continue
		}
		e.Shelf = &handle
		// The shop is in UTC, so a time begins with its day.
		day, _ := calendar.Parse((*e.OccurredAt)[:len("2006-01-02")])
		visitors[tracking.ShelfVisits{Handle: handle, Day: day, ProductID: e.ProductID}] += 3 + g.random.Int64N(10)
		visitors[tracking.ShelfVisits{Handle: handle, Day: day}] += 60 + g.random.Int64N(80)
	}
	for v, n := range visitors {
		v.Visitors = n
		visits = append(visits, v)
	}
	return visits
}
