package preview_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	"github.com/shelfrank/shelfrank/internal/serve/preview/watermark"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestUploadBecomesAPreview(t *testing.T) {
	f := setUp(t, app.API, allowLoopback)
	f.subscribe()
	added := f.upload(" mug ", flatPNG(t, 2399, 600, color.White))
	Equal(t, added, shown{ID: added.ID, Version: 1, State: "PROCESSING"})
	Equal(t, f.images(f.Storefront), nil)

	Must(t, f.work(added.ID))
	done := f.image(added.ID)
	Equal(t, done, shown{
		ID: added.ID, Version: 2, State: "COMPLETED", Width: 1200, Height: 300, PreviewURL: done.PreviewURL, ThumbnailURL: done.ThumbnailURL,
	})
	Eventually(t, "the storefront's cached answer expires", func() bool { return len(f.images(f.Storefront)) > 0 })
	Equal(t, f.images(f.Storefront), []shown{done})
	Equal(t, f.Storefront.Query(`{ product(id: "mug") { images { retries willRetry error } } }`, nil).Text("product.images.0"),
		"map[error:<nil> retries:<nil> willRetry:<nil>]")

	for url, size := range map[string]image.Point{done.PreviewURL: {1200, 300}, done.ThumbnailURL: {256, 64}} {
		img := f.picture(url)
		Equal(t, img.Rect.Size(), size)
		if darkest := slices.Min(img.Pix); darkest < 191 || darkest > 230 {
			t.Errorf("the darkest value is %d, want a mark at 25%% on white", darkest)
		}
	}
	Equal(t, f.announced("topic"), "[PREVIEW_COMPLETED]")
	Equal(t, f.announced("payload.data"), fmt.Sprint([]Vars{{
		"shop": "uk", "imageId": done.ID, "productId": "mug", "version": 2, "retries": 0,
		"previewUrl": done.PreviewURL, "thumbnailUrl": done.ThumbnailURL, "width": 1200, "height": 300,
	}}))

	f.collectAfter("1 year")
	Equal(t, f.stored(), "1+2")
}

func TestServing(t *testing.T) {
	f := setUp(t, app.API)
	url := f.completed().PreviewURL

	resp := f.get(url)
	Equal(t, resp.header.Get("Content-Type"), "image/png")
	Equal(t, resp.header.Get("Cache-Control"), "public, max-age=31536000, immutable")
	Equal(t, f.get(url, "If-None-Match: "+resp.header.Get("ETag")).status, http.StatusNotModified)
	Equal(t, string(f.get(url, "Range: bytes=1-3").body), "PNG")

	base, original := f.env.URL+"/previews/"+f.UID, f.Select("SELECT original FROM product_images")
	for _, other := range []string{
		base + "/", base + "/" + original, base + "/" + original + ".png", base + "/originals/" + original,
		base + "/..%2Foriginals%2F" + original, strings.Replace(url, f.UID, f.neighbour("fr").UID, 1),
	} {
		if resp := f.get(other); resp.status != http.StatusNotFound || resp.header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s gave %d, %s", other, resp.status, resp.header.Get("Cache-Control"))
		}
	}

	f.outage("previews")
	resp = f.get(url)
	Equal(t, resp.status, http.StatusServiceUnavailable)
	Equal(t, resp.header.Get("Cache-Control"), "no-store")
}

func TestPublicURLIsTheBase(t *testing.T) {
	f := setUp(t, app.API, "SHELFRANK_PUBLIC_URL=https://ranks.example/shop/")
	if url := f.completed().PreviewURL; !strings.HasPrefix(url, "https://ranks.example/shop/previews/"+f.UID+"/") {
		t.Errorf("the URL is %s", url)
	}
}

func TestBadImagesFailForGood(t *testing.T) {
	f := setUp(t, app.API, allowLoopback)
	f.subscribe()
	whole := flatPNG(t, 120, 80, color.White)
	for says, file := range map[string][]byte{
		"the image is unreadable: it is not a JPEG, PNG, WebP or GIF file":        []byte("%PDF-1.7"),
		"the image is unreadable: the PNG data is damaged":                        whole[:len(whole)/2],
		"the image is too large: 65535×65535 is over the limit of 200 megapixels": []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"),
	} {
		id := f.upload("mug", file).ID
		Must(t, f.work(id))
		f.sweep()
		if got := f.image(id); got.State != "FAILED" || got.WillRetry || got.Retries != 0 || !strings.HasPrefix(got.Error, says) {
			t.Errorf("got %+v, want a final failure saying %q", got, says)
		}
	}
	Equal(t, f.announced("topic"), "[PREVIEW_FAILED PREVIEW_FAILED PREVIEW_FAILED]")
	Equal(t, f.images(f.Storefront), nil)
}

func TestUploadsThatAreRefused(t *testing.T) {
	f := setUp(t, app.API)
	file := flatPNG(t, 1, 1, color.White)
	refusal := func(productID string, file []byte) string {
		resp := f.send(f.Backend, addImage, Vars{"productId": productID}, file)
		return resp.Text("r.userErrors.0.code") + " " + resp.Text("r.userErrors.0.field")
	}
	Equal(t, refusal("cup", file), "NOT_FOUND productId")
	Equal(t, refusal("a\x00b", file), "INVALID productId")
	Equal(t, refusal("mug", make([]byte, watermark.MaxBytes+1)), "LIMIT_EXCEEDED file")
	Equal(t, f.send(f.Storefront, addImage, Vars{"productId": "mug"}, file).Code(), "FORBIDDEN")
	Equal(t, f.Backend.Do(addImage, Vars{"productId": "mug", "file": "photo.jpg"}).Code(), "BAD_USER_INPUT")
	Equal(t, f.stored(), "0+0")

	for range preview.MaxPerProduct {
		_, err := f.env.Images.Add(t.Context(), f.Shop.Shop, "", "mug", preview.Upload{Content: bytes.NewReader(file), Size: int64(len(file))})
		Must(t, err)
	}
	Equal(t, refusal("mug", file), "LIMIT_EXCEEDED productId")
}

func TestReorder(t *testing.T) {
	f := setUp(t, app.API)
	a, b, c := f.add(), f.add(), f.add()
	foreign := f.neighbour("fr").add()
	reorder := func(ids ...string) *Response {
		return f.Admin.Query(`mutation($ids: [ID!]!) {
			r: productImagesReorder(productId: "mug", imageIds: $ids) { images { id } userErrors { code index } } }`, Vars{"ids": ids})
	}

	Equal(t, reorder(c, b, a).Text("r.images.*.id"), fmt.Sprint([]string{c, b, a}))
	Equal(t, reorder(a).Text("r.images.*.id"), fmt.Sprint([]string{a, c, b}))
	Equal(t, reorder(b, b).Text("r.userErrors"), "[map[code:INVALID index:1]]")
	Equal(t, reorder(b, foreign).Text("r.userErrors"), "[map[code:NOT_FOUND index:1]]")
	d := f.add()
	Equal(t, f.Backend.Query(`{ product(id: "mug") { images { id } } }`, nil).Text("product.images.*.id"), fmt.Sprint([]string{a, c, b, d}))
	Equal(t, f.Select("SELECT count(*) FROM audit_log WHERE action = 'productImagesReorder'"), "2")
}

func TestListingAndBatching(t *testing.T) {
	f := setUp(t, app.API)
	f.Upsert(Vars{"id": "cup"}, Vars{"id": "jug"})
	done, waiting := f.completed().ID, f.upload("cup", flatPNG(t, 1, 1, color.White)).ID
	f.neighbour("fr").add()

	const list = `query($state: ImageState, $after: String) { r: productImages(state: $state, first: 1, after: $after) {
		nodes { id product { id } } pageInfo { hasNextPage endCursor } } }`
	first := f.Admin.Query(list, nil)
	Equal(t, first.Text("r.nodes.*.id")+first.Text("r.nodes.*.product.id"), "["+waiting+"][cup]")
	second := f.Admin.Query(list, Vars{"after": first.Get("r.pageInfo.endCursor")})
	Equal(t, second.Text("r.nodes.*.id")+second.Text("r.pageInfo.hasNextPage"), "["+done+"]false")
	Equal(t, f.Admin.Query(list, Vars{"state": "COMPLETED"}).Text("r.nodes.*.id"), "["+done+"]")
	Equal(t, f.Admin.Query(list, Vars{"state": "FAILED"}).Text("r.nodes"), "[]")
	Equal(t, f.Backend.Do(list, nil).Code(), "FORBIDDEN")

	statements := f.env.SQL.During(func() { f.Admin.Query(`{ products { nodes { images { id product { id } } } } }`, nil) })
	Equal(t, statements, []string{"ProductsSearch", "ImagesOfProducts", "ProductsByKey"})
}

func TestSettingsAreChecked(t *testing.T) {
	for _, setting := range []string{
		"SWEEP_INTERVAL=0s", "SWEEP_BATCH=0", "STUCK_AFTER=-1m", "STUCK_AFTER=soon", "MAX_RETRIES=-1", "WORKERS=0",
	} {
		settings, err := app.ReadSettings([]string{"SHELFRANK_IMAGE_" + setting})
		if err == nil {
			err = settings.Images.Check()
		}
		if name, _, _ := strings.Cut(setting, "="); err == nil || !strings.HasPrefix(err.Error(), "SHELFRANK_IMAGE_"+name) {
			t.Errorf("%s gave %v", setting, err)
		}
	}
}
