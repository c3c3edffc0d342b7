package embedded

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
)

// PostgresClient returns the path of pg_dump or pg_restore for a server of the major version. It
// prefers the server's own version, since a newer one writes statements that the server refuses.
func PostgresClient(ctx context.Context, name string, major int) (string, error) {
	var best string
	var bestMajor int
	for _, dir := range postgresDirs() {
		path := filepath.Join(dir, name)
		out, err := exec.CommandContext(ctx, path, "--version").Output()
		if found := numberIn(string(out)); err == nil && found >= major && (best == "" || found < bestMajor) {
			best = path
			bestMajor = found
		}
		if best != "" && bestMajor == major {
			break
		}
	}
	if best == "" && ctx.Err() == nil {
		return "", fmt.Errorf("%s of PostgreSQL %d is %w: run `apt install postgresql-client-%[2]d` or `brew install postgresql@%[2]d`", name, major, ErrNotInstalled)
	}
	return best, ctx.Err()
}
