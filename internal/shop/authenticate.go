package shop

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/ratelimit"
)

const maxKeys = 50_000

var (
	errWrongKey      = fault.New(fault.Unauthenticated, "", "the key is unknown or revoked")
	errTooManyWrongs = fault.New(fault.RateLimited, "", "this address is over the rate limit of %d wrong keys a second", ratelimit.MaxMisses)
)

type keyHash = [sha256.Size]byte

// keyring stands between requests' keys and PostgreSQL.
type keyring struct {
	// callers holds nil for a wrong key.
	callers *memo.Cache[keyHash, *Caller]
	gate    *ratelimit.Gate[keyHash]
}

func newKeyring() keyring {
	return keyring{
		callers: memo.New[keyHash, *Caller](memo.Brief, maxKeys, nil),
		gate:    ratelimit.NewGate[keyHash](time.Now),
	}
}

// Authenticate returns the holder of the key, or an Unauthenticated fault.
func (s *Service) Authenticate(ctx context.Context, key string) (*Caller, error) {
	return s.AuthenticateFrom(ctx, key, netip.Addr{})
}

// AuthenticateFrom is Authenticate for a client, who gets a RateLimited fault after too many wrong keys.
func (s *Service) AuthenticateFrom(ctx context.Context, key string, address netip.Addr) (*Caller, error) {
	if SlugOf(key) == "" {
		return nil, errWrongKey
	}
	hash := sha256.Sum256([]byte(key))
	caller, err := s.callers.Get(ctx, hash, func(ctx context.Context) (*Caller, error) {
		return s.admit(ctx, key, hash, address)
	})
	if caller == nil && err == nil {
		return nil, errWrongKey
	}
	return caller, err
}

// admit returns no caller and no error for a wrong key.
func (s *Service) admit(ctx context.Context, key string, hash keyHash, address netip.Addr) (caller *Caller, err error) {
	err = s.gate.Pass(ctx, hash, address, func() (exists bool, err error) {
		caller, err = s.lookUp(ctx, key, hash[:])
		if fault.Is(err, fault.NotFound) || postgres.NoRows(err) {
			return false, nil
		}
		return true, err
	})
	if errors.Is(err, ratelimit.ErrTooManyMisses) {
		return nil, errTooManyWrongs
	}
	return caller, err
}

// SlugOf returns the shop that a key names, or "" if it has not the form of a key.
func SlugOf(key string) string {
	rest, ok := strings.CutPrefix(key, keyPrefix)
	if end := strings.LastIndexByte(rest, '_'); ok && end > 0 {
		return rest[:end]
	}
	return ""
}

func (s *Service) lookUp(ctx context.Context, key string, hash []byte) (*Caller, error) {
	sh, err := s.BySlug(ctx, SlugOf(key))
	if err != nil {
		return nil, err
	}
	row, err := s.db.Shop(sh.ID).KeyByHash(ctx, hash)
	if err != nil {
		return nil, err
	}
	role, err := ParseRole(row.Role)
	if err != nil {
		return nil, err
	}
	actor := fmt.Sprintf("key:%d", row.ID)
	if row.Name != "" {
		actor += " (" + row.Name + ")"
	}
	return &Caller{Shop: sh, Role: role, KeyID: row.ID, Actor: actor}, nil
}
