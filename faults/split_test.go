package faults

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/seaweed"
)

func TestAPIAndWorkerApart(t *testing.T) {
	t.Parallel()
	r := &round{rig: newRig(t, append([]string{"SHELFRANK_BLOB_URL=" + seaweed.Start(t)}, seaweed.Environ...)...)}
	api := r.serve("--only", "api")
	Equal(t, query(r.rig, "", pgx.RowTo[bool], `SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE rolname = session_user`), []bool{false})
	n := newTenant(api, "uk", "Europe/London", 7)
	r.servers, r.tenants = []*server{api}, []*tenant{n}
	id, err := api.upload(n.admin, n.product(0), 80)
	Must(t, err)
	n.widths[id] = 80

	// With no worker, today's list is live and all else waits.
	today, err := api.list(n.storefront, n.listings()[0])
	Must(t, err)
	week, err := api.list(n.storefront, n.listings()[1])
	Must(t, err)
	Equal(t, []string{n.flaw(today), week.Source}, []string{"", "PENDING"})
	Equal(t, query(r.rig, "", pgx.RowTo[string], `SELECT DISTINCT state::text FROM river_job`), []string{"available"})

	worker := r.serve("--only", "worker")
	if _, err := worker.list(n.storefront, n.listings()[0]); err == nil || !strings.Contains(err.Error(), http.StatusText(http.StatusNotFound)) {
		t.Errorf("a worker's answer to a query: %v", err)
	}
	r.settle()
	r.checkEvents(n)
	r.checkLists(n)
	r.checkImages(n)
	r.checkOutbox(n)
	worker.end(syscall.SIGTERM)
	api.end(syscall.SIGTERM)
}
