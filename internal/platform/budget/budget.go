// Package budget shares a fixed number of slots, such as connections, fairly between shops.
//
// A shop gets another slot only while it holds fewer than twice as many as are free, and the last free slot goes only
// to a shop that holds none. So of 12 slots one shop alone gets 8, busy shops get equal parts, and a quiet shop nearly
// always finds a slot at once. A shop's requests and its background work count as two shops, so that neither starves
// the other.
package budget

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

// Budget hands out slots.
type Budget struct {
	maxWaiting int
	errBusy    error

	mu       sync.Mutex
	free     int
	accounts map[tenant]*account
	// queue holds the accounts that have waiters, the one served longest ago first.
	queue []*account
	usage Usage
}

// Usage is what a budget has done since the start.
type Usage struct {
	Waited  time.Duration
	Refused int64
}

type tenant struct {
	shopID    int32
	isRequest bool
}

type account struct {
	tenant
	held int
	// Each waiter's channel is closed when it has been given a slot.
	waiters []chan struct{}
}

// New returns a budget of so many slots, for which at most maxWaiting of a shop's requests queue.
// The subject completes "the shop has too many …" in a refusal.
func New(subject string, slots, maxWaiting int) *Budget {
	return &Budget{
		free: slots, maxWaiting: maxWaiting, accounts: map[tenant]*account{},
		errBusy: fault.New(fault.Busy, "", "the shop has too many %s under way; retry in a second", subject),
	}
}

// Acquire returns once the shop has a slot, which the caller must release exactly once. Background
// work waits until its context ends. A request gets a Busy fault instead of a long wait.
func (b *Budget) Acquire(ctx context.Context, shopID int32) (release func(), err error) {
	req := requestOf(ctx)
	b.mu.Lock()
	a := b.account(tenant{shopID, req != nil})
	release = func() { b.release(a) }
	if len(a.waiters) == 0 && b.mayTake(a) {
		b.take(a)
		b.mu.Unlock()
		return release, nil
	}
	if req != nil && len(a.waiters) >= b.maxWaiting {
		b.usage.Refused++
		b.mu.Unlock()
		req.refuse()
		return nil, b.errBusy
	}
	granted := make(chan struct{})
	a.waiters = append(a.waiters, granted)
	if len(a.waiters) == 1 {
		b.queue = append(b.queue, a)
	}
	b.mu.Unlock()

	began := time.Now()
	served := req.await(ctx, granted)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.usage.Waited += time.Since(began)
	if served || !b.leave(a, granted) {
		return release, nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	b.usage.Refused++
	return nil, b.errBusy
}

// Do runs work in one of the shop's slots.
func (b *Budget) Do(ctx context.Context, shopID int32, work func() error) error {
	release, err := b.Acquire(ctx, shopID)
	if err != nil {
		return err
	}
	defer release()
	return work()
}

// Usage returns the totals, for metrics.
func (b *Budget) Usage() Usage {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.usage
}

func (b *Budget) account(t tenant) *account {
	a := b.accounts[t]
	if a == nil {
		a = &account{tenant: t}
		b.accounts[t] = a
	}
	return a
}

func (b *Budget) mayTake(a *account) bool {
	if a.held == 0 {
		return b.free > 0
	}
	return b.free > 1 && a.held < 2*b.free
}

func (b *Budget) take(a *account) {
	a.held = a.held + 1
	b.free = b.free - 1
}

// release gives free slots to the waiting shops that hold the fewest.
func (b *Budget) release(a *account) {
	b.mu.Lock()
	defer b.mu.Unlock()
	a.held = a.held - 1
	b.free = b.free + 1
	for len(b.queue) > 0 {
		next := slices.MinFunc(b.queue, func(x, y *account) int { return x.held - y.held })
		if !b.mayTake(next) {
			break
		}
		b.take(next)
		close(next.waiters[0])
		next.waiters = next.waiters[1:]
		b.dequeue(next)
		if len(next.waiters) > 0 {
			b.queue = append(b.queue, next)
		}
	}
	b.forgetIfIdle(a)
}

// leave takes a waiter off its queue. It reports false if the waiter has just been given a slot.
func (b *Budget) leave(a *account, waiter chan struct{}) bool {
	at := slices.Index(a.waiters, waiter)
	if at < 0 {
		return false
	}
	a.waiters = slices.Delete(a.waiters, at, at+1)
	if len(a.waiters) == 0 {
		b.dequeue(a)
		b.forgetIfIdle(a)
	}
	return true
}

func (b *Budget) dequeue(a *account) {
	b.queue = slices.DeleteFunc(b.queue, func(other *account) bool { return other == a })
}

func (b *Budget) forgetIfIdle(a *account) {
	if a.held == 0 && len(a.waiters) == 0 {
		delete(b.accounts, a.tenant)
	}
}
