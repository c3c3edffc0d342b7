package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// InstalledSchema selects the schema on the session's search path that holds shelfrank's tables, if
// one does. It goes by a procedure of the first migration, whose name no other program would use.
const InstalledSchema = `SELECT n.nspname::text FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
	WHERE p.proname = 'own_by_shop' AND pg_function_is_visible(p.oid)`

// enterSchema fixes a new session's search path on the schema that has the tables, or will get them.
// The default path prefers a schema of the current role's name. It would lose the tables once the
// session takes the service's role, and make a second, empty set if such a schema were added later.
func enterSchema(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "SELECT set_config('search_path', quote_ident(coalesce(("+InstalledSchema+"), current_schema())), false)")
	return err
}
