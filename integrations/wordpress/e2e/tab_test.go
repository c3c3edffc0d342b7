package e2e_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is how long a step may take. A source's pass over a small store fits in it.
const patience = 2 * time.Minute

// tab is a visitor with cookies of their own. Each of its steps waits until it can be taken.
type tab struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startChromium returns a browser that does not say it is automated, since such browsers are not counted.
func startChromium(t *testing.T) context.Context {
	options := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-dev-shm-usage", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("disable-blink-features", "AutomationControlled"),
		chromedp.UserAgent("Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"),
	}
	if shell, err := exec.LookPath("chromium-headless-shell"); err == nil {
		options = append(options, chromedp.ExecPath(shell))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	must(t, chromedp.Do(ctx))
	return ctx
}

func (s *site) newTab(t *testing.T) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(s.chromium, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 900)))
	return &tab{t: t, ctx: ctx, site: s.url}
}

// in returns the same tab for a subtest.
func (b *tab) in(t *testing.T) *tab { return &tab{t: t, ctx: b.ctx, site: b.site} }

// call returns the JavaScript that calls a function with the arguments.
func call(function string, args ...any) string {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("(%s)(...%s)", function, list)
}

func (b *tab) do(step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, step))
}

func (b *tab) eval(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise))
}

// value returns what an expression or its promise gives, as a string.
func (b *tab) value(expression string) string {
	b.t.Helper()
	value, err := b.eval(expression)
	must(b.t, err)
	return value
}

// expect checks a page that has loaded.
func (b *tab) expect(expression, want string) {
	b.t.Helper()
	if got := b.value(expression); got != want {
		b.t.Errorf("%s\nis %q, want %q, on %s", expression, got, want, b.value("location.href"))
	}
}

// await waits until the expression has the value. An error is no end, as the page may be loading.
func (b *tab) await(expression, want string) {
	b.t.Helper()
	for start := time.Now(); ; time.Sleep(200 * time.Millisecond) {
		got, err := b.eval(expression)
		if err == nil && got == want {
			return
		}
		if time.Since(start) > patience {
			b.photograph("failure")
			b.t.Fatalf("%s\nis %q (error: %v), want %q, on %s", expression, got, err, want, b.value("location.href + '\\n' + document.body.innerText"))
		}
	}
}

func (b *tab) visit(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
}

// onEveryPage runs a script before each page's own.
func (b *tab) onEveryPage(script string) {
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	must(b.t, err)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.await(call(`(selector) => {
		const control = document.querySelector(selector);
		if (!control || control.disabled || control.ariaDisabled === "true") return false;
		control.click();
		return true;
	}`, selector), "true")
}

// follow clicks, and waits for the page that this leads to.
func (b *tab) follow(selector string) {
	b.t.Helper()
	b.value("window.left = true")
	b.click(selector)
	b.await(`!window.left && document.readyState`, "complete")
}

// fill sets form controls by name. A checkbox takes a bool.
func (b *tab) fill(values map[string]any) {
	b.t.Helper()
	b.value(call(`(values) => Object.entries(values).forEach(([name, value]) => {
		const control = document.getElementsByName(name)[0];
		control[control.type === "checkbox" ? "checked" : "value"] = value;
	})`, values))
}

// cards returns the JavaScript for the IDs of the products that are drawn within an element, joined by commas.
func cards(document, within string) string {
	return call(`(within) => [...`+document+`.querySelectorAll(":is(" + within + ") li.product")].map((card) => card.className.match(/\bpost-(\d+)/)[1])`, within)
}

func text(selector string) string {
	return call(`(selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent.trim()).join("|")`, selector)
}

// photograph saves a screenshot if WORDPRESS_SCREENSHOTS names a folder.
func (b *tab) photograph(name string) {
	b.t.Helper()
	folder := os.Getenv("WORDPRESS_SCREENSHOTS")
	if folder == "" {
		return
	}
	b.value(`Promise.race([new Promise((done) => setTimeout(done, 5000)), Promise.allSettled([...document.images].map((image) => {
		image.loading = "eager";
		image.decoding = "sync";
		return image.decode();
	}))])`)
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	must(b.t, err)
	must(b.t, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644))
}
