package compat

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/db"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// answers are what a release said of its data, to an admin key.
type answers struct {
	Key       string     `json:"key"`
	Exchanges []exchange `json:"exchanges"`
}

type exchange struct {
	Query string          `json:"query"`
	Data  json.RawMessage `json:"data"`
}

// TestFreeze records the code as a release. Without -freeze it records into a temporary folder, so
// that a table which fill leaves empty fails the change that adds it, and not the next release.
func TestFreeze(t *testing.T) {
	t.Parallel()
	dir, blobs := t.TempDir(), t.TempDir()
	env := start(t, blobs)
	sh, repeatable := fill(t, env)
	recorded := answers{Key: sh.Admin.Key}
	for _, query := range append(questions(), repeatable...) {
		recorded.Exchanges = append(recorded.Exchanges, exchange{strings.Join(strings.Fields(query), " "), sh.Admin.Query(query, nil).Data})
	}
	encoded, err := json.MarshalIndent(recorded, "", "\t")
	Must(t, err)
	for name, content := range map[string]string{
		checksumsFile: checksums(t, db.Migrations), schemaFile: servedSchema(),
		databaseFile: dump(t, env.Settings.DatabaseURL), answersFile: string(encoded) + "\n",
	} {
		Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	Must(t, os.CopyFS(filepath.Join(dir, blobsFolder), os.DirFS(blobs)))

	upgrade(t, dir)
	if *freeze != "" && !t.Failed() {
		release := filepath.Join("testdata", filepath.Base(*freeze))
		Must(t, os.RemoveAll(release))
		Must(t, os.CopyFS(release, os.DirFS(dir)))
	}
}

// notSQL matches pg_dump's headings, its commands to psql, and settings that older servers lack.
var notSQL = regexp.MustCompile(`(?m)^(--.*|\\.*|SET \w+_timeout = 0;|)\n`)

// dump returns the whole database as SQL, so the fixture owes nothing to later code, River's included.
func dump(t *testing.T, url string) string {
	var major int
	Must(t, connect(t, url).QueryRow(t.Context(), "SELECT current_setting('server_version_num')::integer / 10000").Scan(&major))
	program, err := embedded.PostgresClient(t.Context(), "pg_dump", major)
	Must(t, err)
	cmd := exec.CommandContext(t.Context(), program, "--rows-per-insert=1000", "--enable-row-security", "--no-owner", "--no-privileges", url)
	cmd.Env, cmd.Stderr = []string{"PGOPTIONS=-c shelfrank.backup=on"}, t.Output()
	out, err := cmd.Output()
	Must(t, err)
	return notSQL.ReplaceAllString(string(out), "")
}

func connect(t *testing.T, url string) *pgx.Conn {
	conn, err := pgx.Connect(t.Context(), url)
	Must(t, err)
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return conn
}
