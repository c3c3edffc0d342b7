package faults

import (
	"fmt"
	"strings"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

type page struct {
	Source     string
	TotalCount int
	Entries    []struct {
		Rank        int
		CarriedOver bool
		Product     struct{ ID string }
		// Both are nil for a storefront.
		Score   *float64
		Signals *struct {
			Units   int64
			Revenue int64 `json:",string"`
		}
	}
}

// listing names a list.
type listing struct {
	formula string
	naive.Query
}

// listings returns every list that the tenant's events reach, up to the day on which it began.
func (n *tenant) listings() (all []listing) {
	for _, formula := range []string{"revenue", "popularity", "units", "trending"} {
		for ago := range days {
			for _, q := range []naive.Query{
				{Period: "DAILY"}, {Period: "WEEKLY"}, {Period: "MONTHLY"}, {Period: "WEEKLY", Calendar: true}, {Period: "MONTHLY", Calendar: true},
			} {
				q.Date, q.Formula = n.model.Day(n.daysAgo(ago)), formulas[formula]
				all = append(all, listing{formula, q})
			}
		}
	}
	return all
}

func (l listing) vars() Vars {
	window := "ROLLING"
	if l.Calendar {
		window = "CALENDAR"
	}
	return Vars{"formula": l.formula, "period": l.Period, "date": l.Date.Format(time.DateOnly), "window": window}
}

func (s *server) list(key string, l listing) (p page, err error) {
	err = s.ask(key, `query($formula: String!, $period: Period!, $date: Date!, $window: Window!) {
		r: rankings(formula: $formula, period: $period, date: $date, window: $window, size: 100) {
			source totalCount entries { rank carriedOver product { id } score signals { units revenue } } } }`, l.vars(), &p)
	return p, err
}

// flaw says how a page is not a whole list of the tenant's, if it is not.
func (n *tenant) flaw(p page) string {
	if p.Source != "LIVE" && p.Source != "PUBLISHED" || p.TotalCount != depth || len(p.Entries) != depth {
		return fmt.Sprintf("it is %s, with %d entries of %d", p.Source, len(p.Entries), p.TotalCount)
	}
	seen := map[string]bool{}
	for i, e := range p.Entries {
		switch id := e.Product.ID; {
		case !strings.HasPrefix(id, n.slug+"-"):
			return id + " is another shop's"
		case e.Rank != i+1 || seen[id]:
			return fmt.Sprintf("entry %d is %s, with rank %d, or again", i+1, id, e.Rank)
		case e.Signals != nil && e.Signals.Revenue != e.Signals.Units*n.price:
			return fmt.Sprintf("%s has %+v, which are not this shop's figures", id, *e.Signals)
		case i > 0 && e.Score != nil && *e.Score > *p.Entries[i-1].Score:
			return id + " is out of order"
		}
		seen[e.Product.ID] = true
	}
	return ""
}
