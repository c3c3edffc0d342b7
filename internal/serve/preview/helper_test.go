package preview_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/kovidgoyal/imaging"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	imageFields = `id version state previewUrl thumbnailUrl width height retries willRetry error`
	addImage    = `mutation($productId: ID!, $file: Upload!) {
		r: productImageAdd(productId: $productId, file: $file) { image { ` + imageFields + ` } userErrors { code field message } } }`
	deleteImage = `mutation($id: ID!) { r: productImageDelete(id: $id) { deletedId userErrors { code } } }`
	updateMark  = `mutation($opacity: Float, $file: Upload, $remove: Boolean! = false) {
		r: watermarkUpdate(opacity: $opacity, logo: $file, removeLogo: $remove) { watermark { opacity logoUrl } userErrors { code field } } }`
)

// shown is an image as GraphQL gives it.
type shown struct {
	ID, State, PreviewURL, ThumbnailURL, Error string
	Version, Width, Height, Retries            int32
	WillRetry                                  bool
}

// fixture is a shop with the product "mug".
type fixture struct {
	*Shop
	env *Env
	t   *testing.T
}

// setUp starts an app. With app.API no job runs, and the test plays the workers itself.
func setUp(t *testing.T, part app.Part, settings ...string) *fixture {
	t.Helper()
	t.Parallel()
	return (&fixture{env: NewPart(t, part, settings...), t: t}).neighbour("uk")
}

func (f *fixture) neighbour(slug string) *fixture {
	f.t.Helper()
	other := &fixture{f.env.Shop(slug), f.env, f.t}
	other.Upsert(Vars{"id": "mug"})
	return other
}

func flatPNG(t *testing.T, w, h int, c color.Color) []byte {
	t.Helper()
	var file bytes.Buffer
	Must(t, png.Encode(&file, imaging.New(w, h, c)))
	return file.Bytes()
}

// send makes a multipart request with the file as $file.
func (f *fixture) send(client *Client, query string, vars Vars, file []byte) *Response {
	f.t.Helper()
	operations, err := json.Marshal(Vars{"query": query, "variables": With(vars, Vars{"file": nil})})
	Must(f.t, err)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	Must(f.t, form.WriteField("operations", string(operations)))
	Must(f.t, form.WriteField("map", `{"0": ["variables.file"]}`))
	part, err := form.CreateFormFile("0", "photo.jpg")
	Must(f.t, err)
	_, err = part.Write(file)
	Must(f.t, err)
	Must(f.t, form.Close())
	resp, err := client.Post(form.FormDataContentType(), &body)
	Must(f.t, err)
	return resp
}

func (f *fixture) upload(productID string, file []byte) (added shown) {
	f.t.Helper()
	resp := f.send(f.Backend, addImage, Vars{"productId": productID}, file)
	Equal(f.t, resp.Code()+resp.Text("r.userErrors"), "[]")
	resp.Into("r.image", &added)
	return added
}

// add uploads a small white picture of the mug, and returns its ID.
func (f *fixture) add() string {
	f.t.Helper()
	return f.upload("mug", flatPNG(f.t, 120, 80, color.White)).ID
}

func (f *fixture) images(client *Client) (images []shown) {
	f.t.Helper()
	client.Query(`{ product(id: "mug") { images { `+imageFields+` } } }`, nil).Into("product.images", &images)
	return images
}

func (f *fixture) image(id string) shown {
	f.t.Helper()
	for _, image := range f.images(f.Backend) {
		if image.ID == id {
			return image
		}
	}
	f.t.Fatalf("there is no image %s", id)
	return shown{}
}

func (f *fixture) await(id, state string) (image shown) {
	f.t.Helper()
	Eventually(f.t, "image "+id+" is "+state, func() bool {
		image = f.image(id)
		return image.State == state
	})
	return image
}

// attempt returns the arguments of the image's latest job.
func (f *fixture) attempt(id string) (args preview.RenderArgs) {
	f.t.Helper()
	job := f.Select(`SELECT args FROM river_job WHERE kind = 'image_render' AND args->>'imageId' = $1 ORDER BY id DESC LIMIT 1`, id)
	Must(f.t, json.Unmarshal([]byte(job), &args))
	return args
}

// work plays the worker of the image's latest job.
func (f *fixture) work(id string) error {
	f.t.Helper()
	return f.env.Images.Render(f.t.Context(), f.Shop.Shop, f.attempt(id))
}

// completed adds an image and makes its preview.
func (f *fixture) completed() shown {
	f.t.Helper()
	id := f.add()
	Must(f.t, f.work(id))
	return f.image(id)
}

func (f *fixture) sweep() {
	f.t.Helper()
	Must(f.t, f.env.Images.Sweep(f.t.Context(), f.Shop.Shop))
}

// collectAfter deletes the blobs that would be due after an interval.
func (f *fixture) collectAfter(interval string) {
	f.t.Helper()
	f.Exec("UPDATE loose_blobs SET delete_at = delete_at - $1::interval", interval)
	Must(f.t, f.env.Images.Collect(f.t.Context(), f.Shop.Shop))
}

func (f *fixture) folder() string { return filepath.Join(f.env.Settings.DataDir, "blobs", f.UID) }

// stored counts the shop's blobs, as "originals+previews".
func (f *fixture) stored() string {
	f.t.Helper()
	count := func(kind string) string {
		files, err := fs.Glob(os.DirFS(f.folder()), kind+"/*")
		Must(f.t, err)
		return strconv.Itoa(len(files))
	}
	return count("originals") + "+" + count("previews")
}

// outage makes one kind of the shop's blobs impossible to read or write, until it is ended.
func (f *fixture) outage(kind string) (end func()) {
	f.t.Helper()
	dir := filepath.Join(f.folder(), kind)
	Must(f.t, os.MkdirAll(dir, 0o700))
	Must(f.t, os.Rename(dir, dir+"-away"))
	Must(f.t, os.WriteFile(dir, nil, 0o600))
	return func() {
		Must(f.t, os.Remove(dir))
		Must(f.t, os.Rename(dir+"-away", dir))
	}
}

// subscribe makes announcements reach the outbox. Use it only where no job runs.
func (f *fixture) subscribe() {
	f.t.Helper()
	resp := f.Admin.Query(`mutation { r: webhookCreate(url: "http://127.0.0.1/never-sent", topics: [PREVIEW_COMPLETED, PREVIEW_FAILED]) { userErrors { message } } }`, nil)
	Equal(f.t, resp.Text("r.userErrors"), "[]")
}

// allowLoopback is the setting that subscribe needs.
const allowLoopback = "SHELFRANK_WEBHOOK_ALLOW_CIDRS=127.0.0.1"

// announced returns a field of each outbox event, newest first.
func (f *fixture) announced(path string) string {
	f.t.Helper()
	return f.Admin.Query(`{ outboxEvents(first: 100) { nodes { topic payload } } }`, nil).Text("outboxEvents.nodes.*." + path)
}

type fetched struct {
	status int
	header http.Header
	body   []byte
}

func (f *fixture) get(url string, headers ...string) fetched {
	f.t.Helper()
	req, err := http.NewRequestWithContext(f.t.Context(), http.MethodGet, url, nil)
	Must(f.t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		req.Header.Set(name, value)
	}
	req.Close = true
	resp, err := http.DefaultClient.Do(req)
	Must(f.t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	Must(f.t, err)
	return fetched{resp.StatusCode, resp.Header, body}
}

func (f *fixture) picture(url string) *image.NRGBA {
	f.t.Helper()
	resp := f.get(url)
	Equal(f.t, resp.status, http.StatusOK)
	img, err := png.Decode(bytes.NewReader(resp.body))
	Must(f.t, err)
	return imaging.Clone(img)
}
