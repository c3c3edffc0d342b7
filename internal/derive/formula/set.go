// Package formula keeps a shop's named formulas, its default and its experiment.
package formula

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/derive/score"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// Formula is a formula of a shop.
type Formula struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	IsDefault bool   `json:"-"`
	// Version is 1 at first, and grows with each change to the formula itself.
	Version int32 `json:"-"`
	score.Formula
}

// Arm gives a formula to a share of the members.
type Arm struct {
	Formula *Formula
	Percent int
}

// Set is all of a shop's formulas, oldest first, and its experiment.
type Set struct {
	All        []*Formula
	Experiment []*Arm
}

// Load reads the set of the shop that q works for.
func Load(ctx context.Context, q *dbgen.Queries) (*Set, error) {
	rows, err := q.FormulaList(ctx)
	if err != nil {
		return nil, err
	}
	set := &Set{}
	for _, row := range rows {
		f := &Formula{ID: row.ID, Name: row.Name, IsDefault: row.IsDefault, Version: row.Version}
		if err := json.Unmarshal(row.Spec, &f.Formula); err != nil {
			return nil, fmt.Errorf("formula %s: %w", row.Name, err)
		}
		set.All = append(set.All, f)
	}
	arms, err := q.ExperimentArms(ctx)
	for _, arm := range arms {
		if f := set.ByID(arm.FormulaID); f != nil {
			set.Experiment = append(set.Experiment, &Arm{f, int(arm.Percent)})
		}
	}
	return set, err
}

// ByID returns the formula, or nil.
func (s *Set) ByID(id int64) *Formula {
	return s.find(func(f *Formula) bool { return f.ID == id })
}

// Named returns the formula, or a NotFound fault for the argument.
func (s *Set) Named(argument, name string) (*Formula, error) {
	name = strings.TrimSpace(name)
	if f := s.find(func(f *Formula) bool { return f.Name == name }); f != nil {
		return f, nil
	}
	return nil, fault.New(fault.NotFound, argument, "the shop has no formula %.80q", name)
}

// Choose returns the formula that serves a reader: the one named, else that of the member's arm of
// the experiment, else the default. The name and the member may be empty.
func (s *Set) Choose(name, memberID string) (*Formula, error) {
	if name != "" {
		return s.Named("formula", name)
	}
	memberID = strings.TrimSpace(memberID)
	if memberID != "" {
		place := bucket(memberID)
		for _, arm := range s.Experiment {
			place -= arm.Percent
			if place < 0 {
				return arm.Formula, nil
			}
		}
	}
	if f := s.find(func(f *Formula) bool { return f.IsDefault }); f != nil {
		return f, nil
	}
	return nil, fault.New(fault.NotFound, "shop", "the shop has been deleted")
}

// bucket places a member from 0 to 99. Changing it would move members between arms. The query
// ExperimentSums computes the same.
func bucket(memberID string) int {
	sum := sha256.Sum256([]byte(memberID))
	return int(binary.BigEndian.Uint64(sum[:]) % 100)
}

func (s *Set) find(match func(*Formula) bool) *Formula {
	if i := slices.IndexFunc(s.All, match); i >= 0 {
		return s.All[i]
	}
	return nil
}
