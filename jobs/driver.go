package jobs

import (
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// driver is River's own, but listens on a connection from another pool.
type driver struct {
	*riverpgxv5.Driver
	listening *riverpgxv5.Driver
}

func newDriver(db *postgres.DB) riverdriver.Driver[pgx.Tx] {
	return driver{riverpgxv5.New(db.Pool()), riverpgxv5.New(db.Listening())}
}

// GetListener implements riverdriver.Driver.
func (d driver) GetListener(params *riverdriver.GetListenenerParams) riverdriver.Listener {
	return d.listening.GetListener(params)
}
