package console_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestExamplesRunAndTheirCopiesToo(t *testing.T) {
	f := setUpWithWorkers(t)
	f.stock()
	f.signIn(f.shop.Admin)
	f.press("API")
	for i, field := range []string{"rankings", "movers", "rankings", "sortOrder", "categories", "rankings", "shelfTotals", "outboxEvents"} {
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
	if strings.Contains(f.snippet(), f.shop.Admin.Key) {
		t.Error("the key is shown unasked")
	}
	Equal(t, f.execute("sh", f.snippet()), answer)
	f.press("fetch")
	Equal(t, f.execute("node", f.snippet()), answer)

	// A browser's console asks for the key, unless the code has it.
	const pasted = `(console, prompt) => new Promise((log) => { console = { log }; %s }).then((text) => JSON.stringify(JSON.parse(text)))`
	f.await(fmt.Sprintf("("+pasted+")(null, () => %q)", f.snippet(), f.shop.Storefront.Key), answer)
	f.press("Include my key")
	f.await(fmt.Sprintf("("+pasted+")()", f.snippet()), answer)
}

// snippet returns the last of the page's texts to copy.
func (f *fixture) snippet() string {
	f.t.Helper()
	return f.value(`[...document.querySelectorAll(".copyable pre")].at(-1).textContent`)
}

// execute runs code with a backend key in its environment, and returns the JSON that it prints.
func (f *fixture) execute(interpreter, code string) string {
	f.t.Helper()
	cmd := exec.CommandContext(f.t.Context(), interpreter)
	cmd.Stdin, cmd.Stderr = strings.NewReader(code), f.t.Output()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "SHELFRANK_KEY=" + f.shop.Backend.Key}
	output, err := cmd.Output()
	Must(f.t, err)
	var compact bytes.Buffer
	Must(f.t, json.Compact(&compact, output))
	return compact.String()
}

func TestAnAnswerStandsOnlyBesideItsQuery(t *testing.T) {
	const answer, invitation = ".halves > .card :is(pre, .empty, [role=alert])", "Run the query to see the shop's answer."
	f := setUp(t)
	gate := f.gate()
	f.signIn(f.shop.Admin)
	f.press("API", "Run")
	f.read(`"startDate"`)
	f.enter("Query", "{ slow: role }")
	f.see(answer, invitation)

	slow := gate.hold("slow")
	f.press("Run")
	slow.await()
	f.run(`document.querySelector("textarea").select(), document.querySelector("textarea").focus()`)
	f.keys("{ role }")
	slow.release()
	f.see("[aria-busy], "+answer, invitation)

	f.press("Run")
	f.read(`"role": "ADMIN"`)
	gate.answer("{ role }", 1, "<h1>Bad gateway</h1>")
	f.press("Run")
	f.see(answer, "The server answered with status 200, and no GraphQL.")
}

func TestTheEmptyShopsExampleLeavesNothingBehind(t *testing.T) {
	f := setUpWithWorkers(t)
	f.signIn(f.shop.Admin)
	const accepted = `{"data":{"eventsRecord":{"accepted":1,"userErrors":[]}}}`
	example := f.snippet()
	Equal(t, f.execute("sh", example), accepted)
	Equal(t, f.shop.Select("SELECT count(*) FROM (SELECT FROM products UNION ALL SELECT FROM ledger UNION ALL SELECT FROM product_metrics) r"), "0")

	// Its event's ID is still free, and without dryRun it counts.
	Equal(t, f.execute("sh", strings.Replace(example, "dryRun: true, ", "", 1)), accepted)
	f.press("today's list")
	f.see(names, "mug")
}

func TestStorefrontExample(t *testing.T) {
	f := setUpWithWorkers(t)
	f.stock()
	f.addImage("mug")
	f.mutate(`shelfUpsert(input: {handle: "home", title: "Best sellers"})`)

	// The shop's site is another origin.
	page, err := os.ReadFile(filepath.Join(Root(), "examples", "storefront.html"))
	Must(t, err)
	settings := strings.NewReplacer("http://127.0.0.1:8080", f.env.URL, "STOREFRONT_KEY", f.shop.Storefront.Key)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = settings.WriteString(w, string(page)) }))
	t.Cleanup(site.Close)

	f.visit(site.URL)
	const shelf = `document.querySelector("shelfrank-shelf").shadowRoot`
	f.await(shelf+`.textContent.match(/Mug|Kettle|Lamp|\$90\.00/g)?.join(" ")`, "Mug Kettle Lamp $90.00")
	f.await(shelf+`.querySelector("img").naturalWidth > 0`, "true")
}
