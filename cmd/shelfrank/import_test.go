package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shelfrank/shelfrank/internal/testenv"
)

// runWithInput runs a command line in this process. It returns standard output, and standard error
// with the command's error, each with single spaces.
func runWithInput(t *testing.T, input string, args ...string) (stdout, stderr string) {
	t.Helper()
	dir := t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "in"), []byte(input), 0o600))
	defer func(args []string) { os.Args = args }(os.Args)
	os.Args = append([]string{"shelfrank"}, args...)
	for name, stream := range map[string]**os.File{"in": &os.Stdin, "out": &os.Stdout, "err": &os.Stderr} {
		f, err := os.OpenFile(filepath.Join(dir, name), os.O_RDWR|os.O_CREATE, 0o600)
		testenv.Must(t, err)
		defer func(was *os.File) { *stream, _ = was, f.Close() }(*stream)
		*stream = f
	}
	if err := run(); err != nil {
		notice("failed: %v", err)
	}
	written := func(name string) string {
		text, err := os.ReadFile(filepath.Join(dir, name))
		testenv.Must(t, err)
		return strings.Join(strings.Fields(string(text)), " ")
	}
	return written("out"), written("err")
}

func TestImportCommand(t *testing.T) {
	t.Setenv("SHELFRANK_DATABASE_URL", testenv.Database(t))
	t.Setenv("SHELFRANK_DATA_DIR", t.TempDir())
	const orders = "Order,SKU,Item name,Qty,Price,Date,Status\n1,A,\x1b[2JMug,2,4.50,01/02/2025,paid\n2,B,Tea,1,3,01/02/2025,refunded\n"
	for _, step := range []struct{ input, args, stdout, stderr string }{
		// The shop can be created only if the dry run has not done so.
		{orders, "import --dry-run --date-order dmy -", "2 ORDER 2025-02-01T00:00:00Z A 2 9.00 1 -", "There is no shop"},
		{"", "shop create --time-zone UTC --currency USD default", "", ""},
		{orders, "import -", "", "give --date-order dmy or --date-order mdy failed:"},
		{orders + "3,C,Pot,\x1b,1,01/02/2025,paid\n", "import --date-order dmy", "", `standard input: line 4, column Qty: "\x1b" is not a number`},
		{"", "top --format json", "[]", ""},
		{orders, "import --date-order dmy -", "Import 1 STATUS ROWS AMOUNT COUNTED AS paid 1 9.00 sales refunded 1 3.00 ordered, then cancelled", ""},
		{"", "top --format json", `"9.00"`, ""},
		{orders, "import --date-order dmy -", "New 0 Duplicates 2", ""},
		{"id,name\nB,\x1b[2JTea\n", "import --dry-run -", "2 B", ""},
		{"id,name\nB,Tea\n", "import -", `Unmatched 1 order line with no catalog product, such as ["A"]`, ""},
		{"", "import list --shop default", "stored 3 2 2025-02-01 to 2025-02-01", ""},
		{"", "import undo 1", "", "Import 2 has some of the same rows, which still count."},
		{"", "import undo 2", "", "Removed 3 events"},
		{"", "top --format json --date 2025-02-01", "[]", ""},
		{"", "import missing.csv", "", "missing.csv: no such file or directory failed:"},
	} {
		stdout, stderr := runWithInput(t, step.input, strings.Fields(step.args)...)
		if !strings.Contains(stdout, step.stdout) || !strings.Contains(stderr, step.stderr) ||
			strings.Contains(stdout+stderr, "\x1b") || step.stderr == "" && strings.Contains(stderr, "failed:") {
			t.Fatalf("%s\nstdout: %q\nstderr: %q\nwant:   %q and %q", step.args, stdout, stderr, step.stdout, step.stderr)
		}
	}
}

func TestAnImportKeepsWithinTheLimitOnMemory(t *testing.T) {
	t.Setenv("SHELFRANK_MEMORY_MB", "400")
	sharing(t).Shop("default")
	// Each of these short rows gets a link of 1,900 characters.
	catalog := []byte("Product ID,Name,Price\n")
	for n := range 100_000 {
		catalog = fmt.Appendf(catalog, "p%d,Mug,1\n", n)
	}
	template := "https://shop.example/" + strings.Repeat("x", 1900) + "/{id}"
	_, stderr := runWithInput(t, string(catalog), "import", "--dry-run", "--url-template", template, "-")
	if !strings.Contains(stderr, "more than the limit of 230 MB of memory: split it, or raise SHELFRANK_MEMORY_MB") {
		t.Fatalf("got %.500q", stderr)
	}
}
