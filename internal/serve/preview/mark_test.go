package preview_test

import (
	"image/color"
	"net/http"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// remake changes the opacity and plays the job that queues the images.
func (f *fixture) remake(opacity float64) {
	f.t.Helper()
	Equal(f.t, f.Admin.Query(updateMark, Vars{"opacity": opacity}).Text("r.userErrors"), "[]")
	Must(f.t, f.env.Images.Remake(f.t.Context(), f.Shop.Shop))
}

func TestLogoAndOpacityRemakePreviews(t *testing.T) {
	f := setUp(t, app.Everything)
	other := f.neighbour("fr")
	id, otherID := f.add(), other.add()
	untouched := other.await(otherID, "COMPLETED")
	url := f.await(id, "COMPLETED").PreviewURL
	Equal(t, f.Admin.Query(`{ watermark { opacity logoUrl } }`, nil).Text("watermark"), "map[logoUrl:<nil> opacity:0.25]")
	centreOfNext := func() color.NRGBA {
		Eventually(t, "the preview is remade", func() bool { return f.image(id).PreviewURL != url })
		url = f.image(id).PreviewURL
		return f.picture(url).NRGBAAt(60, 40)
	}

	resp := f.send(f.Admin, updateMark, Vars{}, flatPNG(t, 600, 600, color.NRGBA{R: 255, A: 255}))
	Equal(t, strings.HasPrefix(resp.Text("r.watermark.logoUrl"), "data:image/png;base64,iVBOR"), true)
	Equal(t, centreOfNext(), color.NRGBA{255, 191, 191, 255})

	f.Admin.Query(updateMark, Vars{"opacity": 1})
	Equal(t, centreOfNext(), color.NRGBA{255, 0, 0, 255})

	Equal(t, f.Admin.Query(updateMark, Vars{"remove": true}).Text("r.watermark"), "map[logoUrl:<nil> opacity:1]")
	if c := centreOfNext(); c.R != c.G {
		t.Errorf("the centre is %v, want the slug's grey", c)
	}
	f.Admin.Query(updateMark, Vars{"remove": true, "opacity": 1})
	Equal(t, f.Select("SELECT count(*) FROM audit_log WHERE action = 'watermarkUpdate'"), "3")
	Equal(t, other.image(otherID), untouched)
}

func TestOldPreviewsStayServed(t *testing.T) {
	f := setUp(t, app.API, "SHELFRANK_IMAGE_MAX_RETRIES=0")
	old := f.completed()
	wantOld := func(client *Client, state string) {
		t.Helper()
		got := f.images(client)[0]
		Equal(t, got.State+" "+got.PreviewURL, state+" "+old.PreviewURL)
	}
	f.remake(0.5)
	wantOld(f.Backend, "COMPLETED")

	end := f.outage("originals")
	Equal(t, f.work(old.ID) != nil, true)
	end()
	wantOld(f.Backend, "FAILED")
	wantOld(f.Storefront, "COMPLETED")

	f.remake(0.6)
	Must(t, f.work(old.ID))
	f.collectAfter("23 hours")
	f.picture(old.PreviewURL)
	f.collectAfter("1 hour")
	Equal(t, f.get(old.PreviewURL).status, http.StatusNotFound)
	f.picture(f.image(old.ID).PreviewURL)
}

func TestAMarkThatChangesInMidWorkIsNotMissed(t *testing.T) {
	f := setUp(t, app.API)
	id := f.add()
	Must(t, f.whilePublishing(id, func(tx postgres.Tx, _ int) { Must(t, tx.WatermarkUpdate(t.Context(), 1, nil)) }))
	stale := f.image(id)
	Equal(t, stale.State, "COMPLETED")

	Must(t, f.work(id))
	Equal(t, f.image(id).PreviewURL != stale.PreviewURL, true)
	Equal(t, f.Select("SELECT (work, mark_version) FROM product_images"), "(done,2)")
}

func TestMarksThatAreRefused(t *testing.T) {
	f := setUp(t, app.API)
	for _, c := range []struct {
		resp *Response
		want string
	}{
		{f.Admin.Query(updateMark, Vars{"opacity": 0}), "[map[code:INVALID field:opacity]]"},
		{f.Admin.Query(updateMark, Vars{"opacity": 25}), "[map[code:INVALID field:opacity]]"},
		{f.send(f.Admin, updateMark, Vars{"opacity": 0.5}, []byte("<svg/>")), "[map[code:INVALID field:logo]]"},
		{f.send(f.Admin, updateMark, Vars{}, []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")), "[map[code:LIMIT_EXCEEDED field:logo]]"},
		{f.send(f.Admin, updateMark, Vars{"remove": true}, flatPNG(t, 9, 9, color.Black)), "[map[code:INVALID field:removeLogo]]"},
	} {
		Equal(t, c.resp.Text("r.userErrors"), c.want)
	}
	Equal(t, f.Backend.Do(updateMark, Vars{"opacity": 0.5}).Code(), "FORBIDDEN")
	Equal(t, f.Admin.Query(`{ watermark { opacity } }`, nil).Text("watermark.opacity"), "0.25")
}
