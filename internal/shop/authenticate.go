package shop

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/memo"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/platform/ratelimit"
)

const (
	// MaxWrongKeys is how many wrong keys a process looks up for one address in a second.
	MaxWrongKeys = 10
	// strangeLookUps is the share of the pool that keys not seen before can take, from all addresses.
	strangeLookUps = 2
	maxKeys        = 50_000
)

var (
	errWrongKey      = fault.New(fault.Unauthenticated, "", "the key is unknown or revoked")
	errTooManyWrongs = fault.New(fault.RateLimited, "", "this address is over the rate limit of %d wrong keys a second", MaxWrongKeys)
)

type keyHash = [sha256.Size]byte

// keyring stands between requests' keys and PostgreSQL.
type keyring struct {
	// callers holds nil for a wrong key.
	callers *memo.Cache[keyHash, *Caller]
	// familiar keys were right when last looked up. A flood of wrong ones does not hold them up,
	// even from their own address.
	familiar  *memo.Cache[keyHash, struct{}]
	strangers *semaphore.Weighted
	wrongs    *ratelimit.Limiter
}

func newKeyring() keyring {
	return keyring{
		callers:   memo.New[keyHash, *Caller](memo.Brief, maxKeys, nil),
		familiar:  memo.New[keyHash, struct{}](7*24*time.Hour, maxKeys, nil),
		strangers: semaphore.NewWeighted(strangeLookUps),
		wrongs:    ratelimit.New(MaxWrongKeys, nil, time.Now),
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
		return s.admit(ctx, key, hash, ratelimit.Client{Address: address})
	})
	if caller == nil && err == nil {
		return nil, errWrongKey
	}
	return caller, err
}

func (s *Service) admit(ctx context.Context, key string, hash keyHash, client ratelimit.Client) (*Caller, error) {
	if _, familiar := s.familiar.Peek(hash); !familiar {
		if err := s.strangers.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer s.strangers.Release(1)
		if s.wrongs.Spent(client) {
			return nil, errTooManyWrongs
		}
	}
	caller, err := s.lookUp(ctx, key, hash[:])
	if fault.Is(err, fault.NotFound) || postgres.NoRows(err) {
		s.familiar.Forget(hash)
		s.wrongs.Allow(ctx, client)
		return nil, nil
	} else if err == nil {
		s.familiar.Put(hash, struct{}{})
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
