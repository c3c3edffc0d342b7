package graph

import (
	"context"

	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/derive/formula"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/derive/span"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

func (r *Resolver) rankingPage(ctx context.Context, q ranking.Query, page, size int) (*model.RankingPage, error) {
	caller := callerOf(ctx)
	if q.IncludeHidden {
		if err := caller.Require(shop.Admin, "includeHidden"); err != nil {
			return nil, err
		}
	}
	if err := ranking.CheckPage(page, size); err != nil {
		return nil, err
	}
	list, err := r.Rankings.List(ctx, caller.Shop, q)
	if err != nil {
		return nil, err
	}
	return model.NewRankingPage(ctx, caller, q, list, page, size), nil
}

// rankArguments tells apart the loaders of Product.rank and Product.rankHistory.
type rankArguments struct {
	field    string
	period   span.Period
	window   span.Kind
	formula  string
	dates    calendar.Range
	memberID string
	filter   ranking.Filter
}

func (a rankArguments) query(date *calendar.Date) ranking.Query {
	return ranking.Query{Period: a.period, Window: a.window, Formula: a.formula, Date: date, MemberID: a.memberID, Filter: a.filter}
}

func peersOf(p *model.Product) []*catalog.Product {
	products := make([]*catalog.Product, len(p.Peers.Members))
	for i, peer := range p.Peers.Members {
		products[i] = peer.Product
	}
	return products
}

func formulaPayload(f *formula.Formula, err error) (*model.FormulaPayload, error) {
	if err != nil {
		refused, err := userErrors(err)
		return &model.FormulaPayload{UserErrors: refused}, err
	}
	return &model.FormulaPayload{Formula: f}, nil
}

// draftOrStored returns the draft if there is one, else the formula of the name, else the default.
func (r *Resolver) draftOrStored(ctx context.Context, draft *model.FormulaInput, name string) (*score.Formula, error) {
	if draft != nil && name != "" {
		return nil, fault.New(fault.Invalid, "input", "give either formula or input, not both")
	} else if draft != nil {
		return &draft.Formula, r.Formulas.Check(ctx, shopOf(ctx), &draft.Formula)
	}
	set, err := r.Formulas.Set(ctx, shopOf(ctx))
	if err != nil {
		return nil, err
	}
	f, err := set.Choose(name, "")
	if err != nil {
		return nil, err
	}
	return &f.Formula, nil
}
