package transport_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// TestJavaScriptClients runs the programs of testdata/clients against a server.
func TestJavaScriptClients(t *testing.T) {
	t.Parallel()
	env := New(t)
	env.Clock.Set("2026-04-17T15:00:00Z")
	s := env.Shop("a")
	s.Record(Order("Mug", "2026-04-16", 1, "9"), Order("Pot", "2026-04-15", 1, "30"), Order("Tea", "2026-04-15", 1, "2"))
	s.Refresh()

	dir := NodeProject(t, "testdata/clients")
	run := func(t *testing.T, args ...string) []byte {
		t.Helper()
		// These programs end before optimising them would pay.
		cmd := exec.CommandContext(t.Context(), "node", append([]string{"--no-opt"}, args...)...)
		cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "ENDPOINT="+s.Backend.URL, "KEY="+s.Backend.Key, "STOREFRONT_KEY="+s.Storefront.Key), t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", args, err, out)
		}
		return out
	}

	t.Run("graphql-http audit", func(t *testing.T) {
		var items []struct{ Name, Reason string }
		Must(t, json.Unmarshal(run(t, "audit.js"), &items))
		passed := map[string]int{}
		for _, item := range items {
			if level, _, _ := strings.Cut(item.Name, " "); item.Reason == "" {
				passed[level]++
			} else {
				t.Errorf("%s: %s", item.Name, item.Reason)
			}
		}
		t.Log(passed)
		if passed["MUST"] == 0 || passed["SHOULD"] == 0 {
			t.Error("the audit checked nothing")
		}
	})

	t.Run("Apollo Client with GraphQL Code Generator", func(t *testing.T) {
		s.Admin.Query(`mutation { shelfUpsert(input: {handle: "home", title: "Home"}) { userErrors { code } } }`, nil)
		run(t, "node_modules/.bin/graphql-codegen", "--silent")
		run(t, "node_modules/.bin/tsc", "--project", "tsconfig.apollo.json")
		Equal(t, string(run(t, "built/apollo.js")), "Pot,Mug,Tea / Pot,Mug,Tea\nMug / Mug,Tea\nGET hash,GET text,GET hash\n")
	})

	t.Run("urql with generated types", func(t *testing.T) {
		run(t, "introspect.js")
		run(t, "node_modules/.bin/gql.tada", "generate", "output")
		run(t, "node_modules/.bin/tsc")
		var picture bytes.Buffer
		Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 48, 32))))
		Must(t, os.WriteFile(filepath.Join(dir, "picture.png"), picture.Bytes(), 0o600))
		Equal(t, string(run(t, "urql.js", "picture.png")), "1 Pot, 2 Mug PROCESSING\n")
		Eventually(t, "the upload has its preview", func() bool {
			return s.Storefront.Query(`{ product(id: "Pot") { images { width } } }`, nil).Text("product.images.*.width") == "[48]"
		})
	})
}
