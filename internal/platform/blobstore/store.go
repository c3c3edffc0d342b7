// Package blobstore keeps blobs in a folder or in S3.
package blobstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
)

// Store is a private folder or bucket. Its errors may name paths and hosts, so they are for the log only.
type Store struct{ backend }

type backend interface {
	// Put stores a blob whole and durably, or not at all.
	Put(ctx context.Context, key, contentType string, content io.Reader) error
	// Open returns a reader of the blob, which the caller closes.
	Open(ctx context.Context, key string) (Blob, error)
	// Delete removes a blob if it exists.
	Delete(ctx context.Context, key string) error
	// DeleteAll removes every blob under a prefix that ends in a slash.
	DeleteAll(ctx context.Context, prefix string) error
}

// Blob reads what is stored under one key.
type Blob interface {
	io.ReadSeekCloser
	Size() int64
}

// Open takes an s3:// URL, a file:// URL or the path of a folder, which it makes if need
// be. It does not contact S3: an outage must not keep the lists from being served.
func Open(ctx context.Context, location string) (*Store, error) {
	u, err := url.Parse(location)
	var b backend
	switch {
	case filepath.IsAbs(location):
		b, err = openFolder(location)
	case err == nil && u.Scheme == "file" && u.Host == "" && u.Path != "":
		b, err = openFolder(filepath.FromSlash(u.Path))
	case err == nil && u.Scheme == "s3" && u.User == nil && u.Host != "":
		b, err = openBucket(ctx, u.Host, u.Query())
	default:
		// The value is not repeated, as it may hold a password.
		return nil, errors.New("want s3://BUCKET with no credentials in it, file:///FOLDER or an absolute path")
	}
	if err != nil {
		return nil, err
	}
	return &Store{b}, nil
}

// Missing reports whether err says that a blob does not exist.
func Missing(err error) bool { return errors.Is(err, errMissing) }

// errMissing is apart from fs.ErrNotExist, which S3's client also gives for a missing file of credentials.
var errMissing = errors.New("there is no such blob")

// Read returns a whole blob.
func (s *Store) Read(ctx context.Context, key string) ([]byte, error) {
	r, err := s.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	content := make([]byte, r.Size())
	if _, err := io.ReadFull(r, content); err != nil {
		return nil, fmt.Errorf("read %s: %w", key, err)
	}
	return content, nil
}
