// Package wordpress packs the plugin that shows shelfrank's lists in a WooCommerce store.
package wordpress

import (
	"archive/zip"
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"sync"
	"time"
)

// Route is where a server offers the plugin. The file holds no address and no key.
const Route = "/plugins/wordpress/shelfrank.zip"

//go:embed shelfrank
var files embed.FS

// Zip returns the plugin as WordPress takes it: one folder, named shelfrank. The slice is shared.
var Zip = sync.OnceValues(func() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return add(archive, path)
	})
	if err != nil {
		return nil, err
	}
	err = archive.Close()
	return packed.Bytes(), err
})

// add stands in for zip.Writer.AddFS, which would keep the embedded files' read-only mode and leave them with no date.
func add(archive *zip.Writer, path string) error {
	content, err := files.ReadFile(path)
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: path, Method: zip.Deflate, Modified: time.Now()}
	header.SetMode(0o644)
	file, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return err
}

// Handler serves the zip.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		packed, err := Zip()
		if err != nil {
			http.Error(w, "The plugin could not be packed.", http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/zip")
		w.Header().Set("Content-Disposition", `attachment; filename="shelfrank.zip"`)
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(packed))
	})
}
