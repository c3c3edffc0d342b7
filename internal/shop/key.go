package shop

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"strconv"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop/audit"
)

// A key is shelfrank_SLUG_SECRET. The secret is 128 random bits, so a fast hash is enough.
const keyPrefix = "shelfrank_"

// Key describes a key, without its secret.
type Key = dbgen.KeyListRow

// CreateKey returns a new key, which cannot be read again. The name is a note, and may be empty.
func (s *Service) CreateKey(ctx context.Context, sh *Shop, actor string, role Role, name string) (string, error) {
	name, err := field.Text("name", name, field.MaxID)
	if err != nil {
		return "", err
	}
	key := keyPrefix + sh.Slug + "_" + rand.Text()
	hash := sha256.Sum256([]byte(key))
	err = s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		id, err := tx.KeyInsert(ctx, dbgen.KeyInsertParams{Hash: hash[:], Hint: key[len(key)-4:], Name: name, Role: role.String()})
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Change{
			Actor: actor, Action: "keyCreate", TargetID: strconv.FormatInt(id, 10),
			Detail: map[string]string{"role": role.String(), "name": name},
		})
	})
	if err != nil {
		return "", err
	}
	return key, nil
}

// Keys lists the shop's keys, revoked ones too.
func (s *Service) Keys(ctx context.Context, sh *Shop) ([]Key, error) {
	return s.db.Shop(sh.ID).KeyList(ctx)
}

// RevokeKey ends a key, given by its ID or whole.
func (s *Service) RevokeKey(ctx context.Context, sh *Shop, actor, idOrKey string) error {
	defer s.Reload()
	id, _ := strconv.ParseInt(idOrKey, 10, 64)
	hash := sha256.Sum256([]byte(idOrKey))
	return s.db.InShop(ctx, sh.ID, func(tx postgres.Tx) error {
		id, err := tx.KeyRevoke(ctx, id, hash[:])
		if postgres.NoRows(err) {
			return fault.New(fault.NotFound, "key", "shop %s has no such key", sh.Slug)
		} else if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Change{Actor: actor, Action: "keyRevoke", TargetID: strconv.FormatInt(id, 10)})
	})
}
