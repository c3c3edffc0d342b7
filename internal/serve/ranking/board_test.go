package ranking_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// fromRedis reports whether reading today's list left PostgreSQL's ranking alone.
func fromRedis(env *Env, s *Shop, args string) bool {
	s.ForgetLists()
	return !slices.Contains(env.SQL.During(func() { s.Admin.Query(`{ rankings(size: 1`+args+`) { source } }`, nil) }), "ChangesUnpacked")
}

func awaitBoard(t *testing.T, env *Env, s *Shop) {
	t.Helper()
	Eventually(t, "Redis serves today's list", func() bool { return fromRedis(env, s, "") })
}

// boardKey returns the key of the one board that has been read.
func boardKey(t *testing.T, env *Env, s *Shop) string {
	t.Helper()
	keys, err := env.Redis.Keys(t.Context(), "shelfrank:{"+s.UID+"}:board:*:stamp").Result()
	Must(t, err)
	Equal(t, len(keys), 1)
	return strings.TrimSuffix(keys[0], ":stamp")
}

// live returns all that a reader can learn of today's ranking.
func live(c *Client) string {
	return string(c.Query(`{ rankings(size: 100) { source version totalCount entries { rank score carriedOver signals { units revenue }
		explanation { kind value } product { id rank } } } deep: product(id: "P140") { rank } }`, nil).Data)
}

func drift(t *testing.T, env *Env) float64 {
	t.Helper()
	families, err := env.Metrics.Gather()
	Must(t, err)
	for _, family := range families {
		if family.GetName() == "shelfrank_board_drift_total" {
			return family.GetMetric()[0].GetCounter().GetValue()
		}
	}
	return 0
}

func TestAnOrderLeadsOnAnotherServer(t *testing.T) {
	env, s := setUp(t)
	other := env.Another(app.API)
	record(s, ladder(today, 5))
	awaitBoard(t, env, s)
	Equal(t, page(s.Storefront.On(other), "size: 1").Text("page.entries.0.product.id"), "P001")

	s.Record(Order("new", today, 1, "900"))
	Equal(t, page(s.Backend.On(other), "size: 1").Text("page.entries.0.product.id"), "new")
	outliveCaches()
	Equal(t, page(s.Storefront.On(other), "size: 1").Text("page.entries.0.product.id"), "new")

	key := boardKey(t, env, s)
	Equal(t, env.Redis.ZRange(t.Context(), key, 0, 0).Val(), []string{"new"})
	if ttl := env.Redis.TTL(t.Context(), key).Val(); ttl <= 0 {
		t.Errorf("the board has no expiry: %v", ttl)
	}
}

func TestRedisChangesNoAnswer(t *testing.T) {
	server, err := embedded.Redis(t.Context(), embedded.Options{Dir: ServerDir(t)})
	Must(t, err)
	stop := sync.OnceValue(server.Close)
	t.Cleanup(func() { _ = stop() })
	env, s := setUp(t, "SHELFRANK_REDIS_URL="+server.URL())
	ctx := t.Context()
	record(s, ladder("2026-04-19", 150), ladder(today, 60))
	s.Upsert(Vars{"id": "P002", "hidden": true}, Vars{"id": "P005", "parentId": "P050"})
	awaitBoard(t, env, s)

	key := boardKey(t, env, s)
	dump := map[string]string{key: env.Redis.Dump(ctx, key).Val(), key + ":stamp": env.Redis.Dump(ctx, key+":stamp").Val()}
	old := live(s.Admin)
	s.Record(Order("P030", today, 1, "900"), Cancel("P001", today, 60, "60"))
	healthy := live(s.Admin)
	if healthy == old || !strings.Contains(healthy, `"deep":{"rank":138}`) {
		t.Fatalf("the events did not show, or a deep rank is wrong: %s", healthy)
	}

	for key, value := range dump {
		Must(t, env.Redis.RestoreReplace(ctx, key, time.Hour, value).Err())
	}
	Equal(t, live(s.Admin), healthy)
	Equal(t, fromRedis(env, s, ""), true)

	Must(t, env.Redis.FlushAll(ctx).Err())
	outliveCaches()
	Equal(t, live(s.Admin), healthy)
	awaitBoard(t, env, s)
	Equal(t, live(s.Admin), healthy)

	Must(t, stop())
	Eventually(t, "Redis is gone", func() bool { return env.Redis.Ping(ctx).Err() != nil })
	outliveCaches()
	Equal(t, fromRedis(env, s, ""), false)
	Equal(t, live(s.Admin), healthy)
	Equal(t, drift(t, env), 0)
}

func TestDriftIsFoundMendedAndCounted(t *testing.T) {
	env, s := setUp(t)
	ctx := t.Context()
	record(s, ladder(today, 150))
	awaitBoard(t, env, s)
	key, right := boardKey(t, env, s), live(s.Admin)

	// Below what readers check, and keeping the size: only the periodic job can see it.
	Must(t, env.Redis.ZAdd(ctx, key, redis.Z{Member: "P140", Score: -0.0001}).Err())
	if live(s.Admin) == right {
		t.Fatal("the damage does not show")
	}
	Must(t, env.Rankings.CheckBoards(ctx, s.Shop))
	Equal(t, live(s.Admin), right)
	Equal(t, drift(t, env), 1)
	Must(t, env.Rankings.CheckBoards(ctx, s.Shop))
	Equal(t, drift(t, env), 1)

	for _, damage := range []func() error{
		func() error { return env.Redis.ZAdd(ctx, key, redis.Z{Member: "P140", Score: -99}).Err() },
		func() error { return env.Redis.ZRem(ctx, key, "P001").Err() },
		func() error { return env.Redis.Set(ctx, key, "no set at all", 0).Err() },
	} {
		Must(t, damage())
		Equal(t, ids(s, "size: 2"), "[P001 P002]")
		awaitBoard(t, env, s)
		Equal(t, live(s.Admin), right)
	}
}

func TestRacingReadersLeaveNoOldScore(t *testing.T) {
	env, s := setUp(t)
	other := env.Another(app.API)
	record(s, ladder(today, 20))
	awaitBoard(t, env, s)

	var group sync.WaitGroup
	for client := range 4 {
		group.Go(func() {
			c := s.Backend.On([]*Env{env, other}[client%2])
			for i := range 25 {
				events := []Vars{Order("hot", today, 1, "1"), Order(fmt.Sprintf("P%03d", 1+i%20), today, 1, "1")}
				for query, vars := range map[string]Vars{EventsRecord: {"events": events}, `{ rankings { entries { rank } } }`: nil} {
					if resp, err := c.Try(query, vars); err != nil || resp.Code() != "" {
						t.Errorf("%v %+v", err, resp)
					}
				}
			}
		})
	}
	group.Wait()
	Equal(t, fromRedis(env, s, ""), true)
	Equal(t, page(s.Admin, "size: 1").Text("page.entries.0.signals.units"), "100")
	Must(t, env.Rankings.CheckBoards(t.Context(), s.Shop))
	Equal(t, drift(t, env)+drift(t, other), 0)
}

func TestTodaysListIsTomorrowsPublishedOne(t *testing.T) {
	env, s := setUp(t)
	record(s, ladder("2026-04-19", 120), ladder(today, 30), views("P090", today, 40))
	awaitBoard(t, env, s)
	before := page(s.Admin, "size: 100, "+on(today))
	env.Clock.Advance(24 * time.Hour)
	s.Refresh()
	after := page(s.Admin, "size: 100, "+on(today))
	Equal(t, before.Text("page.source")+" "+after.Text("page.source"), "LIVE PUBLISHED")
	Equal(t, after.Text("page.entries.*.score"), before.Text("page.entries.*.score"))
	Equal(t, after.Text("page.version"), before.Text("page.version"))
}
