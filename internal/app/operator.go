package app

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/ratelimit"
)

// OperatorPasswordFile is where a generated password is kept.
func (a *App) OperatorPasswordFile() string {
	return filepath.Join(a.Settings.DataDir, "operator-password")
}

// OperatorPassword returns the password of the routes that show all shops: the one set, or one
// that is generated once.
func (a *App) OperatorPassword() (string, error) {
	if a.Settings.OperatorPassword != "" {
		return a.Settings.OperatorPassword, nil
	}
	path := a.OperatorPasswordFile()
	stored, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = createOnce(path, rand.Text()+"\n")
		if err == nil {
			stored, err = os.ReadFile(path)
		}
	}
	if err != nil {
		return "", fmt.Errorf("keep the operator password (or set SHELFRANK_OPERATOR_PASSWORD): %w", err)
	}
	password := strings.TrimSpace(string(stored))
	if password == "" {
		return "", fmt.Errorf("%s is empty: delete it to have a password generated", path)
	}
	return password, nil
}

// createOnce writes a private file unless it exists. It links a finished draft into place, so of two processes that
// start together, both read the same complete file.
func createOnce(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o711); err != nil {
		return err
	}
	draft := path + "." + rand.Text()
	if err := os.WriteFile(draft, []byte(content), 0o600); err != nil {
		return err
	}
	defer os.Remove(draft)
	if err := os.Link(draft, path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// maxWrongPasswords is how many guesses a process takes from one address in a second.
const maxWrongPasswords = 10

// operatorGate returns a middleware that asks for the operator's password. A browser sends a saved Basic password even
// with a request that another site makes, so cross-origin requests that could change something are refused too.
func (a *App) operatorGate(password string) func(http.Handler) http.Handler {
	want := sha256.Sum256([]byte("operator:" + password))
	guesses := ratelimit.New(maxWrongPasswords, nil, time.Now)
	return func(next http.Handler) http.Handler {
		next = http.NewCrossOriginProtection().Handler(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			client := ratelimit.Client{Address: a.Settings.Endpoint.TrustedProxies.ClientOf(r)}
			if guesses.Spent(client) {
				w.Header().Set("Retry-After", "1")
				http.Error(w, "Too many wrong passwords from this address.", http.StatusTooManyRequests)
				return
			}
			user, given, guessed := r.BasicAuth()
			if got := sha256.Sum256([]byte(user + ":" + given)); subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
				if guessed {
					guesses.Allow(r.Context(), client)
				}
				w.Header().Set("WWW-Authenticate", `Basic realm="shelfrank operator", charset="UTF-8"`)
				http.Error(w, "Sign in as operator, with the operator password.", http.StatusUnauthorized)
				return
			}
			w.Header().Set("X-Frame-Options", "DENY")
			next.ServeHTTP(w, r)
		})
	}
}
