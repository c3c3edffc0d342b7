package statistics_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/derive/statistics"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// These tests take turns, since the cache passes by a Redis that a busy machine has made slow.

// another returns the same shop on a second instance.
func (f *fixture) another() *fixture {
	env := f.env.Another(app.API)
	sh := *f.Shop
	sh.Backend = f.Backend.On(env)
	sh.Admin = f.Admin.On(env)
	return &fixture{&sh, env, f.t}
}

func TestProvisionalAnswersAreLiveAndNotCached(t *testing.T) {
	f := newFixture(t)
	f.Upsert(Vars{"id": "A", "brand": Vars{"id": "acme"}, "categories": []Vars{{"id": "tops"}}})
	Equal(t, f.member("ann"), "null")
	f.Record(bought("ann", "10"), bought("bob", "30"))
	Equal(t, f.member("ann"), today+" 10.00 20.00")
	f.Record(by("ann", Order("A", today, 1, "2")))
	f.start()
	found := f.ask(statistics.Brand, "acme")
	Equal(t, []any{found.Provisional, found.BaseDate, found.Categories[0].Standing.Revenue}, []any{true, today, "42.00"})
	Equal(t, f.member("ann"), today+" 12.00 21.00")
	Equal(t, f.keys(), nil)

	version := f.run()
	Equal(t, f.member("ann"), version+" 10.00 20.00")
	Equal(t, f.ask(statistics.Member, "ann").Provisional, false)
}

func TestEachVersionIsCachedApartAndNeverChanges(t *testing.T) {
	f := newFixture(t)
	second := f.another()
	f.Record(bought("ann", "10"), bought("bob", "30"))
	first := f.run()
	Equal(t, f.cached("ann"), false)
	Equal(t, second.cached("ann"), true)
	keys := f.keys()
	if len(keys) != 1 || !strings.Contains(keys[0], ":member:") || !strings.Contains(keys[0], first) {
		t.Fatalf("the keys are %v", keys)
	}
	Equal(t, f.env.Redis.TTL(t.Context(), keys[0]).Val().Round(time.Hour), 25*time.Hour)

	f.Record(bought("ann", "90"), bought("bob", "10"))
	Equal(t, f.member("ann"), first+" 10.00 20.00")
	Equal(t, f.member("bob"), first+" 30.00 20.00")

	again := f.run()
	if again == first || !strings.HasPrefix(again, yesterday) {
		t.Fatalf("the version after %s is %s", first, again)
	}
	Equal(t, second.member("ann"), again+" 100.00 70.00")
	Equal(t, len(f.keys()), 3)
	Equal(t, slices.Contains(f.keys(), keys[0]), true)
}

func TestReadersKeepTheOldVersionDuringARunAndAfterItFails(t *testing.T) {
	f := newFixture(t)
	f.Record(bought("ann", "10"), bought("bob", "30"), bought("cy", "20"))
	old := f.run()
	Equal(t, f.member("ann"), old+" 10.00 20.00")
	f.Record(bought("ann", "30"), bought("bob", "30"), bought("cy", "30"))

	mend := f.breakRuns()
	if err := f.env.Stats.AfterImport(t.Context(), f.Shop.Shop); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Fatalf("the run gave %v", err)
	}
	Equal(t, f.runs("state"), "[FAILED COMPLETED]")
	Equal(t, f.member("ann")+f.member("bob"), old+" 10.00 20.00"+old+" 30.00 20.00")
	Equal(t, f.Select("SELECT count(*) FROM statistics_totals"), "3")
	mend()

	// The run is held when it has stored its totals, and is about to become the version.
	release := f.hold("SELECT FROM statistics_runs WHERE state = 'COMPLETED' FOR UPDATE")
	id := f.start()
	var work errgroup.Group
	work.Go(func() error {
		_, err := f.env.Stats.Work(t.Context(), f.Shop.Shop, id)
		return err
	})
	Eventually(t, "the run waits", func() bool {
		return f.Select(`SELECT count(*) FROM pg_locks WHERE locktype = 'tuple' AND relation = 'statistics_runs'::regclass
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) == "1"
	})
	Equal(t, f.member("ann")+f.member("cy"), old+" 10.00 20.00"+old+" 20.00 20.00")
	release()
	Must(t, work.Wait())
	Equal(t, f.ask(statistics.Member, "cy").Overall, standing{2, 2, "50.00", "50.00", 200.0 / 3})
}

func TestFirstReadsComputeOnceAcrossInstances(t *testing.T) {
	f := newFixture(t)
	second := f.another()
	f.Record(bought("ann", "10"))
	f.run()

	release := f.hold("LOCK statistics_totals")
	var readers errgroup.Group
	var there []string
	here := f.env.SQL.During(func() {
		there = second.env.SQL.During(func() {
			for i := range 12 {
				readers.Go(func() error {
					resp, err := []*fixture{f, second}[i%2].Backend.Try(`{ memberStatistics(memberId: "ann") { overall { revenue } } }`, nil)
					if err == nil && !strings.Contains(string(resp.Data), `"10.00"`) {
						t.Errorf("a reader got %s %v", resp.Data, resp.Errors)
					}
					return err
				})
			}
			f.awaitBlocked(1)
			// Longer than a lock lasts unless its holder renews it.
			time.Sleep(2500 * time.Millisecond)
			release()
			Must(t, readers.Wait())
		})
	})
	ran := slices.Sorted(slices.Values(append(here, there...)))
	Equal(t, ran, append([]string{"StatisticsStored"}, slices.Repeat([]string{"StatisticsVersion"}, 12)...))
}

func TestALockHoldersDeathDelaysOthersOnlyUntilItsLeaseEnds(t *testing.T) {
	f := newFixture(t)
	f.Record(bought("ann", "10"))
	version := f.run()
	options, err := redis.ParseURL(RedisURL(t))
	Must(t, err)
	link := redis.NewClient(options)
	doomed := statistics.NewService(statistics.Options{DB: f.env.DB, Redis: link, Now: f.env.Now, Log: f.env.Log})

	release := f.hold("LOCK statistics_totals")
	var reader sync.WaitGroup
	reader.Go(func() { _, _ = doomed.Read(t.Context(), f.Shop.Shop, statistics.Member, "ann") })
	f.awaitBlocked(1)
	locks := f.keys()
	Equal(t, len(locks), 1)
	if left := f.env.Redis.PTTL(t.Context(), locks[0]).Val(); left <= 0 || left > 2*time.Second {
		t.Fatalf("the lock has %s left", left)
	}
	// To Redis, this is the holder's death: it neither renews, stores nor unlocks.
	Must(t, link.Close())
	release()
	reader.Wait()

	// Had it given up on the lock instead of taking it over, it would have stored nothing.
	Equal(t, f.member("ann"), version+" 10.00 10.00")
	Equal(t, f.keys(), []string{strings.TrimSuffix(locks[0], ":lock")})
}

func TestAFailureIsNotCached(t *testing.T) {
	f := newFixture(t)
	f.Record(bought("ann", "10"))
	version := f.run()
	f.Exec("ALTER TABLE statistics_totals RENAME TO away")
	Equal(t, f.Backend.Do(`{ memberStatistics(memberId: "ann") { version } }`, nil).Code(), "INTERNAL")
	Equal(t, f.keys(), nil)
	f.Exec("ALTER TABLE away RENAME TO statistics_totals")
	Equal(t, f.member("ann"), version+" 10.00 10.00")
}

func TestAnEntryThatCannotBeDecodedIsAMiss(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	store := f.env.Redis
	f.Record(bought("ann", "10"), bought("bob", "30"))
	f.run()
	f.member("bob")
	bobs := store.GetDel(ctx, f.keys()[0]).Val()
	right := f.member("ann")
	key := f.keys()[0]
	entry := store.Get(ctx, key).Val()

	check := func() {
		t.Helper()
		Equal(t, f.member("ann"), right)
		Equal(t, store.Get(ctx, key).Val(), entry)
	}
	for _, damaged := range []string{"", "\xff\x00", "null", "[]", entry[:len(entry)/2], strings.Replace(entry, ":1000", ":9000", 1), bobs} {
		Must(t, store.Set(ctx, key, damaged, time.Hour).Err())
		check()
	}
	Must(t, store.Del(ctx, key).Err())
	Must(t, store.RPush(ctx, key, "a list").Err())
	check()
}

func TestAnswersAreRightWithoutRedis(t *testing.T) {
	server, err := embedded.Redis(t.Context(), embedded.Options{Dir: ServerDir(t)})
	Must(t, err)
	t.Cleanup(func() { _ = server.Close() })
	f := newFixture(t, "SHELFRANK_REDIS_URL="+server.URL())
	f.Record(bought("ann", "10"))
	right := f.run() + " 10.00 10.00"
	Equal(t, f.member("ann"), right)
	Must(t, f.env.Redis.FlushAll(t.Context()).Err())
	Equal(t, f.member("ann"), right)

	Must(t, server.Close())
	Equal(t, f.member("ann"), right)
	Equal(t, f.cached("ann"), false)
	f.Record(bought("ann", "5"))
	right = f.run() + " 15.00 15.00"
	Equal(t, f.member("ann"), right)

	none := statistics.NewService(statistics.Options{DB: f.env.DB, Now: f.env.Now, Log: f.env.Log})
	found, err := none.Read(t.Context(), f.Shop.Shop, statistics.Member, "ann")
	Must(t, err)
	Equal(t, found.Overall.Revenue, 1500)
	erased, err := none.Erase(t.Context(), f.Shop.Shop, "test", "ann")
	Must(t, err)
	Equal(t, erased.Events, 2)
}
