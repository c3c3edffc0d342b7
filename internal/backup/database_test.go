package backup

import (
	"net/url"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestTheCommandLineHasNoPasswordAndNothingOfPgx(t *testing.T) {
	const address = "postgres://app:secret@db.example/shop?sslmode=require&password=secret&pool_max_conns=5" +
		"&statement_cache_capacity=9&default_query_exec_mode=exec&work_mem=8MB&options=endpoint%3Da"
	config, err := pgxpool.ParseConfig(address)
	Must(t, err)
	u, err := url.Parse(address)
	Must(t, err)
	Equal(t, libpqURL(*u, config.ConnConfig), "postgres://app@db.example/shop?options=endpoint%3Da%20-c%20shelfrank.backup%3Don&sslmode=require")
}
