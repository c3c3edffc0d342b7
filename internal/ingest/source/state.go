package source

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
)

// State sums a source up.
type State string

// The states, of which a source has the first that applies.
const (
	Failing           State = "FAILING"
	Syncing           State = "SYNCING"
	NeedsConfirmation State = "NEEDS_CONFIRMATION"
	Waiting           State = "WAITING"
	Quiet             State = "QUIET"
	Live              State = "LIVE"
)

// A source is quiet once it has not been polled for 15 minutes or 3 poll intervals, whichever is longer. One that only
// gets webhooks is quiet after a day without any.
const (
	quietPolls    = 15 * time.Minute
	quietWebhooks = 24 * time.Hour
)

// What became of a source's last webhook.
const (
	lastAccepted = "ACCEPTED"
	lastRefused  = "REFUSED"
	noneTried    = "UNTRIED"
)

// receipt is how a source's webhooks have fared. It is zero if none has come.
type receipt = dbgen.SourceReceiptRow

func (s *Service) stateOf(src *Source, failing bool, webhooks receipt) State {
	pulls := src.Platform.Pulls()
	switch {
	case failing, !pulls && webhooks.Latest == lastRefused:
		return Failing
	case src.Progress != nil || src.passesAsked > src.passesDone:
		return Syncing
	case src.HeldDeletions > 0:
		return NeedsConfirmation
	}
	heard := latest(src.LastSuccessAt, src.LastPassAt)
	patience := max(quietPolls, 3*s.Settings.PollInterval)
	if !pulls {
		patience = quietWebhooks
		// A webhook that needs no work, such as a test, shows that the connection is sound. One that still waits does not.
		if src.Waiting == 0 {
			heard = latest(heard, webhooks.AcceptedAt)
		}
	}
	switch {
	case heard == nil, !pulls && webhooks.Latest == noneTried:
		return Waiting
	case s.Now().Sub(*heard) > patience:
		return Quiet
	}
	return Live
}

// latest returns the later of two times, either of which may be nil.
func latest(a, b *time.Time) *time.Time {
	if a == nil || b != nil && b.After(*a) {
		return b
	}
	return a
}

// showRefusal makes a refused webhook the source's last error, if nothing has failed since. A store that is polled stays
// up to date without its webhooks, so there it is a notice and no failure.
func (src *Source) showRefusal(webhooks receipt) {
	if webhooks.RefusedAt == nil {
		return
	}
	if latest(src.LastErrorAt, webhooks.RefusedAt) == webhooks.RefusedAt {
		src.LastError = webhooks.Refusal
		src.LastErrorAt = webhooks.RefusedAt
	}
	if src.Platform.Pulls() && webhooks.Latest == lastRefused {
		src.WebhooksActive = false
		src.Notices = append(src.Notices, "The store's webhooks are being refused for their signature, so changes come only by polling. Connect again with the secret that they have.")
	}
}

// writeReceipt notes that a webhook was accepted, or why it was refused. A receiver lives for 0.4 seconds, and a flood
// of webhooks that all fare alike costs one write in that time.
func (s *Service) writeReceipt(ctx context.Context, to *receiver, refusal string) {
	if last := to.last.Swap(&refusal); last != nil && *last == refusal {
		return
	}
	p := dbgen.SourceReceiptWriteParams{SourceID: to.id, Latest: lastAccepted, AcceptedAt: new(s.Now())}
	if refusal != "" {
		p = dbgen.SourceReceiptWriteParams{SourceID: to.id, Latest: lastRefused, RefusedAt: new(s.Now()), Refusal: &refusal}
	}
	if err := s.DB.Shop(to.shop.ID).SourceReceiptWrite(ctx, p); err != nil {
		s.Log.WarnContext(ctx, "what became of a webhook could not be recorded", "shop", to.shop.Slug, "error", err)
	}
}
