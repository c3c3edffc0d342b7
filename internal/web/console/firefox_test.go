package console_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// Firefox does not speak chromedp's protocol. The few commands of WebDriver BiDi that are used here
// give a browser all the steps that go through eval.

// firefoxPrefs keep it off the network, and to few processes.
const firefoxPrefs = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("fission.autostart", false);
user_pref("dom.ipc.processCount", 1);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("ui.prefersReducedMotion", 1);
`

var stopFirefox = func() {}

// bidi is a connection to Firefox. It sends one command at a time.
type bidi struct {
	conn *websocket.Conn

	mu     sync.Mutex
	lastID int
	// errors holds the errors on each tab's console.
	errors map[string][]string
}

// firefox starts the one Firefox that all tests share.
var firefox = sync.OnceValues(func() (*bidi, error) {
	path, err := findFirefox()
	if err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp("", "shelfrank-firefox-")
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPrefs), 0o600); err != nil {
		return nil, err
	}
	cmd := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	stopFirefox = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = os.RemoveAll(profile)
	}
	// It writes its address into the profile once it listens.
	for start := time.Now(); time.Since(start) < *patience; time.Sleep(50 * time.Millisecond) {
		var server struct {
			Port int `json:"ws_port"`
		}
		text, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		if err == nil && json.Unmarshal(text, &server) == nil {
			return openSession(fmt.Sprint("ws://127.0.0.1:", server.Port))
		}
	}
	return nil, errors.New("it did not begin to listen")
})

func findFirefox() (path string, err error) {
	for _, name := range []string{"firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"} {
		path, err = exec.LookPath(name)
		if err == nil {
			break
		}
	}
	return path, err
}

func openSession(address string) (*bidi, error) {
	conn, _, err := websocket.Dial(context.Background(), address+"/session", nil) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return nil, err
	}
	c := &bidi{conn: conn, errors: map[string][]string{}}
	if err := c.send("session.new", Vars{"capabilities": Vars{}}, new(any)); err != nil {
		return nil, err
	}
	return c, c.send("session.subscribe", Vars{"events": []string{"log.entryAdded"}}, new(any))
}

// send runs a command, and reads its result and the console's messages that come before that.
func (c *bidi) send(method string, params Vars, result any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), *patience)
	defer cancel()
	c.lastID++
	if err := wsjson.Write(ctx, c.conn, Vars{"id": c.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var message struct {
			Type, Message string
			Result        json.RawMessage
			Params        struct {
				Level, Text string
				Source      struct{ Context string }
			}
		}
		if err := wsjson.Read(ctx, c.conn, &message); err != nil {
			return err
		}
		switch entry := message.Params; {
		case message.Type == "success":
			return json.Unmarshal(message.Result, result)
		case message.Type == "error":
			return fmt.Errorf("%s: %s", method, message.Message)
		case entry.Level == "error":
			c.errors[entry.Source.Context] = append(c.errors[entry.Source.Context], entry.Text)
		}
	}
}

// inFirefox is held by the one test that has a tab, since only the tab in front is drawn.
var inFirefox sync.Mutex

// newFirefoxTab is newBrowser for Firefox.
func newFirefoxTab(t *testing.T) *browser {
	t.Helper()
	c, err := firefox()
	if err != nil {
		t.Fatalf("start Firefox (scripts/install firefox installs it): %v", err)
	}
	inFirefox.Lock()
	t.Cleanup(inFirefox.Unlock)
	// Each test's site has a port of its own, so tabs share no storage.
	var tab struct{ Context string }
	Must(t, c.send("browsingContext.create", Vars{"type": "tab"}, &tab))
	Must(t, c.send("browsingContext.setViewport", Vars{"context": tab.Context, "viewport": Vars{"width": 1280, "height": 900}}, new(any)))
	Must(t, c.send("script.addPreloadScript", Vars{"contexts": []string{tab.Context}, "functionDeclaration": "() => " + timers}, new(any)))

	b := &browser{t: t}
	b.navigate = func(address string) error {
		return c.send("browsingContext.navigate", Vars{"context": tab.Context, "url": address, "wait": "complete"}, new(any))
	}
	b.evaluate = func(expression string) (string, error) {
		var evaluated struct {
			Result           struct{ Value string }
			ExceptionDetails *struct{ Text string }
		}
		err := c.send("script.evaluate", Vars{"expression": expression, "target": Vars{"context": tab.Context}, "awaitPromise": true}, &evaluated)
		if evaluated.ExceptionDetails != nil {
			err = errors.New(evaluated.ExceptionDetails.Text)
		}
		return evaluated.Result.Value, err
	}
	t.Cleanup(func() {
		Must(t, c.send("browsingContext.close", Vars{"context": tab.Context}, new(any)))
		for _, text := range c.errors[tab.Context] {
			if !slices.ContainsFunc(b.expected, func(part string) bool { return strings.Contains(text, part) }) {
				t.Errorf("console: %s", text)
			}
		}
	})
	return b
}
