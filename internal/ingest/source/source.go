package source

import (
	"context"
	"time"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Source is a shop's connection to a store, as an admin sees it. It holds no secret.
type Source struct {
	ID       int64
	Platform Platform
	// URL is the store's. A platform that does not pull may have none.
	URL *string
	// WebhookURL is where the store is to post. WebhooksActive is set once the connector has found or created active
	// webhooks for it at the store.
	WebhookURL     string
	WebhookTopics  []Topic
	WebhooksActive bool
	State          State
	// Progress is nil between full passes.
	Progress *Progress
	// HeldDeletions counts the orders that the last pass found missing, and did not void because they were so many.
	HeldDeletions int32
	// Failures counts the attempts in a row that have failed.
	Failures                                        int32
	LastError                                       *string
	LastErrorAt, LastSuccessAt, LastPassAt, RetryAt *time.Time
	ConnectedAt                                     time.Time
	Counts

	passesAsked, passesDone int32
}

// Counts are of the webhooks that wait, the orders and products that are set aside, and the lines that count for no product.
type Counts struct{ Waiting, SetAside, LinesLeftOut int64 }

// State sums a source up.
type State string

// The states, of which a source has the first that applies.
const (
	Failing           State = "FAILING"
	Syncing           State = "SYNCING"
	NeedsConfirmation State = "NEEDS_CONFIRMATION"
	Waiting           State = "WAITING"
	Live              State = "LIVE"
)

// Stage is what a full pass is reading.
type Stage string

// The stages, in order.
const (
	Products  Stage = "PRODUCTS"
	Orders    Stage = "ORDERS"
	Deletions Stage = "DELETIONS"
)

// Progress is how far a stage has come. Total is 0 until the store has told it.
type Progress struct {
	Stage       Stage
	Done, Total int32
}

func (s *Service) sourceOf(sh *shop.Shop, row dbgen.Source) *Source {
	src := &Source{
		ID: row.ID, Platform: Platform(row.Platform), WebhooksActive: row.WebhooksActive, HeldDeletions: row.HeldDeletions,
		Failures: row.Failures, LastError: row.LastError, LastErrorAt: row.LastErrorAt, LastSuccessAt: row.LastSuccessAt,
		LastPassAt: row.PassedAt, RetryAt: row.RetryAt, ConnectedAt: row.CreatedAt, passesAsked: row.PassesAsked, passesDone: row.PassesDone,
	}
	src.WebhookURL = s.PublicURL + "/sources/" + sh.Slug + "/" + src.Platform.Slug()
	src.WebhookTopics = s.Connectors[src.Platform].Topics()
	if row.URL != "" {
		src.URL = &row.URL
	}
	if row.Stage != "" {
		src.Progress = &Progress{Stage(row.Stage), row.StageDone, row.StageTotal}
	}
	switch {
	case row.Failures > 0:
		src.State = Failing
	case src.Progress != nil || row.PassesAsked > row.PassesDone:
		src.State = Syncing
	case row.HeldDeletions > 0:
		src.State = NeedsConfirmation
	case row.LastSuccessAt == nil && row.PassedAt == nil:
		src.State = Waiting
	default:
		src.State = Live
	}
	return src
}

func (s *Service) counted(ctx context.Context, q *dbgen.Queries, sh *shop.Shop, row dbgen.Source) (*Source, error) {
	counts, err := q.SourceCounts(ctx, row.ID, row.Platform)
	src := s.sourceOf(sh, row)
	src.Counts = Counts(counts)
	return src, err
}

// List returns the shop's sources, oldest first. It has at most one for each platform.
func (s *Service) List(ctx context.Context, sh *shop.Shop) ([]*Source, error) {
	q := s.DB.Shop(sh.ID)
	rows, err := q.SourceList(ctx)
	if err != nil {
		return nil, err
	}
	sources := make([]*Source, len(rows))
	for i, row := range rows {
		sources[i], err = s.counted(ctx, q, sh, row)
		if err != nil {
			return nil, err
		}
	}
	return sources, nil
}

// Get returns a source, or a NotFound fault.
func (s *Service) Get(ctx context.Context, sh *shop.Shop, id int64) (*Source, error) {
	q := s.DB.Shop(sh.ID)
	row, err := q.SourceByID(ctx, id)
	if err != nil {
		return nil, notFound(err)
	}
	return s.counted(ctx, q, sh, row)
}

func notFound(err error) error {
	if postgres.NoRows(err) {
		return fault.New(fault.NotFound, "id", "the shop has no such source; it may have been removed")
	}
	return err
}
