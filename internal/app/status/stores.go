package status

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/disk"
	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// store describes PostgreSQL or Redis.
type store struct {
	subject, setting string
	// url is empty for the private server, whose files are in the folder.
	url, folder string
	join        func(context.Context, embedded.Options) (*embedded.Server, error)
}

// reach returns the store's URL. A private server is held until release is called.
func (in Inspector) reach(ctx context.Context, s store) (url string, release func(), err error) {
	if s.url != "" {
		return s.url, func() {}, nil
	}
	server, err := s.join(ctx, embedded.Options{Dir: in.Settings.DataDir, OnlyJoin: true})
	if err != nil {
		return "", nil, err
	}
	return server.URL(), func() { _ = server.Close() }, nil
}

func (in Inspector) unreachable(s store, err error) Finding {
	cause := err.Error()
	if errors.Is(err, context.DeadlineExceeded) {
		cause = "no answer in " + span(answerTime)
	}
	switch {
	case s.url != "":
		return fault(s.subject, "cannot be used (%s): start it, or correct %s", cause, s.setting)
	case errors.Is(err, embedded.ErrNotRunning):
		return fault(s.subject, "not running in %s: it starts with the server, so start that", in.Settings.DataDir)
	case errors.Is(err, fs.ErrPermission):
		return fault(s.subject, "%s is another user's: run this with sudo", in.Settings.DataDir)
	}
	return fault(s.subject, "cannot be used (%s): see %s, and restart the server", cause, filepath.Join(in.Settings.DataDir, s.folder, "server.log"))
}

func kind(s store) string {
	if s.url == "" {
		return "private"
	}
	return "of " + s.setting
}

func (in Inspector) redis(ctx context.Context) []Finding {
	s := store{subject: "Redis", setting: "SHELFRANK_REDIS_URL", url: in.Settings.RedisURL, folder: "redis", join: embedded.Redis}
	err := in.pingRedis(ctx, s)
	if err == nil {
		return []Finding{well(s.subject, "%s, answers", kind(s))}
	}
	_, missing := embedded.RedisProgram()
	if s.url == "" && missing != nil {
		return []Finding{note(s.subject, "PostgreSQL does its work, more slowly, since %v", missing)}
	}
	return []Finding{in.unreachable(s, err)}
}

func (in Inspector) pingRedis(ctx context.Context, s store) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	url, release, err := in.reach(ctx, s)
	if err != nil {
		return err
	}
	defer release()
	client, err := app.NewRedis(url)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.Ping(ctx).Err()
}

// database checks PostgreSQL, and then all that is read from it.
func (in Inspector) database(ctx context.Context) []Finding {
	s := store{subject: "PostgreSQL", setting: "SHELFRANK_DATABASE_URL", url: in.Settings.DatabaseURL, folder: "postgres", join: embedded.Postgres}
	unread := note("Shops", "their lists, sources and reviews, and the last backup, are unknown without PostgreSQL")
	connectCtx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	url, release, err := in.reach(connectCtx, s)
	if err != nil {
		return []Finding{in.unreachable(s, err), unread}
	}
	defer release()
	db, err := postgres.Inspect(connectCtx, url)
	schema, differs := errors.AsType[postgres.SchemaError](err)
	if differs {
		return []Finding{schemaFault(schema), unread}
	} else if err != nil {
		return []Finding{in.unreachable(s, err), unread}
	}
	// Closing waits for a server that hangs.
	defer func() { go db.Close() }()

	var version string
	var bytes int64
	err = db.Pool().QueryRow(connectCtx, "SELECT split_part(current_setting('server_version'), ' ', 1), pg_database_size(current_database())").Scan(&version, &bytes)
	if err != nil {
		return []Finding{in.unreachable(s, err), unread}
	}
	findings := []Finding{well(s.subject, "%s, version %s, with %s of data", kind(s), version, size(bytes))}
	a, err := app.Wire(in.Settings, app.Options{DB: db, Log: slog.New(slog.DiscardHandler), Now: in.Now})
	if err != nil {
		return append(findings, fault("Shops", "cannot be read (%v): correct that setting", err))
	}
	defer a.Close()
	work, err := in.work(ctx, a)
	if err != nil {
		work = append(work, fault("Shops", "could not all be read (%v): look for a lock or a heavy load in pg_stat_activity", err))
	}
	return append(findings, work...)
}

func schemaFault(e postgres.SchemaError) Finding {
	switch {
	case e.Stored == 0:
		return fault("PostgreSQL", "the database holds nothing of shelfrank's: check SHELFRANK_DATABASE_URL, or start the server to set it up")
	case e.Stored > e.Known:
		return fault("PostgreSQL", "%v: run the newer shelfrank", e)
	}
	return fault("PostgreSQL", "%v: back up, and restart the server with this release to upgrade it", e)
}

// A disk is too full with less than 1 GB free, or with less than a twentieth of it and 10 GB.
const (
	leastFree  = 1e9
	alwaysFree = 10e9
)

func (in Inspector) disk(context.Context) []Finding {
	space, err := disk.At(in.Settings.DataDir)
	if err != nil {
		return []Finding{fault("Disk", "%s cannot be read (%v): run this as the server's user", in.Settings.DataDir, err)}
	}
	return []Finding{diskFinding(in.Settings.DataDir, space)}
}

func diskFinding(dir string, space disk.Space) Finding {
	if space.Free < max(leastFree, min(space.Total/20, alwaysFree)) {
		return fault("Disk", "only %s of %s free for %s: delete old backups, set a retention with `shelfrank shop update`, or enlarge the disk", size(space.Free), size(space.Total), dir)
	}
	return well("Disk", "%s of %s free for %s", size(space.Free), size(space.Total), dir)
}
