package transport_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func postPadded(t *testing.T, c *Client, size int) reply {
	const query = `{"query": "{ role }"}`
	return send(t, c, http.MethodPost, nil, query+strings.Repeat(" ", size-len(query)), "Content-Type", "application/json")
}

// stall begins a post. The function reads the status of its next answer, which is 100 once the server reads its body.
func stall(t *testing.T, c *Client, size int) (net.Conn, func() int) {
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.Split(c.URL, "/")[2])
	Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	_, err = fmt.Fprintf(conn, "POST /graphql HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n", c.Key, size)
	Must(t, err)
	answers := bufio.NewReader(conn)
	return conn, func() int {
		response, err := http.ReadResponse(answers, nil)
		if err != nil {
			return 0
		}
		_ = response.Body.Close()
		return response.StatusCode
	}
}

func TestEachRoleHasItsLimitsOnABody(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	Equal(t, []int{postPadded(t, s.Storefront, 256<<10).status, postPadded(t, s.Storefront, 256<<10+1).status}, []int{200, 413})
	// More of these than there are turns, or than the budget of memory holds, so each must give its own back.
	for range 8 {
		Equal(t, postPadded(t, s.Backend, 1<<20).status, 200)
	}
	manyValues := s.Backend.Do("{ role }", Vars{"a": make([]int, 1_000_000)})
	Equal(t, []any{manyValues.Status, manyValues.Errors[0].Message}, []any{413, "the request's JSON is over the token limit of 1000000"})
	longForm := upload(t, s.Backend, `{"query": "{ role }"}`+strings.Repeat(" ", 1<<20), "{}", "")
	Equal(t, []any{longForm.Status, longForm.Errors[0].Message}, []any{413, "the form is over the limit of 1,000 parts, or of 1 MiB besides its files"})
}

func TestAStorefrontsUnfinishedPostsAreBounded(t *testing.T) {
	t.Parallel()
	s := NewPart(t, app.API).Shop("a")
	const size, extra = 256 << 10, 10
	const posts = memory.BodiesBytes/size + extra
	answered := make(chan int, posts)
	for range posts {
		conn, status := stall(t, s.Storefront, size)
		Equal(t, status(), 100)
		_, _ = conn.Write(make([]byte, size-1))
		go func() { answered <- status() }()
	}
	Eventually(t, "those that there is no room for are dropped", func() bool { return len(answered) >= extra })
	Equal(t, postPadded(t, s.Storefront, size).status, 200)
}

func TestAShopsLargeRequestsTakeTurns(t *testing.T) {
	t.Parallel()
	env := NewPart(t, app.API)
	s, other := env.Shop("a"), env.Shop("b")
	const turns, waiting = 4, 64
	for range turns {
		_, status := stall(t, s.Backend, 8<<20)
		Equal(t, status(), 100)
	}
	first := make(chan int, waiting+1)
	for range waiting + 1 {
		_, status := stall(t, s.Backend, 8<<20)
		go func() { first <- status() }()
	}
	Equal(t, <-first, http.StatusServiceUnavailable)
	Equal(t, []int{postPadded(t, s.Backend, 1000).status, postPadded(t, other.Backend, 1<<20).status}, []int{200, 200})
}
