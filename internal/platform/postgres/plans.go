package postgres

import (
	"context"
	"reflect"
	"slices"
)

// A cached plan that was made while a table was small reads all of it for each item of an array,
// until the table is next analysed. So the statements of a transaction, and single statements that
// take an array, are planned anew each time, for the tables' present sizes.
const (
	planAnew     = "plan_cache_mode = force_custom_plan"
	planAnewCall = "set_config('plan_cache_mode', 'force_custom_plan', true)"
)

// PlanOnce is for a transaction that repeats a few statements many times, each of which an index serves.
// They are planned once, for the tables' present sizes, which costs less than planning each time.
func (tx Tx) PlanOnce(ctx context.Context) error {
	_, err := tx.Exec(ctx, "DISCARD PLANS; SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL enable_seqscan = off")
	return err
}

func takesArray(args []any) bool {
	return slices.ContainsFunc(args, func(arg any) bool {
		_, bytes := arg.([]byte)
		return !bytes && reflect.ValueOf(arg).Kind() == reflect.Slice
	})
}
