package blobstore

import (
	"context"
	"io"
)

// Read returns a whole blob, by the size that the store gives for it.
func (s *Store) Read(ctx context.Context, key string) ([]byte, error) {
	blob, err := s.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer blob.Close()
	content := make([]byte, blob.Size())
	_, err = io.ReadFull(blob, content)
	return content, err
}
