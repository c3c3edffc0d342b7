package formula

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// Share is an arm as an admin asks for it: a formula's name, and the percentage of members who get it.
type Share struct {
	Formula string `json:"formula"`
	Percent int    `json:"percent"`
}

// SetExperiment replaces the experiment. Members outside all shares get the default formula, so an empty list of shares
// ends it. If expected is not nil and differs from the present arms, it returns a StaleVersion fault.
func (s *Service) SetExperiment(ctx context.Context, sh *shop.Shop, actor string, shares, expected []*Share) (arms []*Arm, err error) {
	err = s.change(ctx, sh, audit.Change{Actor: actor, Action: "experimentSet", Detail: shares}, func(tx postgres.Tx, set *Set) error {
		same := func(arm *Arm, share *Share) bool { return Share{arm.Formula.Name, arm.Percent} == *share }
		if expected != nil && !slices.EqualFunc(set.Experiment, expected, same) {
			return fault.New(fault.StaleVersion, "expectedArms", "the experiment has been changed since it was read")
		}
		if err := tx.ExperimentClear(ctx); err != nil {
			return err
		}
		total := 0
		for i, share := range shares {
			f, err := set.Named("formula", share.Formula)
			if err != nil {
				return fault.As(err).At(i)
			}
			if err := f.checkLists("formula"); err != nil {
				return err.At(i)
			}
			if slices.ContainsFunc(arms, func(arm *Arm) bool { return arm.Formula == f }) {
				return fault.New(fault.Invalid, "formula", "formula %q has two arms", f.Name).At(i)
			}
			total += share.Percent
			if share.Percent < 1 || total > 100 {
				return fault.New(fault.Invalid, "percent", "each percent must be 1 or more, and together at most 100").At(i)
			}
			arms = append(arms, &Arm{f, share.Percent})
			if err := tx.ExperimentArmInsert(ctx, dbgen.ExperimentArmInsertParams{Position: int32(i), FormulaID: f.ID, Percent: int32(share.Percent)}); err != nil {
				return err
			}
		}
		if slices.EqualFunc(set.Experiment, arms, func(a, b *Arm) bool { return *a == *b }) {
			return nil
		}
		return s.beginExperiment(ctx, tx, set, arms)
	})
	return arms, err
}

// beginExperiment ends the history's running experiment, and adds one if there are arms.
func (s *Service) beginExperiment(ctx context.Context, tx postgres.Tx, set *Set, arms []*Arm) error {
	now := s.now()
	if err := tx.ExperimentEnd(ctx, now); err != nil || len(arms) == 0 {
		return err
	}
	shares := make([]Share, len(arms))
	for i, arm := range arms {
		shares[i] = Share{arm.Formula.Name, arm.Percent}
	}
	stored, err := json.Marshal(shares)
	if err != nil {
		return err
	}
	fallback, err := set.Choose("", "")
	if err != nil {
		return err
	}
	return tx.ExperimentStart(ctx, dbgen.ExperimentStartParams{Arms: stored, DefaultFormula: fallback.Name, At: now})
}
