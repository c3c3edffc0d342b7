package logging_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/logging"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestLinesHaveTheRequestIDAndNoSecret(t *testing.T) {
	s := NewPart(t, app.API).Shop("my-shop")
	secret := s.Admin.Query(`mutation { webhookCreate(url: "https://shop.example/hook", topics: [RANKINGS_PUBLISHED]) { secret } }`, nil).Text("webhookCreate.secret")
	for text, want := range map[string]string{
		`Bearer ` + s.Admin.Key + `.`:                         `Bearer shelfrank_my-shop_REDACTED.`,
		`"` + secret + `"`:                                    `"whsec_REDACTED"`,
		`dial postgres://me:p@ss/word@db:5432/x failed`:       `dial postgres://me:REDACTED@db:5432/x failed`,
		`Post "https://shop.example/hook?a=1&access_token=t"`: `Post "https://shop.example/hook?a=1&access_token=REDACTED"`,
		`redis://cache:6379/0`:                                `redis://cache:6379/0`,
	} {
		var out strings.Builder
		log := logging.New(&out, logging.Settings{Format: "json"}, slog.LevelInfo).With("shop", "a")
		log.ErrorContext(logging.WithRequestID(t.Context(), "r1"), text, "error", fmt.Errorf("%s", text))
		var line map[string]string
		Must(t, json.Unmarshal([]byte(out.String()), &line))
		Equal(t, []string{line["msg"], line["error"], line["request_id"]}, []string{want, want, "r1"})
	}
}

func TestARepeatedMessageIsWrittenOnceInAWhile(t *testing.T) {
	var out strings.Builder
	h := logging.WithoutRepeats(slog.NewTextHandler(&out, nil), "job_id")
	start := time.Now()
	for second := range 25 {
		at := start.Add(time.Duration(second) * time.Second)
		job := slog.NewRecord(at, slog.LevelError, "job failed", 0)
		job.Add("job_id", second, "kind", "refresh")
		Must(t, h.Handle(t.Context(), job))
		Must(t, h.Handle(t.Context(), slog.NewRecord(at, slog.LevelError, "poll failed", 0)))
	}
	Equal(t, []int{strings.Count(out.String(), "job failed"), strings.Count(out.String(), "poll failed")}, []int{25, 3})
}
