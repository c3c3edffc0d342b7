package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
)

// orderState is what the order-level cells say of a line.
type orderState struct {
	order string
	// status is as spelt, and word as folded. Both are empty if the sheet has no status.
	status, word string
	// effect is empty if the status is unknown.
	effect    Effect
	cancelled moment
	currency  string
}

// read moves on to the next line. Exports write these cells on an order's first line alone, so within
// an order a blank currency is that of the line before, and so is a blank status, with its cancellation.
func (s *orderState) read(r *row, order string) {
	status, hasColumn := r.status(), r.sheet.layout.Has(column.Status)
	if order == "" || order != s.order {
		s.order, s.currency, s.cancelled = order, "", (moment{})
		if status == "" {
			s.status, s.word = "", ""
		}
	}
	s.currency = cmp.Or(r.cell(r.index(column.Currency)), s.currency)
	r.checkCurrency(s.currency)
	if status != "" && status != s.status {
		s.status, s.word = strings.Clone(status), keyword(status)
	} else if s.status == "" && hasColumn {
		s.status = "(blank)"
	}
	s.effect = r.sheet.statuses[s.word]
	if s.effect == "" && s.word == "" {
		s.effect = Sale
	}
	if r.has(column.CancelledAt) {
		s.cancelled = r.moment(column.CancelledAt)
	} else if status != "" || !hasColumn {
		s.cancelled = moment{}
	}
	if !s.cancelled.at.IsZero() {
		s.effect = Cancelled
	}
}

// status returns the line's own status, or else its order's. A line that is shipped or pending is no
// sale all the same, if a table of orders says that its order is none.
func (r *row) status() string {
	l, own := r.sheet.layout, r.cell(r.index(column.Status))
	if r.sheet.isTest(r) || l.IfBlank[column.Status] >= column.Joined && r.cell(l.IfBlank[column.Status]) == testStatus {
		return testStatus
	}
	if l.IfBlank[column.Status] < column.Joined || l.Orders == l || r.sheet.statuses[keyword(own)] != Sale {
		return own
	}
	if ofOrder := r.cell(l.IfBlank[column.Status]); ofOrder != "" && !slices.Contains([]Effect{Sale, Return}, r.sheet.statuses[keyword(ofOrder)]) {
		return ofOrder
	}
	return own
}

// testMarks describe a test order in any file.
var testMarks = []column.When{
	{"test istest testorder istestorder testmode istestmode testpayment testtransaction testbestellung sandbox issandbox": "true|t|yes|y|1|test|ja|wahr|oui|vrai"},
	{"livemode islivemode": "false|f|no|n|0"},
	{"mode environment paymentmode": "test|sandbox"},
}

// testOrders returns a test of whether a row says that its order is a test.
func (s *sheet) testOrders() func(r *row) bool {
	var marks []func(cell func(int) string) bool
	for _, when := range testMarks {
		for names := range when {
			if s.layout.Named(names) != column.None {
				marks = append(marks, s.layout.Matcher(when))
			}
		}
	}
	if when := s.layout.Profile.TestOrder; when != nil {
		marks = append(marks, s.layout.Matcher(when))
	}
	return func(r *row) bool {
		return slices.ContainsFunc(marks, func(matches func(func(int) string) bool) bool { return matches(r.cell) })
	}
}

// count adds a line to the totals by status.
func (s *orderState) count(c *Contents, amount int64) {
	if s.status == "" {
		return
	}
	key, label := s.word, s.status
	if !s.cancelled.at.IsZero() && !strings.HasPrefix(s.word, "cancel") {
		key, label = key+" cancelled", label+", cancelled"
	} else if s.word == partlyRefunded && s.effect == Sale {
		c.Notice(1, "of partly refunded orders counted in full, since the refund names no line")
	} else if s.word == "refunded" && s.effect == Cancelled && amount > 0 {
		c.Notice(1, "of refunded orders cancelled on the day of the order, since the refund has no line or date of its own")
	}
	t := tally(&c.Statuses, key, label)
	if t.Rows == 0 || s.effect == "" {
		t.Effect = s.effect
	}
	t.Rows, t.Amount = t.Rows+1, t.Amount+amount
}
