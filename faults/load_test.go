package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// user repeats one kind of request, to either server.
type user struct {
	*round
	*tenant
	*rand.Rand
	name string
}

// load starts every user, and returns a function that waits for their last requests.
func (r *round) load() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var users sync.WaitGroup
	for i, n := range r.tenants {
		for j, kind := range []struct {
			pause time.Duration
			do    func(*user, int)
		}{
			{150 * time.Millisecond, (*user).write}, {150 * time.Millisecond, (*user).write},
			{50 * time.Millisecond, (*user).read}, {500 * time.Millisecond, (*user).upload}, {700 * time.Millisecond, (*user).edit},
			{250 * time.Millisecond, (*user).sync}, {250 * time.Millisecond, (*user).sync},
			{time.Second, (*user).importOrUndo},
		} {
			u := &user{r, n, rand.New(rand.NewPCG(r.seed, uint64(100*(i+1)+j))), fmt.Sprint(j)}
			users.Go(func() {
				for turn := 0; ctx.Err() == nil && !r.t.Failed(); turn++ {
					kind.do(u, turn)
					time.Sleep(kind.pause)
				}
			})
		}
	}
	return func() {
		cancel()
		users.Wait()
		for _, n := range r.tenants {
			for _, state := range n.orders {
				n.model.Events = append(n.model.Events, state.events...)
			}
			n.model.Events = append(n.model.Events, n.importedEvents()...)
		}
	}
}

// persist sends a request until it is acknowledged, as a client must that cannot know whether it arrived.
func (u *user) persist(request func(*server) error) {
	deadline := time.Now().Add(2 * time.Minute)
	for i := u.IntN(2); !u.t.Failed(); i++ {
		sent, s := time.Now(), u.servers[i%2]
		err := request(s)
		if err == nil {
			return
		}
		u.failures.Add(1)
		if !u.outages.explain(s, sent) || sent.After(deadline) {
			u.t.Errorf("a request failed with no outage to explain it: %v", err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (u *user) write(turn int) {
	events := make([]naive.Event, 1+u.IntN(30))
	for i := range events {
		events[i] = u.event(u.Rand)
	}
	var result struct{ Accepted, Duplicates int }
	send := func(s *server) error {
		return s.ask(u.admin, recordEvents, Vars{"events": inputs(fmt.Sprint(u.name, "/", turn), events)}, &result)
	}
	u.persist(send)
	if result.Accepted+result.Duplicates != len(events) {
		u.t.Errorf("a batch of %d gave %+v", len(events), result)
	}
	u.mu.Lock()
	u.model.Events = append(u.model.Events, events...)
	u.mu.Unlock()
	if u.IntN(5) == 0 {
		u.persist(send)
		if result.Duplicates != len(events) {
			u.t.Errorf("an acknowledged batch of %d, sent again, gave %+v", len(events), result)
		}
	}
}

func (u *user) read(turn int) {
	all, key := u.listings(), []string{u.admin, u.storefront}[turn%2]
	l := all[u.IntN(len(all))]
	if u.IntN(3) == 0 {
		l.Period, l.Date = "DAILY", all[0].Date // The list that Redis holds.
	}
	u.persist(func(s *server) error {
		p, err := s.list(key, l)
		if flaw := u.flaw(p); err == nil && flaw != "" {
			u.t.Errorf("a reader of %s saw a flaw in %v: %s", u.slug, l.vars(), flaw)
		}
		return err
	})
	u.reads.Add(1)
}

func (u *user) upload(int) {
	product, width := u.product(u.IntN(products)), 32+u.IntN(64)
	u.persist(func(s *server) error {
		id, err := s.upload(u.admin, product, width)
		if err == nil {
			u.widths[id] = width
		}
		return err
	})
}

// edit hides, shows, regroups or boosts one of the products that lists can do without.
func (u *user) edit(int) {
	id := u.product(steady + u.IntN(products-steady))
	p := naive.Product{Hidden: u.IntN(2) == 0}
	input := Vars{"id": id, "hidden": p.Hidden, "parentId": nil, "categories": []Vars{}}
	switch u.IntN(3) {
	case 0:
		p.Parent = u.product(u.IntN(steady))
		input["parentId"] = p.Parent
	case 1:
		p.Categories, input["categories"] = []string{"sale"}, []Vars{{"id": "sale"}}
	}
	u.persist(func(s *server) error { return s.change(u.admin, upsertProducts, Vars{"products": []Vars{input}}) })
	u.model.Products[id] = p
}
