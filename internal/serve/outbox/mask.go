package outbox

import (
	"context"
	"net/url"
	"strings"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// mask stands for the secret in a URL's user information. A valid URL cannot hold it there, so it
// is never mistaken for a password.
const mask = "••••"

// MaskedURL returns the URL with dots for its password. A user name with no password is a token,
// and is masked in its place.
func (w *Webhook) MaskedURL() string {
	before, secret, after := splitSecret(w.URL)
	if secret == "" {
		return w.URL
	}
	return before + mask + after
}

// splitSecret cuts a URL around its secret, and keeps each part as it was typed.
func splitSecret(address string) (before, secret, after string) {
	_, rest, _ := strings.Cut(address, "//")
	start := len(address) - len(rest)
	at := strings.LastIndex(rest[:strings.IndexAny(rest+"/", "/?#")], "@")
	if at < 0 {
		return address, "", ""
	}
	user, password, _ := strings.Cut(rest[:at], ":")
	if password == "" {
		return address[:start], user, rest[len(user):]
	}
	return address[:start+len(user)+1], password, rest[at:]
}

// unmask puts the stored URL's secret in place of an edited URL's mask, if it has one. It does so
// only for the same receiver, so that editing an address cannot send the secret to another.
func unmask(edited, stored string) (string, error) {
	before, secret, after := splitSecret(strings.TrimSpace(edited))
	if !strings.Contains(secret, "•") {
		return edited, nil
	}
	storedBefore, storedSecret, _ := splitSecret(stored)
	restored := before + storedSecret + after
	if secret != mask || before != storedBefore || hostOf(restored) != hostOf(stored) {
		return "", fault.New(fault.Invalid, "url", "the dots stand for the stored password only at the same scheme, user, host and port; type the password in their place")
	}
	return restored, nil
}

func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Host
	}
	return ""
}

// editedURL checks a webhook's new URL, which may be an edit of its masked one.
func editedURL(ctx context.Context, tx postgres.Tx, id int64, address string) (*string, error) {
	stored, err := tx.WebhookGet(ctx, id)
	if err != nil {
		return nil, err
	}
	address, err = unmask(address, stored.URL)
	if err != nil {
		return nil, err
	}
	address, err = cleanURL(address)
	return &address, err
}
