package shopify_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func described(id, minute int, handle string, skus ...string) webhook {
	return webhook{"products/update", product(id, minute, handle, skus...)}
}

func deleted(id int) webhook { return webhook{"products/delete", Vars{"id": id}} }

// sold returns an order of units of a product, at a cent each.
func sold(number, id int, sku string, units int) webhook {
	return webhook{"orders/create", order(number, 0, line(id, sku, units, "0.01"))}
}

// orphaned returns the same order as Shopify sends it once the product is deleted.
func orphaned(number, id int, sku string, units int) webhook {
	return webhook{"orders/updated", order(number, 1, With(line(id, sku, units, "0.01"), Vars{"product_id": nil}))}
}

// shuffle delivers webhooks in a random order, some of them twice, and applies them in batches of random size.
func (f *fixture) shuffle(random *rand.Rand, story []webhook) {
	f.t.Helper()
	shuffled := slices.Concat(story, story[:len(story)/4])
	random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	for _, w := range shuffled {
		f.deliver(w)
		if random.IntN(2) == 0 {
			f.work()
		}
	}
	f.work()
}

func TestSalesStayWithTheirProductWhenItsHandleOrSKUPassesToAnother(t *testing.T) {
	env := setUp(t).Env
	for name, c := range map[string]struct {
		story []webhook
		want  string
	}{
		"handle-after-rename": {[]webhook{
			described(1, 0, "mug", "M1"), sold(1, 1, "M1", 9), described(1, 1, "mug", "M2"), sold(2, 1, "M2", 1),
			described(2, 3, "mug", "N1"), described(1, 2, "mug-2025", "M2"),
		}, "mug-2025:10:10"},
		"handle-after-deletion": {[]webhook{
			described(1, 0, "mug", "M"), sold(1, 1, "M", 9), deleted(1), described(2, 1, "mug", "N"), sold(2, 2, "N", 1),
		}, "mug:1:1 shopify:1*:9:9"},
		"sku-of-a-copy": {[]webhook{
			described(1, 0, "mug", "M"), described(2, 1, "mug-v2", "M"), sold(1, 2, "M", 1), described(1, 2, "mug", "M-OLD"), sold(2, 2, "M", 5),
		}, "mug-v2:6:6"},
		"sku-after-deletion": {[]webhook{
			described(1, 0, "old-mug", "MUG"), sold(1, 1, "MUG", 9), deleted(1), described(2, 1, "new-teapot", "MUG"),
			sold(2, 2, "MUG", 3), {"refunds/create", refund(51, 2, 2, 1, 0.01, 0)}, orphaned(1, 1, "MUG", 9),
		}, "new-teapot:2:2 old-mug*:9:9"},
		"swapped-skus": {[]webhook{
			described(1, 0, "cup", "M1"), described(2, 0, "pot", "P1"), sold(1, 1, "M1", 2), sold(2, 2, "P1", 3), described(2, 1, "pot", "P2"),
			described(1, 2, "cup", "P2"), described(2, 2, "pot", "M1"), sold(3, 1, "P2", 50),
		}, "cup:52:52 pot:3:3"},
		"sku-that-its-product-never-had": {[]webhook{
			described(1, 0, "cup", "C"), sold(1, 9, "C", 1), sold(2, 8, "P", 2), sold(3, 1, "P", 4), described(2, 0, "pot", "P"), sold(4, 1, "P", 8),
		}, "cup:1:1 pot:14:14"},
		"sku-that-is-a-handle": {[]webhook{
			described(1, 0, "tea", "T"), described(2, 0, "tin", "tea"), sold(1, 2, "tea", 4), sold(2, 1, "tea", 1),
		}, "tea:1:1 tin:4:4"},
	} {
		t.Run(name, func(t *testing.T) {
			f := connect(t, env, name)
			for _, w := range c.story {
				f.send(w.topic, w.body)
			}
			Equal(t, f.figures(), c.want)
		})
	}
}

func TestAnExportsHistoryStaysWithItsProduct(t *testing.T) {
	env := setUp(t).Env
	young := func(w webhook) webhook {
		return webhook{w.topic, With(w.body, Vars{"created_at": time.Now().Add(time.Minute)})}
	}
	for name, c := range map[string]struct {
		story []webhook
		want  string
	}{
		"handle": {[]webhook{described(1, 2, "mug-2025", "MUG"), young(described(7, 3, "mug", "N")), sold(2, 7, "N", 1)}, "mug:1:1 mug-2025:13:5200"},
		"sku":    {[]webhook{described(1, 2, "mug", "M2"), young(described(7, 3, "pot", "MUG")), sold(2, 1, "M2", 1)}, "mug:14:5201"},
	} {
		for seed := range uint64(4) {
			f := connect(t, env, fmt.Sprint(name, seed))
			f.importFile(productsExport)
			f.importFile(ordersExport)
			f.shuffle(rand.New(rand.NewPCG(seed, 0)), c.story)
			Equal(t, map[string]string{f.shop.Slug: f.figures()}, map[string]string{f.shop.Slug: c.want})
		}
	}
}

func TestAFreshExportLeavesASKUsHistoryWithItsProduct(t *testing.T) {
	f := setUp(t)
	for _, w := range []webhook{described(1, 0, "mug", "A"), sold(1, 1, "A", 1), described(1, 1, "mug", "A2"), described(2, 2, "pot", "A"), sold(2, 2, "A", 2)} {
		f.send(w.topic, w.body)
	}
	f.importFile("Handle,Title,Variant SKU\nmug,Mug,A2\npot,Pot,A\n")
	Equal(t, f.figures(), "mug:1:1 pot:2:2")
}

// storeProduct is a product of a simulated store. Its handle is "" once it is deleted.
type storeProduct struct {
	handle, sku string
	units       int
	// orphans has its orders as they are sent after its deletion.
	orphans []webhook
}

// simulate returns the webhooks of a store whose products share few handles, and SKUs too if sharing is set, and the units of each that sold any,
// by its title and, unless it is deleted, its handle.
func simulate(random *rand.Rand, sharing bool) (story []webhook, want []string) {
	all := map[int]*storeProduct{}
	live := map[int]*storeProduct{}
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for minute := range 30 {
		free := slices.DeleteFunc([]string{"mug", "cup", "pot", "jug"}, func(handle string) bool {
			return slices.ContainsFunc(slices.Collect(maps.Values(live)), func(p *storeProduct) bool { return p.handle == handle })
		})
		sku := pick("A", "B", "C")
		id := len(all) + 1
		if len(live) == 3 || len(live) > 0 && random.IntN(3) > 0 {
			id = slices.Sorted(maps.Keys(live))[random.IntN(len(live))]
		}
		if !sharing {
			sku += fmt.Sprint(id)
		}
		switch p, step := live[id], random.IntN(8); {
		case p == nil:
			all[id] = &storeProduct{handle: pick(free...), sku: sku}
			live[id] = all[id]
		case step == 0:
			story = append(append(story, deleted(id)), p.orphans...)
			p.handle = ""
			delete(live, id)
			continue
		case step <= 2:
			p.handle = pick(free...)
		case step == 3:
			p.sku = sku
		default:
			story = append(story, sold(minute, id, p.sku, minute))
			p.orphans = append(p.orphans, orphaned(minute, id, p.sku, minute))
			p.units += minute
			continue
		}
		story = append(story, webhook{"products/update", With(product(id, minute, live[id].handle, live[id].sku), Vars{"title": fmt.Sprint("P", id)})})
	}
	for id, p := range all {
		if p.units > 0 {
			want = append(want, fmt.Sprintf("P%d:%s:%d", id, p.handle, p.units))
		}
	}
	slices.Sort(want)
	return story, want
}

func TestEveryProductHasItsOwnSalesInAnyOrderOfArrival(t *testing.T) {
	env := setUp(t).Env
	for seed := range uint64(12) {
		f := connect(t, env, fmt.Sprint("store", seed))
		random := rand.New(rand.NewPCG(seed, 0))
		sharing := seed%2 == 0
		story, want := simulate(random, sharing)
		if sharing {
			// Only a product's own webhooks tell that it shares a SKU.
			f.shuffle(random, slices.DeleteFunc(slices.Clone(story), func(w webhook) bool { return w.topic != "products/update" }))
		}
		f.shuffle(random, story)
		got := strings.Fields(f.shop.Select(`SELECT string_agg(concat_ws(':', name, CASE WHEN hidden THEN '' ELSE id END, units), ' ') FROM (
			SELECT listed.id, listed.name, listed.hidden, sum(m.units) AS units FROM product_metrics m JOIN products p ON p.key = m.product_key
			JOIN products listed ON listed.key = coalesce(p.parent_key, p.key) GROUP BY 1, 2, 3) sums WHERE units <> 0`))
		slices.Sort(got)
		Equal(t, map[uint64][]string{seed: got}, map[uint64][]string{seed: want})
		Equal(t, f.shop.Select("SELECT count(*) FROM source_set_aside"), "0")
	}
}

func TestALiveProductHasTheSKUThatADraftSharesAndTheLinesThatBearItsTitle(t *testing.T) {
	env := setUp(t).Env
	const lines = "Name,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku\n#901,2026-01-05,2,The apron,0.01,A\n#902,2026-01-05,4,The apron - Red,0.01,OLD\n"
	draft := webhook{"products/update", With(product(1, 0, "copy", "A"), Vars{"status": "draft"})}
	for seed := range uint64(6) {
		f := connect(t, env, fmt.Sprint("store", seed))
		if seed%2 == 0 {
			f.importFile(lines)
		}
		f.shuffle(rand.New(rand.NewPCG(seed, 0)), []webhook{draft, described(2, 1, "apron", "A"), sold(1, 2, "A", 1)})
		f.importFile(lines)
		Equal(t, f.figures(), "apron:7:7")

		// The old SKU was never the apron's by more than its title.
		f.send("products/update", product(3, 2, "smock", "OLD"))
		Equal(t, f.figures(), "apron:3:3 smock:4:4")
	}
}

func TestAWebhooksLineGoesByAnExportsTitle(t *testing.T) {
	f := setUp(t)
	f.importFile("Handle,Title,Variant SKU\napron,The apron,A\n")
	f.send("orders/create", order(1, 0, With(line(2, "OLD", 1, "0.01"), Vars{"name": "The apron"})))
	f.send("products/update", With(product(1, 0, "copy", "A"), Vars{"status": "draft"}))
	Equal(t, f.figures(), "apron:1:1")
}

func TestAnOldExportDoesNotBringBackWhatTheStoreHasHiddenOrDeleted(t *testing.T) {
	f := setUp(t)
	const export = "Handle,Title,Variant SKU,Status\nmug,Mug,M,active\ncup,Cup,C,active\ntea,Tea,T,active\npot,Pot,P,active\n"
	f.importFile(export)
	for _, w := range []webhook{
		sold(1, 1, "M", 1), sold(2, 2, "C", 2), sold(3, 3, "T", 3), sold(4, 4, "P", 4), described(1, 0, "mug", "M"), described(2, 0, "cup", "C"),
		{"products/update", With(product(1, 1, "mug", "M"), Vars{"status": "archived"})}, deleted(2), deleted(3), described(4, 0, "teapot", "P"),
	} {
		f.send(w.topic, w.body)
	}
	f.importFile(export)
	Equal(t, f.figures(), "cup*:2:2 mug*:1:1 tea*:3:3 teapot:4:4")
	f.send("products/update", product(1, 2, "mug", "M"))
	Equal(t, f.figures(), "cup*:2:2 mug:1:1 tea*:3:3 teapot:4:4")
}
