package backup

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/shelfrank/shelfrank/internal/platform/embedded"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// session is the one connection, and the one transaction, of a backup or a restore.
type session struct {
	*pgx.Conn
	major int
	// installed is the schema that has shelfrank's tables, or "".
	installed string
}

// begin connects, and starts the transaction with the given statements.
func begin(ctx context.Context, url, statements string) (*session, error) {
	// The pool's parser also takes the pool's own parameters.
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	// Few statements run twice, and a prepared one would stay behind on a pooler's connection.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	s := &session{Conn: conn}
	_, err = s.Exec(ctx, statements+"; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
	if err == nil {
		err = s.QueryRow(ctx, "SELECT current_setting('server_version_num')::integer / 10000, coalesce(("+postgres.InstalledSchema+"), '')").
			Scan(&s.major, &s.installed)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// close rolls back whatever was not committed.
func (s *session) close() { _ = s.Close(context.Background()) }

// run runs one of PostgreSQL's programs, of a version that suits the server.
func (s *session) run(ctx context.Context, stdin io.Reader, stdout io.Writer, name string, args ...string) error {
	program, err := embedded.PostgresClient(ctx, name, s.major)
	if err != nil {
		return err
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &complaints
	// The session was opened by these settings already, and they would not suit the socket that it is lent on.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "PG") })
	if err := cmd.Run(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("%s failed (%w): %s", name, err, strings.TrimSpace(complaints.String()))
	}
	return nil
}
