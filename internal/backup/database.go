package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/shelfrank/shelfrank/internal/embedded"
)

// database is a connection, and the means to point PostgreSQL's programs at the same place.
type database struct {
	*pgx.Conn
	url url.URL
}

func connect(ctx context.Context, address string) (*database, error) {
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme == "" {
		return nil, errors.New("SHELFRANK_DATABASE_URL must be a postgres:// URL for this command")
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	return &database{conn, *u}, nil
}

func (d *database) close() { _ = d.Close(context.Background()) }

// run runs one of PostgreSQL's programs on the database.
func (d *database) run(ctx context.Context, stdin io.Reader, stdout io.Writer, name string, args ...string) error {
	var major int
	if err := d.QueryRow(ctx, "SELECT current_setting('server_version_num')::integer / 10000").Scan(&major); err != nil {
		return err
	}
	program, err := embedded.PostgresClient(ctx, name, major)
	if err != nil {
		return err
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, program, append(args, "--no-password", "--dbname="+libpqURL(d.url, d.Config()))...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &complaints
	// Any user can read a command line.
	cmd.Env = append(os.Environ(), "PGPASSWORD="+d.Config().Password)
	if err := cmd.Run(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("%s failed (%w): %s", name, err, strings.TrimSpace(complaints.String()))
	}
	return nil
}

// libpqURL drops the password, and the parameters that pgx takes and libpq refuses. It turns on
// the policy that shows the database's owner every shop's rows.
func libpqURL(u url.URL, config *pgx.ConnConfig) string {
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	query := u.Query()
	for name := range query {
		_, isSetting := config.RuntimeParams[name]
		if isSetting || name == "password" || name == "default_query_exec_mode" || strings.HasPrefix(name, "pool_") || strings.HasSuffix(name, "_cache_capacity") {
			query.Del(name)
		}
	}
	query.Set("options", strings.TrimSpace(config.RuntimeParams["options"]+" -c shelfrank.backup=on"))
	// libpq does not read "+" as a space.
	u.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	return u.String()
}
