package preview

import "github.com/shelfrank/shelfrank/internal/shop"

// Route is the path under which previews are served.
const Route = "/previews/"

// A shop's blobs are UID/originals/NAME, UID/previews/NAME.png and UID/previews/NAME-thumb.png.
// Every NAME is random, so a preview's says nothing of its original's, and none is written twice.

func shopPrefix(shopUID string) string { return shopUID + "/" }

func originalKey(sh *shop.Shop, name string) string { return shopPrefix(sh.UID) + "originals/" + name }

func previewFiles(name string) (preview, thumbnail string) {
	return name + ".png", name + "-thumb.png"
}

func previewKey(shopUID, file string) string { return shopPrefix(shopUID) + "previews/" + file }

// previewKeys returns the keys of a preview and of its thumbnail.
func previewKeys(sh *shop.Shop, name string) []string {
	preview, thumbnail := previewFiles(name)
	return []string{previewKey(sh.UID, preview), previewKey(sh.UID, thumbnail)}
}

func (s *Service) url(sh *shop.Shop, file string) string {
	return s.publicURL + Route + sh.UID + "/" + file
}
