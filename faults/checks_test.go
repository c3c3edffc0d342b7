package faults

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/jackc/pgx/v5"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// settle waits, and does nothing to help, until every list is published, and every image and
// outbox event is in a final state.
func (r *round) settle() {
	began, unfinished := time.Now(), ""
	for _, n := range r.tenants {
		for ; ; time.Sleep(250 * time.Millisecond) {
			left := query(r.rig, n.slug, pgx.RowTo[string], `
				SELECT 'changes' FROM changes WHERE planned_at IS NULL
				UNION SELECT 'stale lists' FROM stale_lists
				UNION SELECT 'a run' FROM ranking_runs WHERE state = 'RUNNING'
				UNION SELECT 'images ' || work FROM product_images WHERE work NOT IN ('done', 'failed')
				UNION SELECT 'outbox events ' || state FROM outbox_events WHERE due_at IS NOT NULL`)
			if len(left) == 0 {
				break
			}
			for _, s := range r.servers {
				s.mustRun()
			}
			unfinished = strings.Join(left, ", ")
			if time.Since(began) > 3*time.Minute {
				r.t.Fatalf("%s never finished: %s", n.slug, unfinished)
			}
		}
	}
	r.t.Logf("settled in %.1fs; last to finish: %s", time.Since(began).Seconds(), cmp.Or(unfinished, "nothing"))
}

// checkEvents requires that each acknowledged event, each order's newest state and each import that stands is counted exactly once.
func (r *round) checkEvents(n *tenant) {
	want, sales := map[string]int64{}, int64(0)
	for _, e := range n.model.Events {
		for signal, change := range map[string]map[string]int64{
			"VIEW": {"views": 1}, "CART": {"carts": 1}, "LIKE": {"likes": 1}, "UNLIKE": {"likes": -1},
			"ORDER": {"orders": 1, "units": e.Quantity, "revenue": e.Amount}, "CANCEL": {"units": -e.Quantity, "revenue": -e.Amount},
		}[e.Type] {
			want[e.Product+" "+n.model.Day(e.At).Format(time.DateOnly)+" "+signal] += change
		}
		sales += min(e.Quantity, 1)
	}
	type cell struct {
		Name string
		Sum  int64
	}
	got := map[string]int64{}
	for _, c := range query(r.rig, n.slug, pgx.RowToStructByPos[cell], `
		SELECT concat_ws(' ', p.id, m.day, s.key), s.value::bigint
		FROM product_metrics m JOIN products p ON p.key = m.product_key, jsonb_each_text(to_jsonb(m)) s
		WHERE s.key IN ('views', 'carts', 'likes', 'orders', 'units', 'revenue')`) {
		got[c.Name] = c.Sum
	}
	Equal(r.t, got, want, cmpopts.IgnoreMapEntries(func(_ string, sum int64) bool { return sum == 0 }))
	Equal(r.t, query(r.rig, n.slug, pgx.RowTo[int64], `SELECT count(*) FROM ledger`), []int64{sales})
}

// checkLists compares every list, on both servers, with the naive computation.
func (r *round) checkLists(n *tenant) {
	for _, l := range n.listings() {
		want := n.model.Rank(l.Query)
		for _, s := range r.servers {
			p, err := s.list(n.admin, l)
			Must(r.t, err)
			var got []naive.Entry
			for _, e := range p.Entries {
				got = append(got, naive.Entry{Product: e.Product.ID, Score: *e.Score, Carried: e.CarriedOver, Units: e.Signals.Units, Revenue: e.Signals.Revenue})
			}
			// This model is not told who bought. The buyers are checked by verify, below.
			Equal(r.t, map[string]any{fmt.Sprint(l.vars()): got}, map[string]any{fmt.Sprint(l.vars()): want},
				cmpopts.EquateApprox(1e-12, 0), cmpopts.IgnoreFields(naive.Entry{}, "Buyers"))
		}
	}
	_, summary := r.run("verify", "--shop", n.slug, "--all")
	r.t.Log(summary)
}

// checkImages requires a preview of each image, even of one whose upload went unacknowledged, and
// one announcement of it.
func (r *round) checkImages(n *tenant) {
	Equal(r.t, query(r.rig, n.slug, pgx.RowTo[string], `
		SELECT concat_ws(' ', i.id, i.state, i.error, count(e.id), 'announcements') FROM product_images i
		LEFT JOIN outbox_events e ON e.payload->'data'->>'imageId' = i.id::text
		GROUP BY i.id, i.state, i.error HAVING i.state <> 'COMPLETED' OR count(e.id) <> 1`), nil)

	got := map[string]int{}
	var images struct {
		Nodes    []struct{ ID, PreviewURL string }
		PageInfo struct {
			HasNextPage bool
			EndCursor   *string
		}
	}
	for more := true; more; more = images.PageInfo.HasNextPage {
		Must(r.t, r.servers[0].ask(n.admin, `query($after: String) { r: productImages(first: 100, after: $after) {
			nodes { id previewUrl } pageInfo { hasNextPage endCursor } } }`, Vars{"after": images.PageInfo.EndCursor}, &images))
		for _, image := range images.Nodes {
			width, err := previewWidth(image.PreviewURL)
			Must(r.t, err)
			if _, acknowledged := n.widths[image.ID]; acknowledged {
				got[image.ID] = width
			}
		}
	}
	Equal(r.t, got, n.widths)
}

// checkOutbox requires that each event has arrived or awaits review, and that a retry delivers those.
func (r *round) checkOutbox(n *tenant) {
	arrived := func(sql string) {
		ids := query(r.rig, n.slug, pgx.RowTo[string], sql)
		for _, id := range ids {
			if _, ok := n.hook.accepted.Load(id); !ok {
				r.t.Errorf("%s: the receiver never accepted %s", n.slug, id)
			}
		}
		r.t.Logf("%s: %d messages delivered", n.slug, len(ids))
	}
	arrived(`SELECT message_id FROM outbox_events WHERE state <> 'REVIEW_REQUIRED'`)
	Must(r.t, r.servers[0].change(n.admin, `mutation($id: ID!) {
		r: webhookEventsRetry(id: $id, reason: "The receiver is back", idempotencyKey: "k") { userErrors { message } } }`, Vars{"id": n.hook.id}))
	r.settle()
	arrived(`SELECT message_id FROM outbox_events`)
}
