package main

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestARestoreServesTheDefaultFoldersPictures(t *testing.T) {
	env := NewPart(t, app.API, "SHELFRANK_DATABASE_URL="+Database(t))
	s := env.Shop("uk")
	s.Upsert(Vars{"id": "mug"})
	var picture bytes.Buffer
	Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 9, 9))))
	added, err := env.Images.Add(t.Context(), s.Shop, "", "mug", preview.Upload{Content: &picture, Size: int64(picture.Len())})
	Must(t, err)
	Must(t, env.Images.Render(t.Context(), s.Shop, preview.RenderArgs{ImageID: added.ID, Version: added.Version}))
	path := strings.TrimPrefix(s.Backend.Query(`{ product(id: "mug") { images { previewUrl } } }`, nil).Text("product.images.0.previewUrl"), env.URL)

	t.Setenv("SHELFRANK_DATABASE_URL", env.Settings.DatabaseURL)
	t.Setenv("SHELFRANK_DATA_DIR", env.Settings.DataDir)
	file := filepath.Join(t.TempDir(), "all.dump")
	_, said := runWithInput(t, "", "backup", file)
	Equal(t, strings.Contains(said, "with 3 files of pictures"), true)

	database, dir := EmptyDatabase(t), t.TempDir()
	t.Setenv("SHELFRANK_DATABASE_URL", database)
	t.Setenv("SHELFRANK_DATA_DIR", dir)
	content, err := os.ReadFile(file)
	Must(t, err)
	_, said = runWithInput(t, string(content), "restore", "-")
	Equal(t, said, "Restored. So are its 3 files of pictures.")

	restored := NewPart(t, app.API, "SHELFRANK_DATABASE_URL="+database, "SHELFRANK_DATA_DIR="+dir)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, restored.URL+path, nil)
	Must(t, err)
	response, err := http.DefaultClient.Do(request)
	Must(t, err)
	defer response.Body.Close()
	Equal(t, response.StatusCode, http.StatusOK)
}
