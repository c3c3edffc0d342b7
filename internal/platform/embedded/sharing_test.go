package embedded

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestCommandsShareOneServerAndTheLastStopsIt(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	var commands []*command
	for range 5 {
		commands = append(commands, startCommand(t, dir))
	}
	first, second := use(t, postgres{}, dir), use(t, postgres{}, dir)
	const startTime = "SELECT pg_postmaster_start_time()"
	want := query(t, first.URL(), startTime)

	for _, c := range commands {
		if got := query(t, c.url(t), startTime); got != want {
			t.Errorf("a command's server started at %s, not %s", got, want)
		}
	}
	for _, c := range commands {
		c.finish(t)
	}
	check(t, first.Close())
	check(t, first.Close())
	if got := query(t, second.URL(), startTime); got != want {
		t.Errorf("the server restarted at %s while it was in use", got)
	}
	check(t, second.Close())
	if _, err := os.Stat(filepath.Join(dir, "postgres", postmasterPID)); err == nil {
		t.Error("the last Close returned before a clean shutdown")
	}
	eventually(t, "everything stops", func() bool { return stopped(t, dir, "postgres") })
}

func TestInterruptingTheStarterLeavesTheServerToOthers(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	starter := startCommand(t, dir)
	starter.url(t)
	pid := serverPID(t, dir, "postgres")
	other := startCommand(t, dir)
	url := other.url(t)

	starter.signal(t, syscall.SIGINT)
	query(t, url, "SELECT 1")
	if got := serverPID(t, dir, "postgres"); got != pid {
		t.Errorf("the server was restarted")
	}

	other.signal(t, syscall.SIGKILL)
	eventually(t, "the server stops after its last user is killed", func() bool { return stopped(t, dir, "postgres") })
}

func TestServerComesBackWithItsData(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	running := startCommand(t, dir)
	url := running.url(t)
	query(t, url, "CREATE TABLE kills (what text)")

	kills := 0
	for _, victims := range []string{"server", "supervisor", "supervisor server"} {
		query(t, url, "INSERT INTO kills VALUES ('"+victims+"')")
		kills++
		pids := map[string]int{"server": serverPID(t, dir, "postgres"), "supervisor": supervisorPID(t, dir)}
		before := query(t, url, "SELECT pg_postmaster_start_time()")
		for victim := range strings.FieldsSeq(victims) {
			// Either ends soon after the other, so the second may have gone.
			if err := syscall.Kill(pids[victim], syscall.SIGKILL); !errors.Is(err, syscall.ESRCH) {
				check(t, err)
			}
		}
		eventually(t, "the running command has a server again after a kill of the "+victims, func() bool {
			after, err := tryQuery(t.Context(), url, "SELECT pg_postmaster_start_time()")
			return err == nil && after != before
		})
		if got := query(t, url, "SELECT count(*) FROM kills"); got != strconv.Itoa(kills) {
			t.Fatalf("%s rows after a kill of the %s, want %d", got, victims, kills)
		}
	}

	// As in a power cut: nothing survives, and the old process ID goes to a stranger.
	server := serverPID(t, dir, "postgres")
	supervisor := supervisorPID(t, dir)
	check(t, syscall.Kill(supervisor, syscall.SIGSTOP))
	running.signal(t, syscall.SIGKILL)
	check(t, syscall.Kill(server, syscall.SIGKILL))
	check(t, syscall.Kill(supervisor, syscall.SIGKILL))
	eventually(t, "everything is dead", func() bool { return stopped(t, dir, "postgres") })
	givePIDToStranger(t, dir)

	if got := query(t, use(t, postgres{}, dir).URL(), "SELECT count(*) FROM kills"); got != strconv.Itoa(kills) {
		t.Errorf("%s rows after a kill of everything, want %d", got, kills)
	}
}

// givePIDToStranger makes PostgreSQL's lock files name a live process of its own user.
func givePIDToStranger(t *testing.T, dir string) {
	t.Helper()
	a, err := accountFor(filepath.Join(dir, "postgres", clusterDir))
	check(t, err)
	stranger := a.command(t.Context(), "sleep", "600")
	check(t, stranger.Start())
	t.Cleanup(func() { _ = stranger.Wait() })
	for _, name := range []string{postmasterPID, postgresSocket + ".lock"} {
		path := filepath.Join(dir, "postgres", name)
		text, err := os.ReadFile(path)
		check(t, err)
		_, rest, _ := strings.Cut(string(text), "\n")
		check(t, os.WriteFile(path, []byte(strconv.Itoa(stranger.Process.Pid)+"\n"+rest), 0o600))
	}
}

// Where a server cannot follow its supervisor's death, the next supervisor finds it running.
func TestOrphanedServerIsStoppedFirst(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	h, err := makeHome(dir, "redis")
	check(t, err)
	dead := &supervisor{plan: plan{Home: h.dir}}
	dead.serverLock, err = tryLock(h.path(serverLock))
	check(t, err)
	program, err := findRedis(redisDirs())
	check(t, err)
	orphan := dead.child(t.Context(), program, "--port", "0", "--unixsocket", redisSocket, "--save", "")
	orphan.Stdout = nil
	check(t, dead.start(orphan))
	check(t, dead.serverLock.Close())
	old := redisClient(t, &Server{engine: redis{}, home: h})
	eventually(t, "the orphan serves", func() bool {
		_, err := os.Stat(h.path(redisSocket))
		return err == nil && old.Set(t.Context(), "k", "v", 0).Err() == nil
	})

	keys, err := redisClient(t, use(t, redis{}, dir)).DBSize(t.Context()).Result()
	if keys != 0 || err != nil {
		t.Fatalf("got %d keys and %v, want a new server", keys, err)
	}
	check(t, orphan.Wait())
}

func TestKilledInitdbIsStartedAfresh(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	c := startCommand(t, dir)
	awaitInitdb(t, dir)
	check(t, syscall.Kill(-serverPID(t, dir, "postgres"), syscall.SIGKILL))
	c.signal(t, syscall.SIGKILL)
	eventually(t, "everything is dead", func() bool { return stopped(t, dir, "postgres") })
	if _, err := os.Stat(filepath.Join(dir, "postgres", draftDir)); err != nil {
		t.Fatalf("the kill left no half-made cluster to test with: %v", err)
	}
	query(t, use(t, postgres{}, dir).URL(), "SELECT 1")
}

// Users that come while the last one is leaving must get a server that stays.
func TestComingAndGoing(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	failures := make(chan error)
	for range 3 {
		go func() {
			var err error
			for i := 0; i < 10 && err == nil; i++ {
				err = visitRedis(t, dir)
			}
			failures <- err
		}()
	}
	for range 3 {
		if err := <-failures; err != nil {
			t.Error(err)
		}
	}
	eventually(t, "everything stops", func() bool { return stopped(t, dir, "redis") })
}

func visitRedis(t *testing.T, dir string) error {
	s, err := Redis(t.Context(), Options{Dir: dir})
	if err != nil {
		return err
	}
	defer s.Close()
	client := redisClient(t, s)
	if err := client.Set(t.Context(), "k", "v", 0).Err(); err != nil {
		return err
	}
	return client.Get(t.Context(), "k").Err()
}

func TestRedisIsSharedPrivateAndComesBackEmpty(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	ctx := t.Context()
	first, second := redisClient(t, use(t, redis{}, dir)), redisClient(t, use(t, redis{}, dir))
	check(t, first.Set(ctx, "k", "v", 0).Err())
	if got := second.Get(ctx, "k").Val(); got != "v" {
		t.Errorf("the second user read %q", got)
	}
	if got := first.ConfigGet(ctx, "port").Val()["port"]; got != "0" {
		t.Errorf("it listens on port %q", got)
	}

	check(t, syscall.Kill(serverPID(t, dir, "redis"), syscall.SIGKILL))
	eventually(t, "an empty server answers", func() bool {
		n, err := first.Exists(ctx, "k").Result()
		return err == nil && n == 0
	})
}
