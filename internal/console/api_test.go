package console_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/preview"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestExamplesRunAndTheirCopiesToo(t *testing.T) {
	f := setUp(t)
	f.stock()
	f.signIn(f.shop.Admin)
	f.press("API")
	for i, field := range []string{"rankings", "movers", "categories", "rankings", "outboxEvents"} {
		f.choose("Example", strconv.Itoa(i))
		f.await(`((answer) => answer.errors ?? Object.keys(answer.data)[0])(JSON.parse(document.querySelector(".answer").textContent))`, field)
	}
	f.enter("Query", "{ nothing }")
	f.press("Run")
	f.read("Cannot query field")

	// Everything that a shell or a template literal would take for its own.
	const id, answer = "it's `a` ${b} $c", `{"data":{"product":{"name":"Odd"}}}`
	f.shop.Upsert(Vars{"id": id + `\`, "name": "Odd"})
	f.enter("Query", `{ product(id: "`+id+`\\") { name } }`)
	snippet := func() string {
		text, err := f.eval(`document.querySelector(".copyable pre").textContent`)
		Must(t, err)
		return text
	}
	if strings.Contains(snippet(), f.shop.Admin.Key) {
		t.Error("the key is shown unasked")
	}
	curl := exec.CommandContext(t.Context(), "sh", "-c", snippet())
	curl.Env = []string{"PATH=" + os.Getenv("PATH"), "SHELFRANK_KEY=" + f.shop.Storefront.Key}
	output, err := curl.Output()
	Must(t, err)
	Equal(t, string(output), answer)

	f.press("fetch", "Include my key")
	f.await("(async () => {"+snippet()+"\nreturn JSON.stringify({ data, errors }) })()", answer)
}

func TestStorefrontExample(t *testing.T) {
	f := setUp(t)
	f.stock()
	picture, err := os.ReadFile(f.pictureFile())
	Must(t, err)
	_, err = f.env.Images.Add(t.Context(), f.shop.Shop, "", "mug", preview.Upload{Content: bytes.NewReader(picture), Size: int64(len(picture))})
	Must(t, err)
	Eventually(t, "the preview is made", func() bool { return f.shop.Select("SELECT state FROM product_images") == "COMPLETED" })

	// The shop's site is another origin.
	page, err := os.ReadFile(filepath.Join(Root(), "examples", "storefront.html"))
	Must(t, err)
	settings := strings.NewReplacer("http://127.0.0.1:8080", f.env.URL, "STOREFRONT_KEY", f.shop.Storefront.Key)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = settings.WriteString(w, string(page)) }))
	t.Cleanup(site.Close)

	f.visit(site.URL)
	f.see("#best-sellers strong", "1. Mug", "2. Kettle", "3. Lamp")
	f.await(loaded("#best-sellers img"), "true")
	f.see(`a[href="/products/lamp"] span`, "$90.00")
}
