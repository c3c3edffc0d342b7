package faults

import (
	"flag"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

var (
	seed     = flag.Uint64("seed", 1, "chooses the load and the order of the faults; 0 is a new one")
	duration = flag.Duration("duration", 0, "how long to go on with faults, once each has happened")
)

// round is two servers and two shops under load.
type round struct {
	*rig
	seed            uint64
	servers         []*server
	tenants         []*tenant
	outages         outages
	reads, failures atomic.Int64
}

func TestFaults(t *testing.T) {
	t.Parallel()
	r := &round{seed: *seed, rig: newRig(t,
		"SHELFRANK_BLOB_URL="+t.TempDir(), "SHELFRANK_OUTBOX_RETRY_DELAYS=100ms,500ms",
		"SHELFRANK_IMAGE_SWEEP_INTERVAL=2s", "SHELFRANK_IMAGE_STUCK_AFTER=10s", "SHELFRANK_IMAGE_MAX_RETRIES=10",
	)}
	if r.seed == 0 {
		r.seed = 1 + rand.Uint64N(1e9)
	}
	t.Logf("make faults SEED=%d DURATION=%s", r.seed, *duration)
	// One server splits every run into jobs, and the other publishes a small run at once.
	r.servers = []*server{r.serveWith([]string{"SHELFRANK_PARTITIONS=3"}), r.serve()}
	r.tenants = []*tenant{newTenant(r.servers[0], "east", "Asia/Seoul", 1009), newTenant(r.servers[1], "west", "America/Phoenix", 2003)}
	r.settle()

	r.strike()
	t.Logf("%d reads; %d requests failed and were sent again", r.reads.Load(), r.failures.Load())
	if t.Failed() {
		return
	}

	r.settle()
	for _, n := range r.tenants {
		r.checkEvents(n)
		r.checkLists(n)
		r.checkImages(n)
		r.checkOutbox(n)
		t.Logf("%s: %d events, %d images, %d failed deliveries", n.slug, len(n.model.Events), len(n.widths), n.hook.failures.Load())
	}
	for _, s := range r.servers {
		s.end(syscall.SIGTERM)
	}
}

// strike injects every fault in a random order, again and again, under load.
func (r *round) strike() {
	defer r.load()()
	random, began := rand.New(rand.NewPCG(r.seed, 0)), time.Now()
	between := func(least, most time.Duration) time.Duration {
		return least + time.Duration(random.Int64N(int64(most-least)))
	}
	for first := true; (first || time.Since(began) < *duration) && !r.t.Failed(); first = false {
		for _, i := range random.Perm(len(faults)) {
			// An earlier outage must not excuse what Redis does to requests.
			if strings.Contains(faults[i].name, "Redis") {
				r.outages.awaitEnd()
			}
			time.Sleep(between(200*time.Millisecond, time.Second))
			r.t.Logf("%5.1fs %s", time.Since(began).Seconds(), faults[i].name)
			faults[i].inject(r, r.servers[random.IntN(2)], between(500*time.Millisecond, 1500*time.Millisecond))
		}
	}
	r.outages.awaitEnd()
}
