// Package store keeps blobs in a folder or in S3.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	"gocloud.dev/blob/s3blob"
	"gocloud.dev/gcerrors"
)

// Store is a private bucket. Its errors may name paths and hosts, so they are for the log only.
type Store struct {
	bucket *blob.Bucket
}

// Open takes an s3:// URL, a file:// URL or the path of a folder, which it makes if need
// be. It does not contact S3: an outage must not keep the lists from being served.
func Open(ctx context.Context, location string) (*Store, error) {
	u, err := url.Parse(location)
	var bucket *blob.Bucket
	switch {
	case filepath.IsAbs(location):
		bucket, err = openFolder(location)
	case err == nil && u.Scheme == fileblob.Scheme && u.Host == "" && u.Path != "":
		bucket, err = openFolder(filepath.FromSlash(u.Path))
	case err == nil && u.Scheme == s3blob.Scheme && u.User == nil:
		bucket, err = blob.OpenBucket(ctx, location)
	default:
		// The value is not repeated, as it may hold a password.
		return nil, errors.New("want s3://BUCKET with no credentials in it, file:///FOLDER or an absolute path")
	}
	if err != nil {
		return nil, err
	}
	return &Store{bucket}, nil
}

func openFolder(dir string) (*blob.Bucket, error) {
	return fileblob.OpenBucket(dir, &fileblob.Options{
		CreateDir:   true,
		DirFileMode: 0o700,
		// A rename from the system's temporary folder fails if that is on another device.
		NoTempDir: true,
		Metadata:  fileblob.MetadataDontWrite,
	})
}

// Close releases the bucket.
func (s *Store) Close() error { return s.bucket.Close() }

// Missing reports whether err says that a blob does not exist.
func Missing(err error) bool { return gcerrors.Code(err) == gcerrors.NotFound }

// Put stores a blob whole and durably, or not at all.
func (s *Store) Put(ctx context.Context, key, contentType string, content io.Reader) error {
	// Closing a writer publishes what it has, unless its context is cancelled.
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()

	var file *os.File
	w, err := s.bucket.NewWriter(ctx, key, &blob.WriterOptions{
		ContentType: contentType,
		BeforeWrite: func(as func(any) bool) error { as(&file); return nil },
	})
	if err != nil {
		return err
	}
	_, err = io.Copy(w, content)
	if err == nil && file != nil {
		// The row that refers to the blob will survive a power cut, so the blob must too.
		err = file.Sync()
	}
	if err != nil {
		abandon()
		_ = w.Close()
		return err
	}
	return w.Close()
}

// Open returns a reader of the blob, which the caller closes.
func (s *Store) Open(ctx context.Context, key string) (*blob.Reader, error) {
	return s.bucket.NewReader(ctx, key, &blob.ReaderOptions{BeforeRead: func(as func(any) bool) error {
		// The SDK would print a line for every read from a server that sends no checksums.
		if options := new([]func(*s3.Options)); as(&options) {
			*options = append(*options, func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true })
		}
		return nil
	}})
}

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

// Delete removes a blob if it exists.
func (s *Store) Delete(ctx context.Context, key string) error {
	if err := s.bucket.Delete(ctx, key); !Missing(err) {
		return err
	}
	return nil
}

// DeleteAll removes every blob whose key starts with prefix.
func (s *Store) DeleteAll(ctx context.Context, prefix string) error {
	for blobs := s.bucket.List(&blob.ListOptions{Prefix: prefix}); ; {
		object, err := blobs.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := s.Delete(ctx, object.Key); err != nil {
			return err
		}
	}
}
