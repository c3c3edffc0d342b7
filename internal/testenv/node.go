package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// NodeProject returns a copy of a folder that has a package.json, with its packages installed.
func NodeProject(t testing.TB, source string) string {
	t.Helper()
	dir := t.TempDir()
	Must(t, os.CopyFS(dir, os.DirFS(source)))
	Must(t, os.Symlink(NodeModules(t, source), filepath.Join(dir, "node_modules")))
	return dir
}

// NodeModules returns the path of the packages that a folder's package-lock.json names. They are
// installed once for each version of that file, in the user's cache folder.
func NodeModules(t testing.TB, source string) string {
	t.Helper()
	lock, err := os.ReadFile(filepath.Join(source, "package-lock.json"))
	Must(t, err)
	cache, err := os.UserCacheDir()
	Must(t, err)
	dir := filepath.Join(cache, "shelfrank-test", fmt.Sprintf("npm-%.8x", sha256.Sum256(lock)))
	if _, err := os.Stat(dir); err != nil {
		installPackages(t, source, dir)
	}
	return filepath.Join(dir, "node_modules")
}

// installPackages works in a draft, so that dir appears only when it is whole.
func installPackages(t testing.TB, source, dir string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(dir), 0o755))
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft-")
	Must(t, err)
	defer os.RemoveAll(draft)
	for _, name := range []string{"package.json", "package-lock.json"} {
		content, err := os.ReadFile(filepath.Join(source, name))
		Must(t, err)
		Must(t, os.WriteFile(filepath.Join(draft, name), content, 0o600))
	}
	npm := exec.CommandContext(t.Context(), "npm", "ci", "--no-audit", "--no-fund")
	npm.Dir = draft
	if output, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm ci: %v\n%s", err, output)
	}
	// The folder exists if another test has installed the same packages meanwhile.
	if err := os.Rename(draft, dir); !os.IsExist(err) {
		Must(t, err)
	}
}
