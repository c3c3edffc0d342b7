package main

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestThePluginIsWrittenOverNoOtherFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plugin.zip")
	says(t, "plugin wordpress "+file, "", "Wrote")
	says(t, "plugin wordpress "+file, "", "failed: "+file+" exists")

	archive, err := zip.OpenReader(file)
	Must(t, err)
	defer archive.Close()
	_, err = fs.Stat(archive, "shelfrank/shelfrank.php")
	Must(t, err)
}
