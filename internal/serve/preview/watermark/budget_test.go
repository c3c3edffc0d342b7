package watermark

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestBudget(t *testing.T) {
	for name, c := range map[string]struct {
		width  uint32
		atOnce int32
	}{
		"three fit":              {width: 30, atOnce: 3},
		"larger than the budget": {width: 500, atOnce: 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				budget, source := NewBudget(100), inspect(t, pngClaiming(c.width, 1))
				var started atomic.Int32
				finish := make(chan struct{})
				for range 20 {
					go func() {
						_ = budget.Spend(t.Context(), source, func() error {
							started.Add(1)
							<-finish
							return errors.New("a failure gives its pixels back too")
						})
					}()
				}
				for finished := range int32(20) {
					synctest.Wait()
					if got, want := started.Load(), min(finished+c.atOnce, 20); got != want {
						t.Errorf("with %d finished, %d have started; want %d", finished, got, want)
					}
					finish <- struct{}{}
				}
			})
		})
	}
}

func TestWaitingForTheBudgetCanBeCancelled(t *testing.T) {
	budget, source := NewBudget(100), inspect(t, pngClaiming(100, 1))
	err := budget.Spend(t.Context(), source, func() error {
		ctx, cancel := context.WithCancel(t.Context())
		go cancel()
		return budget.Spend(ctx, source, func() error { return nil })
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
