package shopify_test

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/ingest/source/shopify"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestSignaturesAreJudgedAsShopifysLibraryJudgesThem(t *testing.T) {
	t.Parallel()
	const body = `{"id": 820982911946154508, "name": "#1001", "note": "Grüße \u00e9 \/ 😀"}`
	good := sign(secret, body)
	raw, err := base64.StdEncoding.DecodeString(good)
	Must(t, err)
	var webhooks []Vars
	var ours []bool
	for _, c := range [][2]string{
		{good, body}, {sign(secret, body+"\n"), body + "\n"},
		{good, body + "\n"}, {good, strings.Replace(body, `\/`, "/", 1)}, {sign("another", body), body}, {"", body},
		{hex.EncodeToString(raw), body}, {strings.ToLower(good), body}, {strings.TrimRight(good, "="), body}, {"sha256=" + good, body},
	} {
		headers, header := headersOf("orders/create", c[0]), http.Header{}
		for name, value := range headers {
			header.Set(name, value)
		}
		_, err := shopify.Connector{}.Receive(&shop.Shop{Zone: time.UTC}, secret, header, []byte(c[1]))
		webhooks, ours = append(webhooks, Vars{"headers": headers, "body": c[1]}), append(ours, !errors.Is(err, source.ErrSignature))
	}
	Equal(t, ours[:3], []bool{true, true, false})

	input, err := json.Marshal(Vars{"secret": secret, "webhooks": webhooks})
	Must(t, err)
	cmd := exec.CommandContext(t.Context(), "node", "judge.js")
	cmd.Dir = NodeProject(t, "testdata/library")
	cmd.Stdin = bytes.NewReader(input)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	Must(t, err)
	var theirs []bool
	Must(t, json.Unmarshal(out, &theirs))
	Equal(t, ours, theirs)
}
