package graph_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func postJSON(t *testing.T, c *Client, body string) *Response {
	t.Helper()
	resp, err := c.Post("application/json", strings.NewReader(body))
	Must(t, err)
	return resp
}

func newRequest(ctx context.Context, t *testing.T, c *Client, method, query, body string) *http.Request {
	req, err := http.NewRequestWithContext(ctx, method, c.URL+"?"+query, strings.NewReader(body))
	Must(t, err)
	req.Header = http.Header{"Authorization": {"Bearer " + c.Key}, "Content-Type": {"application/json"}}
	return req
}

func answerTo(t *testing.T, req *http.Request) string {
	resp, err := http.DefaultClient.Do(req)
	Must(t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	Must(t, err)
	return fmt.Sprintf("%d %s", resp.StatusCode, body)
}

// gqlgen's server would answer each of these otherwise, if it were left to itself.
func TestRequestsAreAnsweredAsReleased(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	s.Upsert(Vars{"id": "A", "name": "Camp & Co"})
	refused := func(status int, message string) string {
		return fmt.Sprintf(`%d {"errors":[{"message":"%s","extensions":{"code":"BAD_USER_INPUT"}}]}`, status, message)
	}
	for _, c := range []struct{ method, query, body, want string }{
		{"POST", "", `{"query": "{ product(id: \"A\") { name } }"}`, `200 {"data":{"product":{"name":"Camp & Co"}}}`},
		{"POST", "", `{"query": "{ role }"} {"query": "{ role }"}`, refused(400, "the request has more after its JSON value")},
		{"POST", "", `{"query": `, refused(400, "the request is not valid JSON: unexpected EOF")},
		{"POST", "", `{"query": "{ role }", "variables": 7}`, refused(400, "the request has a JSON number where none can be, at byte 36")},
		{"POST", "", `null`, refused(400, "the request has no query")},
		{"POST", "", `{"query": "{ role }", "operationName": "x"}`, refused(200, "operation x not found")},
		{"GET", "query=%7Brole%7D&variables=x", "", refused(400, "variables is not valid JSON: invalid character 'x' looking for beginning of value")},
		{"GET", "query=mutation%7B__typename%7D", "", refused(405, "send a mutation by POST")},
		{"PUT", "", "", refused(405, "use GET or POST")},
	} {
		req := newRequest(t.Context(), t, s.Backend, c.method, c.query, c.body)
		req.Header.Set("Upgrade", "h2c")
		Equal(t, answerTo(t, req), c.want)
	}
	Equal(t, len(s.Backend.Do(`{ one two three }`, nil).Errors), 3)
}

func TestALoneSurrogateCostsItsOwnEvent(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	const (
		result = `{ accepted duplicates userErrors { index message } }`
		reason = `id has a lone surrogate, such as \ud800, or the U+FFFD that stands for a lost character`
		want   = "map[accepted:2 duplicates:0 userErrors:[map[index:0 message:" + reason + "] map[index:1 message:" + reason + "]]]"
	)
	events := func(form string) (list []string) {
		for _, id := range []string{`c\ud800`, `c\uD801`, `c\ud83d\ude00`, `c\\ud800`} {
			list = append(list, fmt.Sprintf(form, id))
		}
		return list
	}
	Equal(t, postJSON(t, s.Backend, `{"query": "mutation($e: [EventInput!]!) { eventsRecord(events: $e) `+result+` }", "variables": {"e": [`+
		strings.Join(events(`{"id": "%s", "type": "VIEW", "productId": "A"}`), ",")+`]}}`).Text("eventsRecord"), want)
	Equal(t, s.Backend.Query("# é \\ud800\nmutation { eventsRecord(events: "+fmt.Sprint(events(`{id: "é%s", type: VIEW, productId: "A"}`))+") "+result+" }", nil).Text("eventsRecord"), want)

	// A block string has no escapes.
	s.Backend.Query(`mutation { productsUpsert(products: {id: "B", name: """\ud800"""}) { upserted } }`, nil)
	Equal(t, s.Select("SELECT name FROM products WHERE id = 'B'"), `\ud800`)

	byGet := url.Values{"query": {`query($id: ID!) { product(id: $id) { id } }`}, "variables": {`{"id": "\udc00"}`}}
	Equal(t, strings.Contains(answerTo(t, newRequest(t.Context(), t, s.Storefront, "GET", byGet.Encode(), "")), "lone surrogate"), true)
	wantRefusal(t, postJSON(t, s.Backend, `{"query": "{ product(id: \"\ud800\") { id } }"}`), 200, "BAD_USER_INPUT", "lone surrogate")
	wantRefusal(t, postJSON(t, s.Backend, `{"query": "{ role }", "variables": {"id": "c`+"\xed\xa0\x80"+`"}}`), 400, "BAD_USER_INPUT", "must be UTF-8")
}

func TestWorkEndsWhenItsClientLeaves(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API, "SHELFRANK_REQUEST_TIMEOUT=1h")
	s := env.Shop("a")
	waiting := func(count string) func() bool {
		return func() bool {
			return s.Select(`SELECT count(*) FROM pg_locks WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) == count
		}
	}
	body, err := json.Marshal(Vars{"query": `{ product(id: "A") { id } }`})
	Must(t, err)
	Must(t, env.DB.AsOwner(t.Context(), s.ID, func(tx postgres.Tx) error {
		if _, err := tx.Exec(t.Context(), "LOCK products"); err != nil {
			return err
		}
		// A storefront's request goes through the page cache.
		for _, c := range []*Client{s.Backend, s.Storefront} {
			ctx, leave := context.WithCancel(t.Context())
			req := newRequest(ctx, t, c, "POST", "", string(body))
			go func() {
				if resp, err := http.DefaultClient.Do(req); err == nil {
					_ = resp.Body.Close()
				}
			}()
			Eventually(t, "the request waits for the lock", waiting("1"))
			leave()
			Eventually(t, "its statement is cancelled", waiting("0"))
		}
		return nil
	}))
	s.Storefront.Query(`{ product(id: "A") { id } }`, nil)
}
