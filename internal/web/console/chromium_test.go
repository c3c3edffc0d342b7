package console_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/seaweed"
)

var stopChromium = func() {}

func TestMain(m *testing.M) {
	// The AWS SDK reads the process's environment, which a parallel test may not set.
	for _, variable := range seaweed.Environ {
		name, value, _ := strings.Cut(variable, "=")
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
	stopChromium()
	stopFirefox()
}

// chromium starts the one browser that all tests share.
var chromium = sync.OnceValues(func() (context.Context, error) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("lang", "en-US"), chromedp.Env("LANGUAGE=en_US"),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-background-timer-throttling", true), chromedp.Flag("disable-backgrounding-occluded-windows", true),
		chromedp.Flag("disable-renderer-backgrounding", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("disable-dev-shm-usage", true), chromedp.Flag("password-store", "basic"), chromedp.Flag("use-mock-keychain", true),
		// A profile's tabs share one process. Nothing is kept or prepared for a later page, which would not gain from it.
		chromedp.Flag("renderer-process-limit", "1"), chromedp.Flag("disable-site-isolation-trials", true), chromedp.Flag("v8-cache-options", "none"),
		chromedp.Flag("disable-features", "BackForwardCache,SpareRendererForSitePerProcess,ScriptStreaming"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}
	// The full browser draws a window's own interface for each test, even when headless. The shell has none.
	if shell, err := exec.LookPath("chromium-headless-shell"); err == nil {
		options = append(options, chromedp.ExecPath(shell))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	stopChromium = func() {
		closeTab()
		stop()
	}
	return ctx, chromedp.Do(ctx)
})

// timers takes the waiting out of a page. Short pauses, such as that between two polls, pass ten
// times as fast. Long ones, such as a request's deadline or a toast's stay, last until the test calls expireTimers.
const timers = `{
	const [set, clear, long] = [setTimeout, clearTimeout, new Map()];
	window.setTimeout = (action, ms = 0, ...args) => {
		if (ms < 5000) return set(action, ms / 10, ...args);
		const id = set(() => {});
		long.set(id, action);
		return id;
	};
	window.clearTimeout = (id) => long.delete(id) || clear(id);
	window.expireTimers = () => [...long].forEach(([id, action]) => long.delete(id) && action());
}`

// idleProfiles holds profiles that no test is using. Each keeps a blank tab, and with it a process that has already started.
var idleProfiles = make(chan context.Context, 64)

// newBrowser returns a tab in a profile that the test has to itself.
func newBrowser(t *testing.T) *browser {
	t.Helper()
	var profile context.Context
	select {
	case profile = <-idleProfiles:
	default:
		profile = newProfile(t)
	}
	t.Cleanup(func() {
		if !t.Failed() {
			idleProfiles <- profile
		}
	})
	return openTab(profile, t)
}

// newProfile returns one that lasts as long as the browser.
func newProfile(t *testing.T) context.Context {
	t.Helper()
	ctx, err := chromium()
	if err != nil {
		t.Fatalf("start Chromium (scripts/install chromium installs it): %v", err)
	}
	profile, _ := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	Must(t, chromedp.Do(profile))
	return profile
}

func openTab(parent context.Context, t *testing.T) *browser {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent)
	t.Cleanup(closeTab)
	Must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 900)))
	// chromedp has the browser report every request, element and style, which no test reads.
	for _, disable := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		_, err := chromedp.Call(ctx, disable, cdp.Empty{})
		Must(t, err)
	}
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: timers})
	Must(t, err)

	b := &browser{t: t, ctx: ctx}
	b.evaluate = func(expression string) (string, error) {
		ctx, cancel := context.WithTimeout(ctx, *patience)
		defer cancel()
		return chromedp.Run(ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
	}
	messages := chromedp.Console(ctx)
	t.Cleanup(func() {
		// A later test of this profile may get the same port. The error is that of a blank page, which has no storage.
		_, _ = b.eval("localStorage.clear()")
		// Messages come in order, so all have come once this one has.
		const last = "the test is over"
		b.do(chromedp.Evaluate[chromedp.Void](call("console.log", last)))
		for message, err := range messages {
			Must(t, err)
			if message.Text == last {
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
