package compat

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app/backup"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// A release's own backups are bare dumps. The backup before an upgrade is made of its database by today's code.
func TestReleasedDataIsBackedUpAndRestored(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, dir string) {
		url := EmptyDatabase(t)
		_, err := connect(t, url).Exec(t.Context(), read(t, dir, databaseFile))
		Must(t, err)
		program, err := embedded.PostgresProgram("pg_dump")
		Must(t, err)
		cmd := exec.CommandContext(t.Context(), program, "--format=custom", "--enable-row-security", "--no-privileges", "--dbname="+url)
		cmd.Env = []string{"PGOPTIONS=-c shelfrank.backup=on"}
		bare, err := cmd.Output()
		Must(t, err)
		url = EmptyDatabase(t)
		restored, err := backup.Restore(t.Context(), url, t.TempDir(), bytes.NewReader(bare))
		Must(t, err)
		Equal(t, *restored, backup.Restored{PicturesElsewhere: true})
		Equal(t, emptyTables(t, url), nil)

		blobs, err := filepath.Abs(filepath.Join(dir, blobsFolder))
		Must(t, err)
		var file bytes.Buffer
		summary, err := backup.Dump(t.Context(), url, blobs, &file)
		Must(t, err)
		Equal(t, summary.PicturesMissing, 0)
		folder := t.TempDir()
		_, err = backup.Restore(t.Context(), EmptyDatabase(t), folder, &file)
		Must(t, err)
		// The release has a completed image and one with no preview. Its folder also has the files of one that was deleted.
		originals, _ := fs.Glob(os.DirFS(folder), "*/originals/*")
		previews, _ := fs.Glob(os.DirFS(folder), "*/previews/*")
		Equal(t, []int{len(originals), len(previews)}, []int{2, 2})
		for _, name := range append(originals, previews...) {
			Equal(t, read(t, folder, name), read(t, blobs, name))
		}
	})
}
