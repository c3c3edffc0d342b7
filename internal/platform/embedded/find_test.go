package embedded

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func writeProgram(t *testing.T, dir, name, script string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
}

func fakePostgres(t *testing.T, version string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	writeProgram(t, dir, "postgres", "echo 'postgres (PostgreSQL) "+version+"'")
	writeProgram(t, dir, "initdb", "")
	return dir
}

func TestFindPostgres(t *testing.T) {
	v14, v16, v18 := fakePostgres(t, "14.2"), fakePostgres(t, "16.1 (Debian 16.1-1)"), fakePostgres(t, "18beta1")
	links := t.TempDir()
	check(t, os.Symlink(filepath.Join(v18, "postgres"), filepath.Join(links, "postgres")))
	dirs := []string{t.TempDir(), v14, links, v16}

	for major, want := range map[int]string{0: v18, 16: v16, 18: v18} {
		if got, err := findPostgres(t.Context(), dirs, major, nil); got != want {
			t.Errorf("for version %d: got %q, %v; want %q", major, got, err, want)
		}
	}
	_, err := findPostgres(t.Context(), dirs, 17, nil)
	if !errors.Is(err, ErrNotInstalled) || !strings.Contains(err.Error(), "apt install postgresql-17") {
		t.Errorf("for version 17: got %v, want advice on getting it", err)
	}
	_, err = findPostgres(t.Context(), []string{v14}, 0, nil)
	if !errors.Is(err, ErrNotInstalled) || !strings.Contains(err.Error(), "has version 14") {
		t.Errorf("with only version 14: got %v", err)
	}
}

func TestDataDecidesTheVersion(t *testing.T) {
	dir := tempDir(t)
	check(t, use(t, postgres{}, dir).Close())
	check(t, os.WriteFile(filepath.Join(dir, "postgres", clusterDir, "PG_VERSION"), []byte("99\n"), 0o600))
	if _, err := Postgres(t.Context(), Options{Dir: dir}); !errors.Is(err, ErrNotInstalled) || !strings.Contains(err.Error(), "needs PostgreSQL 99") {
		t.Errorf("got %v", err)
	}
}

func TestFindRedis(t *testing.T) {
	dir := t.TempDir()
	if _, err := findRedis([]string{dir}); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("got %v, want ErrNotInstalled", err)
	}
	writeProgram(t, dir, "valkey-server", "")
	if got, err := findRedis([]string{dir}); got != filepath.Join(dir, "valkey-server") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestInstallScriptAgreesWithTheSearch(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "../../../scripts/install", "--path").Output()
	check(t, err)
	if got := filepath.Clean(strings.TrimSpace(string(out))); got != toolsDir() {
		t.Errorf("the script installs in %s, and the search looks in %s", got, toolsDir())
	}
}

// The script runs as an ordinary user on a PATH that holds only stand-ins for
// the package managers.
func TestInstallScript(t *testing.T) {
	const micromamba = `mkdir -p "$5/bin" && printf '#!/bin/sh\necho v22.1\n' >"$5/bin/node" && chmod +x "$5/bin/node" && ln -s node "$5/bin/npm"`
	const provide = `echo '#!/bin/sh
echo v20.0' >"$HOME/node" && chmod +x "$HOME/node" && ln -sf node "$HOME/npm"`
	for name, tc := range map[string]struct {
		programs map[string]string
		want     string
		fails    bool
	}{
		"apt": {
			programs: map[string]string{"sudo": `"$@"`, "apt-cache": "echo '  Candidate: 1:20.1-1'", "apt-get": provide},
			want:     "running sudo env DEBIAN_FRONTEND=noninteractive apt-get install",
		},
		"apt's is too old": {
			programs: map[string]string{"sudo": `"$@"`, "apt-cache": "echo '  Candidate: 12.22'", "apt-get": "", "micromamba": micromamba},
			want:     "running micromamba create",
		},
		"apt without sudo": {programs: map[string]string{"apt-get": "exit 9", "brew": provide}, want: "running brew install node"},
		"no manager":       {want: "could not install node", fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			bin := t.TempDir()
			for _, tool := range []string{"sed", "env", "mkdir", "ln", "chmod"} {
				path, err := exec.LookPath(tool)
				check(t, err)
				check(t, os.Symlink(path, filepath.Join(bin, tool)))
			}
			writeProgram(t, bin, "id", "echo 1000")
			for program, script := range tc.programs {
				writeProgram(t, bin, program, script)
			}
			install := func() (string, error) {
				cmd := exec.CommandContext(t.Context(), "../../../scripts/install", "node")
				cmd.Env = []string{"PATH=" + bin, "HOME=" + bin}
				out, err := cmd.CombinedOutput()
				return string(out), err
			}

			if out, err := install(); (err != nil) != tc.fails || !strings.Contains(out, tc.want) {
				t.Fatalf("got %v and\n%s\nwant %q", err, out, tc.want)
			}
			if out, err := install(); !tc.fails && (err != nil || out != "") {
				t.Errorf("with nothing missing: got %v and\n%s", err, out)
			}
		})
	}
}
