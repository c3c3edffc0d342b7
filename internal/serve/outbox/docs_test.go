package outbox_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestTheRunbookWorksAsWritten(t *testing.T) {
	f := setUp(t, app.API)
	r := f.receiver(accept, published)
	id := f.stuck(published)
	page, err := os.ReadFile(filepath.Join(Root(), "docs", "reference", "runbook.md"))
	Must(t, err)
	var answers strings.Builder
	for _, example := range regexp.MustCompile("(?s)```graphql\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		answers.Write(f.Admin.Query(example[1], Vars{"id": id, "version": 1, "webhookId": r.id}).Data)
		Must(t, f.deliver(r.id))
	}
	contains(t, answers.String(), `"state":"COMPLETED","manualRetries":[{"actor":"key:3","reason":"Receiver is back up"`)
	Equal(t, strings.Contains(answers.String(), `"code"`), false)
}
