package blobstore_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/testenv/seaweed"
)

func TestFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "50% of my blobs")
	exercise(t, dir)
	if info, err := os.Stat(dir); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the folder is not private: %v, %v", info, err)
	}
	exercise(t, "file://"+t.TempDir())
}

func TestNoKeyLeavesTheFolder(t *testing.T) {
	blobs, err := blobstore.Open(t.Context(), filepath.Join(t.TempDir(), "blobs"))
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"", ".", "/", "../", "../a", "a/../../b"} {
		if blobs.Put(t.Context(), key, "", strings.NewReader("a")) == nil || blobs.DeleteAll(t.Context(), key) == nil {
			t.Errorf("%q was taken for a key", key)
		}
	}
}

func TestS3(t *testing.T) {
	useTestKeys(t)
	exercise(t, seaweed.Start(t)+"&prefix=shelfrank/")
}

func exercise(t *testing.T, location string) {
	t.Helper()
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	blobs, err := blobstore.Open(ctx, location)
	must(err)
	wantMissing := func(key string) {
		t.Helper()
		if _, err := blobs.Read(ctx, key); !blobstore.Missing(err) {
			t.Errorf("reading %s gave %v, want it missing", key, err)
		}
	}

	// Large enough to go to S3 in parts.
	large := make([]byte, 17<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	want := map[string][]byte{"a/x/large": large, "a/y/empty": {}, "ab/small": []byte("small")}
	for key, content := range want {
		must(blobs.Put(ctx, key, "image/png", bytes.NewReader(content)))
		got, err := blobs.Read(ctx, key)
		must(err)
		if !bytes.Equal(got, content) {
			t.Errorf("%s came back changed", key)
		}
	}

	// A preview is served in ranges too.
	blob, err := blobs.Open(ctx, "a/x/large")
	must(err)
	defer blob.Close()
	for _, at := range []int64{0, 9 << 20, 5, int64(len(large)) - 10} {
		_, err := blob.Seek(at-int64(len(large)), io.SeekEnd)
		must(err)
		got, err := io.ReadAll(io.LimitReader(blob, 100))
		must(err)
		if !bytes.Equal(got, large[at:min(at+100, int64(len(large)))]) {
			t.Errorf("the bytes from %d came back changed", at)
		}
	}

	broken := errors.New("the upload broke off")
	if err := blobs.Put(ctx, "a/half", "image/png", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("a broken upload gave %v", err)
	}
	wantMissing("a/half")

	must(blobs.DeleteAll(ctx, "a/"))
	wantMissing("a/x/large")
	wantMissing("a/y/empty")
	_, err = blobs.Read(ctx, "ab/small")
	must(err)

	must(blobs.Delete(ctx, "ab/small"))
	must(blobs.Delete(ctx, "ab/small"))
	wantMissing("ab/small")
}

func TestLocationsThatAreRefused(t *testing.T) {
	for _, location := range []string{"blobs", "gs://bucket", "file://relative/blobs", "s3://user:hunter2@bucket"} {
		_, err := blobstore.Open(t.Context(), location)
		if err == nil || !strings.Contains(err.Error(), "s3://BUCKET") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", location, err)
		}
	}
}

func useTestKeys(t *testing.T) {
	t.Helper()
	for _, variable := range seaweed.Environ {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}
