package tracking

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// event is one thing that a browser has reported. A view or a cart has no handle, and an impression no product.
type event struct {
	typ               Type
	handle, productID string
	// key is that of the listed product, so a product's variants and other names share its limits.
	key int32
	// result is empty until it is known.
	result Result
}

// undecided returns the events that may still count.
func undecided(events []*event) []*event {
	return slices.DeleteFunc(slices.Clone(events), func(e *event) bool { return e.result != "" })
}

// visit is one call of one browser.
type visit struct {
	shop               *shop.Shop
	now                time.Time
	visitorID, address string
}

// count gives each event its result, and stores those that count.
func (v visit) count(ctx context.Context, tx postgres.Tx, events []*event) error {
	if err := lookUp(ctx, tx, undecided(events)); err != nil {
		return err
	}
	if err := v.claim(ctx, tx, undecided(events)); err != nil {
		return err
	}
	day := v.shop.Day(v.now)
	var interest []*ledger.Event
	var visits []ShelfVisits
	for _, e := range events {
		if e.result != Counted {
			continue
		}
		if e.handle == "" {
			interest = append(interest, &ledger.Event{Type: ledger.Type(e.typ), Product: e.productID, At: ledger.InstantOf(v.now), Day: day})
		} else {
			visits = append(visits, ShelfVisits{Handle: e.handle, Day: day, ProductID: e.productID, Visitors: 1})
		}
	}
	if err := addShelfVisits(ctx, tx.Queries, visits); err != nil {
		return err
	}
	return ledger.Write(ctx, tx, v.shop, v.now, func(w *ledger.Writer) error {
		w.Count(interest)
		return nil
	})
}

// lookUp finds the events' products and shelves, and decides the events that name one which the shop lacks.
func lookUp(ctx context.Context, tx postgres.Tx, events []*event) error {
	var ids, handles []string
	for _, e := range events {
		if e.productID != "" {
			ids = append(ids, e.productID)
		}
	}
	keys, err := catalog.ListedKeys(ctx, tx.Queries, ids)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(events, func(e *event) bool { return e.handle != "" }) {
		handles, err = tx.ShelfHandles(ctx)
		if err != nil {
			return err
		}
	}
	for _, e := range events {
		key, exists := keys[e.productID]
		switch {
		case e.handle != "" && !slices.Contains(handles, e.handle):
			e.result = UnknownShelf
		case e.typ == Impression:
			e.key = noProduct
		case !exists:
			e.result = UnknownProduct
		default:
			e.key = key
		}
	}
	return nil
}

// noProduct is no product's key.
const noProduct = -1

// digest hides a visitor or an address. It differs with the day, the product and the shelf, so the stored
// rows of one visitor have nothing in common.
func (v visit) digest(e *event, who string) pgtype.UUID {
	if e.handle != "" {
		who = "shelf " + e.handle + " " + who
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %d %s", v.shop.UID, v.shop.Day(v.now), e.key, who))
	return ledger.UUID(ledger.Digest(sum[:]))
}

// claim decides the events by what their visitor and their address have sent today.
func (v visit) claim(ctx context.Context, tx postgres.Tx, events []*event) error {
	if len(events) == 0 {
		return nil
	}
	type claimKey struct {
		visitor pgtype.UUID
		typ     Type
	}
	claims := dbgen.TrackedClaimParams{Day: v.shop.Day(v.now), MaxVisitors: MaxVisitors}
	first := map[claimKey]*event{}
	for _, e := range events {
		e.result = Repeated
		key := claimKey{v.digest(e, "visitor "+v.visitorID), e.typ}
		if first[key] == nil {
			first[key] = e
			claims.Visitors = append(claims.Visitors, key.visitor)
			claims.Types = append(claims.Types, string(e.typ))
			claims.Addresses = append(claims.Addresses, v.digest(e, "address "+v.address))
		}
	}
	lock := v.digest(&event{key: noProduct}, v.address).Bytes
	if err := tx.Lock(ctx, postgres.VisitorsLock(hex.EncodeToString(lock[:]))); err != nil {
		return err
	}
	rows, err := tx.TrackedClaim(ctx, claims)
	for _, row := range rows {
		e := first[claimKey{row.Visitor, Type(row.Type)}]
		if row.Claimed {
			e.result = Counted
		} else if !row.HasRoom {
			e.result = AddressLimit
		}
	}
	return err
}

// ShelfVisits says how many visitors saw a shelf on a day, or with a ProductID clicked that on it.
type ShelfVisits struct {
	Handle    string
	Day       calendar.Date
	ProductID string
	Visitors  int64
}

// AddShelfVisits stores visits that no browser has sent, for a sample shop. No two may be of the same thing and day.
func (s *Service) AddShelfVisits(ctx context.Context, sh *shop.Shop, visits []ShelfVisits) error {
	return addShelfVisits(ctx, s.db.Shop(sh.ID), visits)
}

func addShelfVisits(ctx context.Context, q *dbgen.Queries, visits []ShelfVisits) error {
	if len(visits) == 0 {
		return nil
	}
	var p dbgen.ShelfVisitsAddParams
	for _, v := range visits {
		p.Handles = append(p.Handles, v.Handle)
		p.Days = append(p.Days, v.Day)
		p.ProductIds = append(p.ProductIds, v.ProductID)
		p.Visitors = append(p.Visitors, v.Visitors)
	}
	return q.ShelfVisitsAdd(ctx, p)
}
