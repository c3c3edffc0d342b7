package app

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/ingest/kafka"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/ingest/source/shopify"
	"github.com/shelfrank/shelfrank/internal/ingest/source/woocommerce"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/serve/shelf"
)

func (a *App) sources() *source.Service {
	return source.NewService(source.Options{
		Settings: a.Settings.Sources, DB: a.DB, Queue: a.Queue, Shops: a.Shops, Orders: a.Orders,
		PublicURL: a.PublicURL(), Now: a.Now, Log: a.Log, Metrics: a.Metrics, OnConnect: furnishShelves,
		Bodies: a.bodies, RateLimit: a.Settings.Endpoint.RateLimit, Proxies: a.Settings.Endpoint.TrustedProxies,
		Connectors: map[source.Platform]source.Connector{
			source.WooCommerce: woocommerce.New(a.Settings.Outbox.Allowed, a.Settings.PublicURL != ""),
			source.Shopify:     shopify.Connector{},
		},
	})
}

// furnishShelves gives a WooCommerce store the shelves that the WordPress plugin shows at first.
func furnishShelves(ctx context.Context, tx postgres.Tx, platform source.Platform, actor string) error {
	if platform != source.WooCommerce {
		return nil
	}
	return shelf.Furnish(ctx, tx, actor)
}

// eraseElsewhere erases a member from the places besides the ledger that hold their ID: stores' orders and Kafka's
// rejected messages.
func eraseElsewhere(ctx context.Context, tx postgres.Tx, memberID string) (rejectedMessages int64, err error) {
	if err := source.EraseMember(ctx, tx.Queries, memberID); err != nil {
		return 0, err
	}
	return kafka.EraseMember(ctx, tx, memberID)
}
