package monitor

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/shelfrank/shelfrank/internal/platform/budget"
)

var (
	budgetWaits    = describe("shelfrank_budget_wait_seconds_total", "Time that shops' work has queued for its share of a budget.", "budget")
	budgetRefusals = describe("shelfrank_budget_refusals_total", "Pieces of requests that a budget refused as BUSY.", "budget")
)

// Budgets reports on budgets, by name.
type Budgets map[string]*budget.Budget

// Describe implements prometheus.Collector.
func (Budgets) Describe(out chan<- *prometheus.Desc) {
	out <- budgetWaits
	out <- budgetRefusals
}

// Collect implements prometheus.Collector.
func (b Budgets) Collect(out chan<- prometheus.Metric) {
	for name, budget := range b {
		usage := budget.Usage()
		out <- prometheus.MustNewConstMetric(budgetWaits, prometheus.CounterValue, usage.Waited.Seconds(), name)
		out <- prometheus.MustNewConstMetric(budgetRefusals, prometheus.CounterValue, float64(usage.Refused), name)
	}
}
