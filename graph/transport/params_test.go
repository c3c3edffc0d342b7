package transport

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/memory"
)

func TestOnlyLargeRequestsWaitForMemory(t *testing.T) {
	withVariable := func(size int) string {
		return `{"query": "{ role }", "variables": {"a": "` + strings.Repeat("x", size) + `"}}`
	}
	withQuery := func(size int) string { return `{"query": "` + strings.Repeat("1 ", size/2) + `"}` }
	for name, c := range map[string]struct {
		body  string
		waits bool
	}{
		"a batch of 500":  {withVariable(100_000), false},
		"a batch of 5000": {withVariable(1_000_000), true},
		"a short query":   {withQuery(10_000), false},
		"a long query":    {withQuery(100_000), true},
		"the longest":     {withQuery(maxBody - 100), true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				work := memory.NewBudget(memory.MinLimit.Work())
				parse := func() error {
					ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
					defer cancel()
					request := &Request{Method: http.MethodPost, Raw: []byte(c.body), work: work}
					defer request.Close()
					_, err := request.Params(ctx, 100)
					return err
				}
				if err := parse(); err != nil {
					t.Fatal(err)
				}
				if _, err := work.Reserve(t.Context(), work.Total()); err != nil {
					t.Fatal(err)
				}
				if err := parse(); errors.Is(err, context.DeadlineExceeded) != c.waits {
					t.Errorf("with no memory free it gave %v", err)
				}
			})
		})
	}
}
