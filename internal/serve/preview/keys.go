package preview

import (
	"regexp"
	"strings"

	"github.com/shelfrank/shelfrank/internal/shop"
)

// Route is the path under which previews are served.
const Route = "/previews/"

// A shop's blobs are UID/originals/NAME, UID/previews/NAME.png and UID/previews/NAME-thumb.png.
// Every NAME is random, so a preview's says nothing of its original's, and none is written twice.

func shopPrefix(shopUID string) string { return shopUID + "/" }

func originalKey(shopUID, name string) string { return shopPrefix(shopUID) + "originals/" + name }

func previewFiles(name string) (preview, thumbnail string) {
	return name + ".png", name + "-thumb.png"
}

func previewKey(shopUID, file string) string { return shopPrefix(shopUID) + "previews/" + file }

// previewKeys returns the keys of a preview and of its thumbnail.
func previewKeys(shopUID, name string) []string {
	preview, thumbnail := previewFiles(name)
	return []string{previewKey(shopUID, preview), previewKey(shopUID, thumbnail)}
}

// Keys returns the keys of an image's blobs, from the names in its row. It has no preview at first.
func Keys(shopUID, original string, preview *string) []string {
	keys := []string{originalKey(shopUID, original)}
	if preview != nil {
		keys = append(keys, previewKeys(shopUID, *preview)...)
	}
	return keys
}

const (
	originalType = "application/octet-stream"
	previewType  = "image/png"
)

var imageKey = regexp.MustCompile(`^[0-9a-f-]{36}/(originals/\w+|previews/[\w-]+\.png)$`)

// ContentType returns the type that a blob is stored with, and whether its key is an image's at all.
func ContentType(key string) (contentType string, isImage bool) {
	if strings.HasSuffix(key, ".png") {
		return previewType, imageKey.MatchString(key)
	}
	return originalType, imageKey.MatchString(key)
}

func (s *Service) url(sh *shop.Shop, file string) string {
	return s.publicURL + Route + sh.UID + "/" + file
}
