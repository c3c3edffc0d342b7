package console_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// patience only ends a test that hangs.
const patience = 90 * time.Second

// browser is a headless Chromium of a test's own. Each of its steps waits until it can be taken.
type browser struct {
	t   *testing.T
	ctx context.Context
	// expected are parts of the console errors that the test provokes. Any other fails it.
	expected []string
}

func newBrowser(t *testing.T) *browser {
	t.Helper()
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()),
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WindowSize(1360, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("lang", "en-US"), chromedp.Env("LANGUAGE=en_US"),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-dev-shm-usage", true), chromedp.Flag("password-store", "basic"), chromedp.Flag("use-mock-keychain", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium (scripts/install chromium installs it): %v", err)
	}
	b, messages := &browser{t: t, ctx: ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		// Messages come in order, so all have come once this one has.
		const last = "the test is over"
		b.do(chromedp.Evaluate[chromedp.Void](call("console.log", last)))
		for message, err := range messages {
			if Must(t, err); message.Text == last {
				return
			}
			expected := slices.ContainsFunc(b.expected, func(part string) bool { return strings.Contains(message.Text, part) })
			if (message.Type == chromedp.ConsoleError || message.IsException()) && !expected {
				t.Errorf("console: %s (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	})
	return b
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
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	Must(b.t, chromedp.Do(ctx, steps...))
}

// eval returns the value of an expression, or of the promise that it gives, as a string.
func (b *browser) eval(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise))
}

// await waits until the expression has the value. An error is no end, as the page may be loading.
func (b *browser) await(expression, want string) {
	b.t.Helper()
	poll := time.NewTicker(40 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(patience); ; <-poll.C {
		got, err := b.eval(expression)
		if err == nil && got == want {
			return
		} else if time.Now().After(deadline) {
			page, _ := b.eval("location.href + '\\n' + document.body.innerText")
			b.t.Fatalf("%s\nis %q (error: %v), want %q, on %s", expression, got, err, want, page)
		}
	}
}

// visit loads an address, or moves within the document if only the fragment differs.
func (b *browser) visit(address string) {
	b.t.Helper()
	b.await(call(`(address) => { location.href = address; return true }`, address), "true")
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
		if (document.querySelector("[aria-busy]")) return "busy";
		const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
		const control = [...scope.querySelectorAll(kinds)].find((e) => e.checkVisibility() && !e.disabled &&
			(e.ariaLabel ?? (e.labels?.[0]?.querySelector("span") ?? e.labels?.[0] ?? e).textContent) === name);
		if (!control) return "missing";
		control.focus();
		(`+function+`)(control);
		return "done";
	}`, kinds, name), "done")
	// A new address is drawn in a later task, which the next step must not overtake.
	_, _ = b.eval("new Promise(requestAnimationFrame).then(() => new Promise(setTimeout))")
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
