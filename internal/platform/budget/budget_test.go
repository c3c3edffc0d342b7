package budget

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// crowd has n callers ask for a slot of the shop, and keep it until the test ends.
func crowd(ctx context.Context, b *Budget, shopID int32, n int, kind func(context.Context) context.Context) (held, refused *atomic.Int32) {
	held, refused = &atomic.Int32{}, &atomic.Int32{}
	for range n {
		go func() {
			err := b.Do(kind(ctx), shopID, func() error {
				held.Add(1)
				<-ctx.Done()
				return nil
			})
			if fault.Is(err, fault.Busy) {
				refused.Add(1)
			}
		}()
	}
	synctest.Wait()
	return held, refused
}

func background(ctx context.Context) context.Context { return ctx }

func TestBusyShopsLeaveRoomForAQuietOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New("things", 18, 1000)
		for i, want := range []int32{12, 4, 1, 1} {
			if held, _ := crowd(t.Context(), b, int32(i), 50, background); held.Load() != want {
				t.Errorf("shop %d holds %d slots, not %d", i, held.Load(), want)
			}
		}
	})
}

func TestRequestsAreRefusedAndJobsWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New("things", 3, 10)
		held, refused := crowd(t.Context(), b, 1, 50, ForRequest)
		if held.Load() != 2 || refused.Load() != 38 {
			t.Fatalf("at once, %d hold a slot and %d are refused", held.Load(), refused.Load())
		}
		jobs, jobsRefused := crowd(t.Context(), b, 1, 50, background)
		time.Sleep(Patience + time.Millisecond)
		if refused.Load() != 48 || b.Usage().Refused != 48 || jobs.Load() != 1 || jobsRefused.Load() != 0 {
			t.Errorf("later, %d requests are refused; %d jobs run and %d are refused", refused.Load(), jobs.Load(), jobsRefused.Load())
		}
	})
}

func TestARefusalEndsTheWholeRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New("things", 2, 10)
		crowd(t.Context(), b, 1, 1, ForRequest)
		if _, refused := crowd(ForRequest(t.Context()), b, 1, 11, background); refused.Load() != 11 {
			t.Errorf("%d of its 11 parts have ended", refused.Load())
		}
	})
}

func TestARequestThatGetsTurnsMayTakeLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New("things", 2, 100)
		ctx := ForRequest(t.Context())
		var parts sync.WaitGroup
		for range 30 {
			parts.Go(func() {
				if err := b.Do(ctx, 1, func() error { time.Sleep(Patience / 2); return nil }); err != nil {
					t.Error(err)
				}
			})
		}
		parts.Wait()
	})
}

func TestNoSlotIsLostOrSharedWhateverIsCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const slots = 7
		b := New("things", slots, 20)
		random := rand.New(rand.NewPCG(1, 0))
		var callers sync.WaitGroup
		var inUse, served atomic.Int32
		for range 2000 {
			ms := func(n int) time.Duration { return time.Duration(random.IntN(n)) * time.Millisecond }
			shopID := random.Int32N(5)
			start := ms(2000)
			work := ms(20)
			timeout := ms(200)
			ctx := t.Context()
			if random.IntN(2) == 0 {
				ctx = ForRequest(ctx)
			}
			callers.Go(func() {
				time.Sleep(start)
				ctx, cancel := context.WithTimeout(ctx, timeout)
				defer cancel()
				err := b.Do(ctx, shopID, func() error {
					defer inUse.Add(-1)
					served.Add(1)
					if inUse.Add(1) > slots {
						t.Error("more slots are in use than there are")
					}
					time.Sleep(work)
					return nil
				})
				if err != nil && !fault.Is(err, fault.Busy) && !errors.Is(err, context.DeadlineExceeded) {
					t.Error(err)
				}
			})
		}
		callers.Wait()
		if b.free != slots || len(b.accounts) != 0 || len(b.queue) != 0 || served.Load() < 1000 {
			t.Errorf("%d served; %d slots free, %d accounts and %d queues left", served.Load(), b.free, len(b.accounts), len(b.queue))
		}
	})
}
