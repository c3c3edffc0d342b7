package embedded

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const minPostgres = 15

var (
	homebrewPrefixes = []string{"/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"}
	firstNumber      = regexp.MustCompile(`\d+`)
)

// PostgresProgram returns the path of psql, pg_dump or another program of the
// installation that a new data directory would use.
func PostgresProgram(name string) (string, error) {
	dir, err := findPostgres(context.Background(), postgresDirs(), 0, nil)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	if !isProgram(path) {
		return "", fmt.Errorf("%s is %w in %s", name, ErrNotInstalled, dir)
	}
	return path, nil
}

// toolsDir is the folder that `scripts/install --path` prints.
func toolsDir() string {
	if os.Geteuid() == 0 {
		// Root's home is closed to the user that PostgreSQL runs as.
		return "/opt/shelfrank-tools/bin"
	}
	data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(os.Getenv("HOME"), ".local", "share"))
	return filepath.Join(data, "shelfrank-tools", "bin")
}

// searchPath is PATH and toolsDir, less entries that depend on the working directory.
func searchPath() []string {
	dirs := append(filepath.SplitList(os.Getenv("PATH")), toolsDir())
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}

// postgresDirs lists where PostgreSQL may be: PATH, then packagers' folders, newest first.
func postgresDirs() []string {
	patterns := []string{"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/Applications/Postgres.app/Contents/Versions/*/bin"}
	for _, prefix := range homebrewPrefixes {
		patterns = append(patterns, prefix+"/opt/postgresql*/bin")
	}
	var packaged []string
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		packaged = append(packaged, matches...)
	}
	slices.SortStableFunc(packaged, func(a, b string) int { return numberIn(b) - numberIn(a) })
	return append(searchPath(), packaged...)
}

func redisDirs() []string {
	dirs := searchPath()
	for _, prefix := range homebrewPrefixes {
		dirs = append(dirs, prefix+"/bin")
	}
	return dirs
}

// findPostgres returns the folder of the first installation that the account
// can run and that has the major version, or any supported one if major is 0.
func findPostgres(ctx context.Context, dirs []string, major int, a *account) (string, error) {
	var seen, unfit []string
	for _, dir := range dirs {
		program, err := filepath.EvalSymlinks(filepath.Join(dir, "postgres"))
		dir = filepath.Dir(program)
		if err != nil || slices.Contains(seen, dir) || !isProgram(filepath.Join(dir, "initdb")) {
			continue
		}
		seen = append(seen, dir)
		out, err := a.command(ctx, program, "--version").Output()
		found := numberIn(string(out))
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err != nil && a != nil:
			unfit = append(unfit, fmt.Sprintf("%s cannot run the one in %s: %v", userName(a.Uid), dir, err))
		case err != nil:
			unfit = append(unfit, fmt.Sprintf("the one in %s does not run: %v", dir, err))
		case found >= minPostgres && (major == 0 || found == major):
			return dir, nil
		default:
			unfit = append(unfit, fmt.Sprintf("%s has version %d", dir, found))
		}
	}
	var others string
	if len(unfit) > 0 {
		others = " (" + strings.Join(unfit, "; ") + ")"
	}
	if major != 0 {
		return "", fmt.Errorf("the data needs PostgreSQL %[1]d, which is %[2]w%[3]s: run `apt install postgresql-%[1]d` or `brew install postgresql@%[1]d`",
			major, ErrNotInstalled, others)
	}
	return "", fmt.Errorf("PostgreSQL %d or later is %w%s: run `scripts/install postgres`, `apt install postgresql` or `brew install postgresql@18`, or set SHELFRANK_DATABASE_URL",
		minPostgres, ErrNotInstalled, others)
}

func findRedis(dirs []string) (string, error) {
	for _, dir := range dirs {
		for _, name := range []string{"redis-server", "valkey-server"} {
			// Symbolic links are not resolved: Debian's redis-server is a link to redis-check-rdb, which picks its mode
			// by the name that it is called by.
			if path := filepath.Join(dir, name); isProgram(path) {
				return path, nil
			}
		}
	}
	return "", fmt.Errorf("redis-server or valkey-server is %w: run `scripts/install redis`, `apt install redis-server` or `brew install redis`, or set SHELFRANK_REDIS_URL", ErrNotInstalled)
}

func isProgram(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}

func numberIn(text string) int {
	n, _ := strconv.Atoi(firstNumber.FindString(text))
	return n
}
