package backup_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/app/backup"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/seaweed"
)

// withPictures returns a database and a folder in which two shops each have a completed image.
func withPictures(t *testing.T) (database, blobs string) {
	database, blobs = Database(t), t.TempDir()
	env := NewPart(t, app.API, "SHELFRANK_DATABASE_URL="+database, "SHELFRANK_BLOB_URL="+blobs)
	var file bytes.Buffer
	Must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 300, 300))))
	for _, slug := range []string{"uk", "kr"} {
		s := env.Shop(slug)
		s.Upsert(Vars{"id": "mug"})
		added, err := env.Images.Add(t.Context(), s.Shop, "", "mug", preview.Upload{Content: bytes.NewReader(file.Bytes()), Size: int64(file.Len())})
		Must(t, err)
		Must(t, env.Images.Render(t.Context(), s.Shop, preview.RenderArgs{ImageID: added.ID, Version: added.Version}))
	}
	env.Stop()
	return database, blobs
}

// filesIn returns the content of every file below a folder, by its path.
func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	Must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}

func TestPicturesComeBackWholeOrNothingDoes(t *testing.T) {
	t.Parallel()
	source, blobs := withPictures(t)
	want := filesIn(t, blobs)
	var file bytes.Buffer
	summary, err := backup.Dump(t.Context(), source, blobs, &file)
	Must(t, err)
	Equal(t, []int{len(want), summary.Pictures, summary.PicturesMissing}, []int{6, 6, 0})

	whole := file.Bytes()
	// PostgreSQL's own program still reads all the rows.
	program, err := embedded.PostgresProgram("pg_restore")
	Must(t, err)
	path := filepath.Join(t.TempDir(), "all.dump")
	Must(t, os.WriteFile(path, whole, 0o600))
	Must(t, exec.CommandContext(t.Context(), program, "--file="+os.DevNull, path).Run())

	flipped := slices.Clone(whole)
	flipped[bytes.LastIndex(whole, []byte("IDAT"))]++
	target, folder := EmptyDatabase(t), t.TempDir()
	for _, damaged := range [][]byte{whole[:len(whole)-1], whole[:bytes.LastIndex(whole, []byte("IDAT"))], flipped} {
		_, err := backup.Restore(t.Context(), target, folder, bytes.NewReader(damaged))
		wantError(t, err, "the backup's pictures are damaged or cut short")
		Equal(t, []int{len(filesIn(t, folder)), len(contents(t, target, "public"))}, []int{0, 0})
	}

	restored, err := backup.Restore(t.Context(), target, folder, &file)
	Must(t, err)
	Equal(t, *restored, backup.Restored{Pictures: 6})
	Equal(t, filesIn(t, folder), want)

	// A folder that is not the server's is named, and is not made.
	elsewhere := filepath.Join(t.TempDir(), "blobs")
	summary, err = backup.Dump(t.Context(), source, elsewhere, io.Discard)
	Must(t, err)
	_, err = os.Stat(elsewhere)
	Equal(t, []any{summary.Pictures, summary.PicturesMissing, os.IsNotExist(err)}, []any{0, 6, true})
}

func TestABucketTakesPicturesAndKeepsItsOwn(t *testing.T) {
	for _, variable := range seaweed.Environ {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	var mu sync.Mutex
	put, types := map[string]string{}, map[string]int{}
	s3 := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPut {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		content, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		put[strings.TrimPrefix(r.URL.Path, "/images/")] = string(content)
		types[r.Header.Get("Content-Type")]++
	}))
	defer s3.Close()
	bucket := "s3://images?region=us-east-1&use_path_style=true&endpoint=" + s3.URL

	source, blobs := withPictures(t)
	var file bytes.Buffer
	_, err := backup.Dump(t.Context(), source, blobs, &file)
	Must(t, err)
	moved := EmptyDatabase(t)
	_, err = backup.Restore(t.Context(), moved, bucket, &file)
	Must(t, err)
	Equal(t, put, filesIn(t, blobs))
	Equal(t, types, map[string]int{"application/octet-stream": 2, "image/png": 4})

	summary, err := backup.Dump(t.Context(), source, bucket, &file)
	Must(t, err)
	Equal(t, []int{summary.Pictures, summary.PicturesInBucket}, []int{0, 6})
	restored, err := backup.Restore(t.Context(), EmptyDatabase(t), bucket, &file)
	Must(t, err)
	Equal(t, *restored, backup.Restored{PicturesElsewhere: true})
}
