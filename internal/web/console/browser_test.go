package console_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

var patience = flag.Duration("patience", 90*time.Second, "how long a step may take before its test is taken to hang")

// browser is a tab of a headless Chromium or Firefox. Each of its steps waits until it can be taken.
type browser struct {
	t *testing.T
	// ctx is nil in Firefox, which so takes no keys, no mouse and no files.
	ctx context.Context
	// evaluate awaits an expression that gives a promise of a string.
	evaluate func(expression string) (string, error)
	// navigate is set in Firefox, which may never answer an evaluation whose page is being left.
	navigate func(address string) error
	// expected are parts of the console errors that the test provokes. Any other fails it.
	expected []string
}

// call returns the JavaScript that calls a function with the arguments.
func call(function string, args ...any) string {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("(%s)(...%s)", function, list)
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, *patience)
	defer cancel()
	Must(b.t, chromedp.Do(ctx, steps...))
}

// eval returns the value of an expression, or of the promise that it gives, as a string.
func (b *browser) eval(expression string) (string, error) {
	return b.evaluate("Promise.resolve(" + expression + ").then(String)")
}

// value returns what eval does, which must be no error.
func (b *browser) value(expression string) string {
	b.t.Helper()
	value, err := b.eval(expression)
	Must(b.t, err)
	return value
}

// run evaluates an expression once, for its effect.
func (b *browser) run(expression string) {
	b.t.Helper()
	b.value("(" + expression + ")")
}

// await waits until the expression has the value. An error is no end, as the page may be loading.
func (b *browser) await(expression, want string) {
	b.t.Helper()
	// The pauses grow, so that a busy machine is not made busier.
	for start := time.Now(); ; time.Sleep(min(10*time.Millisecond+time.Since(start)/4, time.Second)) {
		got, err := b.eval(expression)
		if err == nil && got == want {
			return
		} else if time.Since(start) > *patience {
			page, _ := b.eval("location.href + '\\n' + document.body.innerText")
			b.t.Fatalf("%s\nis %q (error: %v), want %q, on %s", expression, got, err, want, page)
		}
	}
}

// visit loads an address, or moves within the document if only the fragment differs.
func (b *browser) visit(address string) {
	b.t.Helper()
	if b.navigate != nil {
		Must(b.t, b.navigate(address))
		return
	}
	b.await(call(`(address) => { location.href = address; return true }`, address), "true")
	b.settle()
}

// settle lets a new address begin to be drawn. That is a later task, which the next step must not overtake.
func (b *browser) settle() {
	_, _ = b.eval("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
}

// see waits until the elements that match have exactly these texts, on a page that has finished loading.
func (b *browser) see(selector string, texts ...string) {
	b.t.Helper()
	b.await(call(`(selector) => document.querySelector("#app[aria-busy], #app:has(noscript)")
		? "still loading" : [...document.querySelectorAll(selector)].map((e) => e.textContent).join("|")`, selector), strings.Join(texts, "|"))
}

// read waits until the page shows the text somewhere, with any kind of space between its words.
func (b *browser) read(text string) {
	b.t.Helper()
	b.await(call(`(text) => document.body.innerText.replace(/\s+/g, " ").includes(text)`, text), "true")
}

// use focuses the control that a person would know by the name, and passes it to a function.
func (b *browser) use(kinds, name, function string) {
	b.t.Helper()
	b.await(call(`(kinds, name) => {
		const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
		if (document.querySelector("#app[aria-busy]") || scope.querySelector("[aria-busy]")) return "busy";
		const control = [...scope.querySelectorAll(kinds)].find((e) => e.checkVisibility() && !e.disabled &&
			(e.ariaLabel ?? (e.labels?.[0]?.querySelector("span") ?? e.labels?.[0] ?? e).textContent) === name);
		if (!control) return "missing";
		control.focus();
		(`+function+`)(control);
		return "done";
	}`, kinds, name), "done")
	b.settle()
}

func (b *browser) press(names ...string) {
	b.t.Helper()
	for _, name := range names {
		b.use("a[href], button, [type=checkbox]", name, "(e) => e.click()")
	}
}

// enter types over what a field holds.
func (b *browser) enter(name, text string) {
	b.t.Helper()
	b.use("input, textarea", name, "(e) => e.select()")
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	Must(b.t, err)
}

func (b *browser) choose(name, value string) {
	b.t.Helper()
	b.use("select, input", name, fmt.Sprintf(`(e) => { e.value = %q; e.dispatchEvent(new Event("change")) }`, value))
}

func (b *browser) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// attach chooses files in the page's one file field.
func (b *browser) attach(paths ...string) {
	b.t.Helper()
	const field = `document.querySelector("[type=file]")`
	b.await(field+" !== null", "true")
	found, err := chromedp.Call(b.ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: field})
	Must(b.t, err)
	_, err = chromedp.Call(b.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{ObjectID: found.Result.ObjectID, Files: paths})
	Must(b.t, err)
}

// told waits until the newest toast has the tone and the text.
func (b *browser) told(tone, text string) {
	b.t.Helper()
	b.see(".toast:last-child."+tone, text)
}

// refused waits until the message stands at the control or fieldset with the name.
func (b *browser) refused(name, message string) {
	b.t.Helper()
	b.await(call(`(name) => document.getElementById(document.getElementsByName(name)[0].getAttribute("aria-errormessage")).textContent`, name), message)
}

// doubleClick clicks a button with the mouse, and clicks the same spot again once the page shows the text.
func (b *browser) doubleClick(name, text string) {
	b.t.Helper()
	b.use("button", name, "(e) => { e.scrollIntoView({ block: 'nearest' }); window.spot = e.getBoundingClientRect() }")
	var spot [2]float64
	Must(b.t, json.Unmarshal([]byte(b.value("JSON.stringify([spot.x + spot.width / 2, spot.y + spot.height / 2])")), &spot))
	// Both clicks bear the same time, so that a slow machine does not make two clicks of them.
	b.run(`Object.defineProperty(Event.prototype, "timeStamp", { value: performance.now(), configurable: true })`)
	b.do(chromedp.MouseClickXY(spot[0], spot[1]))
	b.read(text)
	b.see("[aria-busy]")
	b.do(chromedp.MouseClickXY(spot[0], spot[1]))
	b.see("[aria-busy]")
}
