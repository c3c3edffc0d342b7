package embedded

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	goredis "github.com/redis/go-redis/v9"
)

var fast = map[string]string{"fsync": "off", "shared_buffers": "16MB"}

// TestMain doubles as a command that uses PostgreSQL until its input ends.
func TestMain(m *testing.M) {
	dir := os.Getenv("EMBEDDED_TEST_USE")
	if dir == "" {
		os.Exit(m.Run())
	}
	s, err := Postgres(context.Background(), Options{Dir: dir, Settings: fast})
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	fmt.Println(s.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	if s.Close() != nil {
		os.Exit(1)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tempDir is a folder whose parents any user can enter, unlike t.TempDir's.
func tempDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "embedded-") //nolint:usetesting // See above.
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
	return dir
}

func use(t testing.TB, e engine, dir string) *Server {
	t.Helper()
	o := Options{Dir: dir}
	if e.name() == "postgres" {
		o.Settings = fast
	}
	s, err := open(t.Context(), e, o)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func tryQuery(ctx context.Context, url, sql string) (string, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil {
		return "", err
	}
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0]), nil
	}
	return "", nil
}

func query(t testing.TB, url, sql string) string {
	t.Helper()
	value, err := tryQuery(t.Context(), url, sql)
	check(t, err)
	return value
}

func redisClient(t testing.TB, s *Server) *goredis.Client {
	t.Helper()
	options, err := goredis.ParseURL(s.URL())
	check(t, err)
	client := goredis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// stopped reports whether the supervisor and every process of the server have gone.
func stopped(t testing.TB, dir, name string) bool {
	t.Helper()
	for _, file := range []string{supervisorLock, serverLock} {
		lock, err := tryLock(filepath.Join(dir, name, file))
		check(t, err)
		if lock == nil {
			return false
		}
		check(t, lock.Close())
	}
	return true
}

func serverPID(t testing.TB, dir, name string) int {
	t.Helper()
	pid := readPID(filepath.Join(dir, name, serverLock))
	if pid <= 1 {
		t.Fatalf("%s has no process ID", name)
	}
	return pid
}

func supervisorPID(t testing.TB, dir string) int {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "ps", "-o", "ppid=", "-p", fmt.Sprint(serverPID(t, dir, "postgres"))).Output()
	check(t, err)
	pid := numberIn(string(out))
	if pid <= 1 {
		t.Fatal("postgres has no supervisor")
	}
	return pid
}

// command is another process that uses PostgreSQL, in a process group of its
// own, as a shell would start it.
type command struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Reader
}

func startCommand(t *testing.T, dir string, adjust ...func(*exec.Cmd)) *command {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = append(os.Environ(), "EMBEDDED_TEST_USE="+dir, "GORACE=atexit_sleep_ms=0")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	for _, f := range adjust {
		f(cmd)
	}
	input, err := cmd.StdinPipe()
	check(t, err)
	output, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	return &command{cmd, input, bufio.NewReader(output)}
}

func (c *command) url(t *testing.T) string {
	t.Helper()
	line, _ := c.output.ReadString('\n')
	if !strings.HasPrefix(line, "postgres://") {
		rest, _ := io.ReadAll(c.output)
		t.Fatalf("the command failed: %s%s", line, rest)
	}
	return strings.TrimSpace(line)
}

func (c *command) finish(t *testing.T) {
	t.Helper()
	check(t, c.input.Close())
	check(t, c.Wait())
}

// signal signals the command's whole group, as a terminal does, and waits for its end.
func (c *command) signal(t *testing.T, sig syscall.Signal) {
	t.Helper()
	check(t, syscall.Kill(-c.Process.Pid, sig))
	_ = c.Wait()
}
