package compat

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shelfrank/shelfrank/db"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

var freeze = flag.String("freeze", "", "record the code as this release, such as v1.2.0")

// The files of a release.
const (
	checksumsFile = "migrations.sha256"
	schemaFile    = "schema.graphql"
	databaseFile  = "database.sql"
	answersFile   = "answers.json"
	blobsFolder   = "blobs"
)

const remedy = "A release's record never changes."

func eachRelease(t *testing.T, test func(t *testing.T, dir string)) {
	dirs, err := filepath.Glob("testdata/v*")
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no release is recorded (%v): run make freeze", err)
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, dir) })
	}
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	Must(t, err)
	return string(content)
}

// checksums has a line for each migration, in order.
func checksums(t *testing.T, migrations fs.FS) string {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	Must(t, err)
	var lines strings.Builder
	for _, name := range names {
		content, err := fs.ReadFile(migrations, name)
		Must(t, err)
		fmt.Fprintf(&lines, "%x  %s\n", sha256.Sum256(content), path.Base(name))
	}
	return lines.String()
}

// onlyAppended reports whether the released migrations are still the first, and are unchanged.
func onlyAppended(released, current string) bool { return strings.HasPrefix(current, released) }

func TestReleasedMigrationsAreNeverEdited(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		if released, current := read(t, dir, checksumsFile), checksums(t, db.Migrations); !onlyAppended(released, current) {
			t.Errorf("Add a migration after the last, instead of changing one. %s\nreleased:\n%snow:\n%s", remedy, released, current)
		}
	})
}

func TestEditedMigrationsAreCaught(t *testing.T) {
	sums := func(files string) string {
		migrations := fstest.MapFS{}
		for file := range strings.FieldsSeq(files) {
			name, content, _ := strings.Cut(file, "=")
			migrations["migrations/"+name+".sql"] = &fstest.MapFile{Data: []byte(content)}
		}
		return checksums(t, migrations)
	}
	for files, allowed := range map[string]bool{
		"1=a 3=b": true, "1=a 3=b 4=c": true, "1=x 3=b": false, "1=a": false, "1=a 2=c 3=b": false, "1=a 4=b": false,
	} {
		if onlyAppended(sums("1=a 3=b"), sums(files)) != allowed {
			t.Errorf("%s: want allowed to be %v", files, allowed)
		}
	}
}
