package memo

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// unannounced is a context that ends without running what context.AfterFunc has registered.
// Any context is in that state for a moment, since it closes Done first.
type unannounced struct{ context.Context }

func (unannounced) Value(any) any                { return nil }
func (unannounced) AfterFunc(func()) func() bool { return func() bool { return true } }

func TestALoadEndsWhenItsLastCallerLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var flights Flights[string, int]
		var loads []context.Context
		var leave []context.CancelFunc
		for i := range 3 {
			ctx, cancel := context.WithCancel(t.Context())
			leave = append(leave, cancel)
			if i == 1 {
				ctx = unannounced{ctx}
			}
			go func() {
				_, err := flights.Do(ctx, "key", func(ctx context.Context) (int, error) {
					loads = append(loads, ctx)
					<-ctx.Done()
					return 0, ctx.Err()
				})
				if !errors.Is(err, context.Canceled) {
					t.Error(err)
				}
			}()
			synctest.Wait()
		}
		for i, cancel := range leave {
			cancel()
			synctest.Wait()
			if ended := loads[0].Err() != nil; len(loads) != 1 || ended != (i == 2) {
				t.Fatalf("with %d callers gone, %d loads; ended: %v", i+1, len(loads), ended)
			}
		}
	})
}

func TestWhatIsForgottenInMidLoadIsNotKept(t *testing.T) {
	cache := New[string, int](time.Hour, 10, nil)
	get := func(value int, meanwhile func()) int {
		got, _ := cache.Get(t.Context(), "key", func(context.Context) (int, error) { meanwhile(); return value, nil })
		return got
	}
	got := [4]int{get(1, func() { cache.Forget("key") }), get(2, cache.Clear), get(3, func() {}), get(4, func() {})}
	if got != [4]int{1, 2, 3, 3} {
		t.Errorf("got %v", got)
	}
}
