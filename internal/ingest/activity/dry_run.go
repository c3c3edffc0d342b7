package activity

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// DryRun checks the events as Record does, and stores nothing. It does not look at what is stored,
// so it counts a duplicate as accepted.
func (s *Service) DryRun(_ context.Context, sh *shop.Shop, inputs []*Input) (Result, error) {
	var result Result
	if err := field.Batch("events", len(inputs)); err != nil {
		return result, err
	}
	for i, in := range inputs {
		if _, err := in.validate(sh, s.now()); err != nil {
			result.Refused = append(result.Refused, fault.As(err).At(i))
		}
	}
	result.Accepted = len(inputs) - len(result.Refused)
	return result, nil
}
