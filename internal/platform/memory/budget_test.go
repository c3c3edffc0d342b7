package memory

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestBudget(t *testing.T) {
	for name, c := range map[string]struct {
		first, more int64
		atOnce      int32
	}{
		"three fit":                           {first: 10, more: 20, atOnce: 3},
		"the whole budget":                    {first: 1, more: 99, atOnce: 1},
		"two first steps leave room for none": {first: 45, more: 20, atOnce: 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				budget := NewBudget(100)
				var started atomic.Int32
				finish := make(chan struct{})
				for range 20 {
					go func() {
						release, err := budget.ReserveInTwoSteps(t.Context(), c.first, func() (int64, error) { return c.more, nil })
						if err != nil {
							t.Error(err)
							return
						}
						defer release()
						started.Add(1)
						<-finish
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

func TestAFailedReservationHoldsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(100)
		unreadable := errors.New("unreadable")
		for want, load := range map[error]func() (int64, error){
			unreadable:          func() (int64, error) { return 0, unreadable },
			Overdrawn{101, 100}: func() (int64, error) { return 41, nil },
		} {
			if _, err := budget.ReserveInTwoSteps(t.Context(), 60, load); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		if _, err := budget.Reserve(t.Context(), 100); err != nil {
			t.Error(err)
		}
	})
}

func TestWaitingForTheBudgetCanBeCancelled(t *testing.T) {
	budget := NewBudget(100)
	if _, err := budget.Reserve(t.Context(), 100); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := budget.Reserve(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
