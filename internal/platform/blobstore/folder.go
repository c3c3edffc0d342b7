package blobstore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// folder keeps each blob in a file, whose path is its key.
type folder string

func (f folder) path(key string) (string, error) {
	path, err := filepath.Localize(key)
	if err != nil || path == "." {
		return "", fmt.Errorf("%q is no blob's key", key)
	}
	return filepath.Join(string(f), path), nil
}

func (f folder) Put(ctx context.Context, key, _ string, content io.Reader) error {
	path, err := f.path(key)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// The draft is made beside the blob, since a rename cannot cross devices.
	draft, err := os.Create(path + "." + rand.Text() + ".tmp")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = io.Copy(draft, content)
	// The row that refers to the blob will survive a power cut, so the blob must too.
	if err := errors.Join(err, draft.Sync(), draft.Close(), ctx.Err()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func (f folder) Open(_ context.Context, key string) (Blob, error) {
	path, err := f.path(key)
	if err != nil {
		return nil, err
	}
	opened, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: %w", errMissing, err)
	} else if err != nil {
		return nil, err
	}
	info, err := opened.Stat()
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return file{opened, info.Size()}, nil
}

type file struct {
	*os.File
	size int64
}

func (f file) Size() int64 { return f.size }

func (f folder) Delete(_ context.Context, key string) error {
	path, err := f.path(key)
	if err != nil {
		return err
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f folder) DeleteAll(_ context.Context, prefix string) error {
	path, err := f.path(strings.TrimSuffix(prefix, "/"))
	if err != nil {
		return err
	}
	return os.RemoveAll(path)
}
