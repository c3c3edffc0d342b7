package app_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/ports"
)

type node struct {
	*redis.Client
	kill func()
}

// startNode runs a Redis on a loopback port, with more lines of configuration.
func startNode(t *testing.T, port int, config string, args ...string) node {
	program, err := embedded.RedisProgram()
	Must(t, err)
	dir := t.TempDir()
	Must(t, os.WriteFile(filepath.Join(dir, "redis.conf"), fmt.Appendf(nil, "bind 127.0.0.1\nport %d\n%s\n", port, config), 0o600))
	cmd := exec.Command(program, append([]string{"redis.conf"}, args...)...)
	cmd.Dir = dir
	Must(t, cmd.Start())
	n := node{redis.NewClient(&redis.Options{Addr: fmt.Sprint("127.0.0.1:", port)}), sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})}
	t.Cleanup(func() { n.kill(); _ = n.Close() })
	Eventually(t, "Redis answers", func() bool { return n.Ping(t.Context()).Err() == nil })
	return n
}

const today = "2026-04-20"

// overRedis returns an app that works no jobs unless asked, so that its statements can be watched.
func overRedis(t *testing.T, url string) *Env {
	// A limit this low is counted in Redis from the first request.
	env := NewPart(t, app.API, "SHELFRANK_REDIS_URL="+url, "SHELFRANK_RATE_LIMIT=19")
	env.Clock.Set(today + "T15:00:00Z")
	return env
}

// leader returns the first of today's list, and whether Redis gave it.
func leader(env *Env, s *Shop) (id string, fromRedis bool) {
	env.Clock.Advance(time.Second) // Past the rate limit.
	s.ForgetLists()
	statements := env.SQL.During(func() {
		id = s.Backend.Query(`{ rankings(size: 1) { entries { product { id } } } }`, nil).Text("rankings.entries.0.product.id")
	})
	return id, !slices.Contains(statements, "ChangesUnpacked")
}

// sellBest makes the product today's leader, which every read must show until Redis serves it too.
func sellBest(t *testing.T, env *Env, s *Shop, product, amount string) {
	t.Helper()
	env.Clock.Advance(time.Second)
	s.Record(With(Order(product, today, 1, amount), Vars{"memberId": "ann"}))
	time.Sleep(memo.Brief) // Without Redis, today's list is cached for this long.
	Eventually(t, "Redis serves today's list", func() bool {
		id, fromRedis := leader(env, s)
		Equal(t, id, product)
		return fromRedis
	})
}

func TestAClusterOfThree(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	free := ports.Free(t, 6)
	var nodes []node
	for i := range 3 {
		n := startNode(t, free[i], fmt.Sprintf("cluster-enabled yes\ncluster-port %d\nsave \"\"", free[3+i]))
		Must(t, n.ClusterAddSlotsRange(ctx, i*16384/3, (i+1)*16384/3-1).Err())
		Must(t, n.Do(ctx, "CLUSTER", "MEET", "127.0.0.1", free[0], free[3]).Err())
		nodes = append(nodes, n)
	}
	for _, n := range nodes {
		Eventually(t, "the cluster is whole", func() bool { return strings.Contains(n.ClusterInfo(ctx).Val(), "cluster_state:ok") })
	}
	env := overRedis(t, "redis+cluster://"+nodes[0].Options().Addr)

	// A shop's keys are all on one node, chosen by chance.
	var shops []*Shop
	for slices.ContainsFunc(nodes, func(n node) bool { return n.DBSize(ctx).Val() == 0 }) {
		s := env.Shop(fmt.Sprint("shop", len(shops)))
		sellBest(t, env, s, "first", "5")
		sellBest(t, env, s, "second", "9")
		Must(t, env.Rankings.CheckBoards(ctx, s.Shop))
		shops = append(shops, s)
	}
	s := shops[0]
	held := func(kind string) (keys []string) {
		for _, n := range nodes {
			keys = append(keys, n.Keys(ctx, "shelfrank:{"+s.UID+"}:"+kind+":*").Val()...)
		}
		return keys
	}
	env.Clock.Advance(24 * time.Hour)
	Must(t, env.AfterImport(ctx, s.Shop))
	Equal(t, s.Backend.Query(`{ memberStatistics(memberId: "ann") { overall { revenue } } }`, nil).Text("memberStatistics.overall.revenue"), "14.00")
	Equal(t, []bool{len(held("cache")) > 0, len(held("rate")) > 0}, []bool{true, true})
	s.Admin.Query(`mutation { memberErase(memberId: "ann") { userErrors { message } } }`, nil)
	Equal(t, held("cache"), nil)

	nodes[1].kill()
	for _, s := range shops {
		id, _ := leader(env, s)
		Equal(t, id, "second")
	}
}

func TestSentinelFailsOver(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	free := ports.Free(t, 3)
	primary := startNode(t, free[0], "save \"\"\nrepl-diskless-sync-delay 0")
	replica := startNode(t, free[1], fmt.Sprintf("save \"\"\nreplicaof 127.0.0.1 %d", free[0]))
	Eventually(t, "the replica follows", func() bool { return strings.Contains(replica.Info(ctx, "replication").Val(), "master_link_status:up") })
	sentinel := startNode(t, free[2], fmt.Sprintf(
		"sentinel monitor main 127.0.0.1 %d 1\nsentinel down-after-milliseconds main 1500\nsentinel failover-timeout main 5000", free[0]), "--sentinel")
	Eventually(t, "the sentinel knows the replica", func() bool {
		return strings.Contains(fmt.Sprint(sentinel.Do(ctx, "SENTINEL", "REPLICAS", "main").Val()), "master-link-status:ok")
	})

	env := overRedis(t, "redis+sentinel://"+sentinel.Options().Addr+"?master_name=main")
	s := env.Shop("shop")
	sellBest(t, env, s, "before", "5")
	primary.kill()
	sellBest(t, env, s, "after", "9")
	boards := replica.Keys(ctx, "shelfrank:{"+s.UID+"}:board:*:stamp").Val()
	Equal(t, len(boards), 1)
	Equal(t, replica.ZRange(ctx, strings.TrimSuffix(boards[0], ":stamp"), 0, -1).Val(), []string{"after", "before"})
}
