package app

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/shelfrank/shelfrank/internal/preview"
	"github.com/shelfrank/shelfrank/internal/preview/store"
)

// ImageSettings say where images are kept and how they are worked.
type ImageSettings struct {
	BlobURL string           `env:"BLOB_URL"`
	Images  preview.Settings `envPrefix:"IMAGE_"`
}

func (a *App) openImages(ctx context.Context) (err error) {
	if err := a.Settings.Images.Check(); err != nil {
		return err
	}
	var blobs *store.Store
	// Commands touch no blob, so they need no access to storage.
	if a.listener != nil {
		if blobs, err = a.Settings.openBlobs(ctx); err != nil {
			return fmt.Errorf("SHELFRANK_BLOB_URL: %w", err)
		}
		a.closers = append(a.closers, blobs.Close)
	}
	a.Images = preview.NewService(preview.Options{
		Settings: a.Settings.Images, DB: a.DB, Blobs: blobs, Queue: a.Queue, Outbox: a.Outbox,
		PublicURL: a.PublicURL(), Log: a.Log, Metrics: a.Metrics,
	})
	return nil
}

func (s *Settings) openBlobs(ctx context.Context) (*store.Store, error) {
	if s.BlobURL != "" {
		return store.Open(ctx, s.BlobURL)
	}
	folder, err := filepath.Abs(filepath.Join(s.DataDir, "blobs"))
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, folder)
}
