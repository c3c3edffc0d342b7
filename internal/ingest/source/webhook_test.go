package source_test

import (
	"bufio"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/platform/ratelimit"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const secret = "what-the-store-signs-with"

func connected(t *testing.T, settings ...string) (*Env, *Shop) {
	t.Parallel()
	env := NewPart(t, app.API, settings...)
	s := env.Shop("us")
	s.Admin.Query(`mutation($secret: String!) { sourceConnect(input: {platform: SHOPIFY, webhookSecret: $secret}) { source { id } } }`, Vars{"secret": secret})
	return env, s
}

// deliver posts a signed webhook with so much padding, and returns the status.
func deliver(t *testing.T, env *Env, path string, padding int) int {
	t.Helper()
	body := `{"id": 1}` + strings.Repeat(" ", padding)
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, env.URL+path, strings.NewReader(body))
	Must(t, err)
	request.Header.Set("X-Shopify-Topic", "orders/delete")
	request.Header.Set("X-Shopify-Hmac-Sha256", base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	response, err := http.DefaultClient.Do(request)
	Must(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestUnfinishedPostsAreBoundedAndKeepNoWebhookOut(t *testing.T) {
	env, s := connected(t)
	s.Exec(`INSERT INTO sources (platform, url, credentials, created_at) VALUES ('WOOCOMMERCE', 'https://shop.example', '{}', now())`)
	const posts, size = 12, 8 << 20
	almostAll := make([]byte, size-1)
	answers := make(chan int, posts)
	for i := range posts {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(env.URL, "http://"))
		Must(t, err)
		defer conn.Close()
		_, err = fmt.Fprintf(conn, "POST /sources/us/%s HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n", []string{"shopify", "woocommerce"}[i%2], size)
		Must(t, err)
		go func() {
			status := 0 // The server has hung up, on bytes that it had yet to read.
			if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil {
				status = response.StatusCode
				_ = response.Body.Close()
			}
			answers <- status
		}()
		_, _ = conn.Write(almostAll)
	}
	const dropped = posts - memory.BodiesBytes/size
	Eventually(t, "all are dropped but those that there is room for", func() bool { return len(answers) >= dropped })
	for range dropped {
		if status := <-answers; status != http.StatusServiceUnavailable && status != 0 {
			t.Errorf("a dropped post got status %d", status)
		}
	}
	Equal(t, []int{deliver(t, env, "/sources/us/shopify", 0), deliver(t, env, "/sources/us/shopify", size-100)}, []int{200, 200})
}

// inOneSecond repeats requests until they all fall in one second of the limiters' clock.
func inOneSecond(t *testing.T, env *Env, requests func()) {
	Eventually(t, "the requests fit in one second", func() bool {
		env.Clock.Set(env.Clock.Now().Add(2 * time.Second).Format(time.RFC3339))
		second := env.Clock.Now().Unix()
		requests()
		return env.Clock.Now().Unix() == second
	})
}

func TestGuessingAddressesCostsFewQueriesAndKeepsNoWebhookOut(t *testing.T) {
	env, _ := connected(t)
	var statuses []int
	var statements []string
	var known int
	inOneSecond(t, env, func() {
		statuses = nil
		statements = env.SQL.During(func() {
			// A shop that does not exist, and one that has no such source, whose look-up is recorded.
			for i := range ratelimit.MaxMisses {
				statuses = append(statuses, deliver(t, env, fmt.Sprintf("/sources/guess-%d/shopify", i), 0), deliver(t, env, "/sources/us/woocommerce", 0))
			}
		})
		known = deliver(t, env, "/sources/us/shopify", 0)
	})
	Equal(t, statuses, slices.Concat(slices.Repeat([]int{404}, ratelimit.MaxMisses), slices.Repeat([]int{429}, ratelimit.MaxMisses)))
	Equal(t, len(statements), ratelimit.MaxMisses/2)
	Equal(t, known, 200)
}

func TestWebhooksHaveTheRateLimit(t *testing.T) {
	env, _ := connected(t, "SHELFRANK_RATE_LIMIT=2")
	var statuses []int
	inOneSecond(t, env, func() {
		statuses = nil
		for range 3 {
			statuses = append(statuses, deliver(t, env, "/sources/us/shopify", 0))
		}
	})
	Equal(t, statuses, []int{200, 200, 429})
}
