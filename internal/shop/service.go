package shop

import (
	"context"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// Service creates, finds and deletes shops and their keys.
type Service struct {
	db      *postgres.DB
	furnish func(context.Context, postgres.Tx, Spec) error
	keyring
}

// NewService returns the service. It calls furnish in the transaction that creates a shop.
func NewService(db *postgres.DB, furnish func(context.Context, postgres.Tx, Spec) error) *Service {
	return &Service{db: db, furnish: furnish, keyring: newKeyring()}
}

// Spec describes a new shop.
type Spec struct {
	Slug      string
	TimeZone  string
	Currency  string
	WeekStart time.Weekday
	Sample    bool
	// DefaultFormula names a preset, or is empty.
	DefaultFormula string
}

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,62}$`)

// Create adds a shop. If the slug is taken, the fault is WrongState.
func (s *Service) Create(ctx context.Context, actor string, spec Spec) (*Shop, error) {
	if !slugPattern.MatchString(spec.Slug) {
		return nil, fault.New(fault.Invalid, "slug", "slug %q must be 1 to 63 lower-case letters, digits, hyphens and underscores", spec.Slug)
	}
	// To Go, "" and "Local" are zones too, but they would differ from one machine to the next.
	if _, err := time.LoadLocation(spec.TimeZone); err != nil || spec.TimeZone == "" || spec.TimeZone == "Local" {
		return nil, fault.New(fault.Invalid, "timeZone", "time zone %q is not an IANA name such as Europe/London", spec.TimeZone)
	}
	currency, err := money.Lookup(spec.Currency)
	if err != nil {
		return nil, err
	}
	var row dbgen.Shop
	err = s.db.InShop(ctx, 0, func(tx postgres.Tx) error {
		row, err = tx.ShopInsert(ctx, dbgen.ShopInsertParams{
			Slug: spec.Slug, TimeZone: spec.TimeZone, Currency: currency.Code, MinorDigits: currency.Digits,
			WeekStart: int32(spec.WeekStart), Sample: spec.Sample,
		})
		if postgres.NoRows(err) {
			return fault.New(fault.WrongState, "slug", "shop %q already exists", spec.Slug)
		} else if err != nil {
			return err
		}
		if err := tx.Enter(ctx, row.ID); err != nil {
			return err
		}
		if err := tx.ShopStatesInsert(ctx); err != nil {
			return err
		}
		if err := s.furnish(ctx, tx, spec); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "shopCreate", TargetID: spec.Slug, Detail: map[string]string{
			"timeZone": spec.TimeZone, "currency": currency.Code, "weekStart": spec.WeekStart.String(),
		}})
	})
	if err != nil {
		return nil, err
	}
	return FromRow(row)
}

// BySlug finds a shop, or gives a NotFound fault.
func (s *Service) BySlug(ctx context.Context, slug string) (*Shop, error) {
	if slugPattern.MatchString(slug) {
		row, err := s.db.Global().ShopBySlug(ctx, slug)
		if err == nil {
			return FromRow(row)
		} else if !postgres.NoRows(err) {
			return nil, err
		}
	}
	return nil, fault.New(fault.NotFound, "shop", "there is no shop %q", slug)
}

// ByID finds a shop, or gives a NotFound fault.
func (s *Service) ByID(ctx context.Context, id int32) (*Shop, error) {
	return Current(ctx, s.db.Shop(id))
}

// Current returns the shop that q works for, or a NotFound fault if it has been deleted.
func Current(ctx context.Context, q *dbgen.Queries) (*Shop, error) {
	row, err := q.ShopCurrent(ctx)
	if postgres.NoRows(err) {
		return nil, fault.New(fault.NotFound, "shop", "the shop has been deleted")
	} else if err != nil {
		return nil, err
	}
	return FromRow(row)
}

// List returns all shops, by slug.
func (s *Service) List(ctx context.Context) ([]*Shop, error) {
	return fromRows(s.db.Global().ShopList(ctx))
}

func fromRows(rows []dbgen.Shop, err error) ([]*Shop, error) {
	if err != nil {
		return nil, err
	}
	shops := make([]*Shop, len(rows))
	for i, row := range rows {
		shops[i], err = FromRow(row)
		if err != nil {
			return nil, err
		}
	}
	return shops, nil
}

// Delete removes a shop and every row that it owns. It calls before first, in the same
// transaction, to arrange the removal of what is kept outside PostgreSQL.
func (s *Service) Delete(ctx context.Context, sh *Shop, before func(postgres.Tx) error) error {
	defer s.Reload()
	return s.db.AsOwner(ctx, sh.ID, func(tx postgres.Tx) error {
		if err := before(tx); err != nil {
			return err
		}
		if err := tx.ShopDelete(ctx); err != nil {
			return err
		}
		tables, err := tx.ShopOwnedTables(ctx)
		if err != nil {
			return err
		}
		for _, table := range tables {
			// The owner may be a superuser, whom no policy limits.
			if _, err := tx.Exec(ctx, "DELETE FROM "+pgx.Identifier{table}.Sanitize()+" WHERE shop_id = $1", sh.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// Reload makes this process see a change to a shop or key at once. Others see it within a second.
func (s *Service) Reload() { s.callers.Clear() }
