package shelf

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/serve/ranking"
	"github.com/shelfrank/shelfrank/internal/serve/together"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Request is what a page says when it asks for a shelf. Every part may be empty.
type Request struct {
	// Date is the last day of the shelf's windows. It is nil for today.
	Date                                  *calendar.Date
	CategoryID, BrandID, Market, MemberID string
	ExcludeIDs                            []string
	// ProductIDs are those that a TOGETHER shelf is for.
	ProductIDs []string `json:",omitempty"`
	// Size, if set, takes the place of the shelf's own.
	Size *int `json:",omitempty"`
	// Public is set for a storefront key, to which a hidden product is an unknown one. If a hidden
	// variant in ExcludeIDs took its parent off the shelf, that would tell whose variant it is.
	Public bool `json:"-"`
}

func (r Request) clean() (_ Request, err error) {
	var errs [7]error
	r.CategoryID, errs[0] = field.OptionalID("categoryId", r.CategoryID)
	r.BrandID, errs[1] = field.OptionalID("brandId", r.BrandID)
	r.Market, errs[2] = field.Market(r.Market)
	r.MemberID, errs[3] = field.OptionalID("memberId", r.MemberID)
	r.ExcludeIDs, errs[4] = field.IDs("excludeIds", r.ExcludeIDs, MaxItems)
	r.ProductIDs, errs[5] = together.CleanProductIDs(r.ProductIDs)
	errs[6] = between("size", r.Size, MaxSize)
	return r, cmp.Or(errs[:]...)
}

// Shelf is a shelf as it is laid out for one request.
type Shelf struct {
	// ID is the same for the same shelf and request, whatever the items, as a client's cache needs.
	ID            string
	Handle, Title string
	Items         []Item
	// ForProducts is that of its definition.
	ForProducts bool
	// Until is when a pin next starts or ends, or the zero time.
	Until time.Time
	// Catalog is the version of the catalog that it was read at.
	Catalog int64
}

// Read lays out a saved shelf. It returns nil if the shop has none with the handle.
func (s *Service) Read(ctx context.Context, sh *shop.Shop, handle string, r Request) (*Shelf, error) {
	r, err := r.clean()
	handle = strings.TrimSpace(handle)
	if err != nil || !field.IsHandle(handle) {
		return nil, err
	}
	d, err := s.definitions.Get(ctx, definitionKey{sh.ID, handle}, func(ctx context.Context) (*Definition, error) { return s.ByHandle(ctx, sh, handle) })
	if d == nil || err != nil {
		return nil, err
	}
	return s.lay(ctx, sh, d, r, s.now(), []any{sh.UID, handle, r})
}

// Preview lays out a definition that need not be saved, with the pins of an instant, or of now if that is nil.
func (s *Service) Preview(ctx context.Context, sh *shop.Shop, d *Definition, r Request, pinsAt *time.Time) (*Shelf, error) {
	r, err := r.clean()
	if err != nil {
		return nil, err
	}
	if err := s.check(ctx, sh, d); err != nil {
		return nil, err
	}
	at := s.now()
	if pinsAt != nil {
		at = *pinsAt
	}
	return s.lay(ctx, sh, d, r, at, []any{sh.UID, d, r, fmt.Sprint(pinsAt)})
}

// lay lays out a clean definition for a clean request. The shelf's ID is a digest of the identity.
func (s *Service) lay(ctx context.Context, sh *shop.Shop, d *Definition, r Request, pinsAt time.Time, identity any) (*Shelf, error) {
	if d.Hours != nil && r.Date != nil {
		return nil, fault.New(fault.Invalid, "date", "the shelf goes by hours, which always end now, so it takes no date")
	}
	if err := catalog.ResolveSegment(ctx, s.db.Shop(sh.ID), &r.CategoryID, &r.BrandID); err != nil {
		return nil, err
	}
	versions, err := s.rankings.Versions(ctx, sh)
	if err != nil {
		return nil, err
	}
	w, err := s.newWalk(sh, d.Filter, r, versions.Catalog())
	if err != nil {
		return nil, err
	}
	l := layout{size: *cmp.Or(r.Size, &d.Size)}
	if d.MaxPerBrand != nil {
		l.maxPerBrand = *d.MaxPerBrand
	}
	if err := s.name(ctx, sh, &l, d, r, pinsAt); err != nil {
		return nil, err
	}
	if err := s.sources(ctx, sh, &l, d, r, w, versions); err != nil {
		return nil, err
	}
	items := l.items()
	text, err := json.Marshal(identity)
	return &Shelf{
		ID: fmt.Sprintf("%s:%.12x", d.Handle, sha256.Sum256(text)), Handle: d.Handle, Title: d.Title, Items: items,
		Until: d.nextChange(pinsAt), Catalog: versions.Catalog(), ForProducts: d.ForProducts(),
	}, cmp.Or(w.err, err)
}

// name gives the layout the products that are named by ID. A variant stands for its parent.
func (s *Service) name(ctx context.Context, sh *shop.Shop, l *layout, d *Definition, r Request, pinsAt time.Time) error {
	pins := slices.DeleteFunc(slices.Clone(d.Pins), func(p *Pin) bool { return !p.inForce(pinsAt) })
	var pinned []string
	for _, pin := range pins {
		pinned = append(pinned, pin.ProductID)
	}
	q := s.db.Shop(sh.ID)
	listings, err := catalog.Listings(ctx, q, slices.Concat(pinned, r.ExcludeIDs, d.Filter.ExcludeIDs))
	if err != nil {
		return err
	}
	setOf := func(ids []string) map[int32]bool {
		set := make(map[int32]bool, len(ids))
		for _, id := range ids {
			if listing, exists := listings[id]; exists {
				set[listing.Key] = true
			}
		}
		return set
	}
	excluded := slices.DeleteFunc(slices.Clone(r.ExcludeIDs), func(id string) bool { return r.Public && listings[id].Hidden })
	l.excluded = setOf(excluded)
	l.filtered = setOf(d.Filter.ExcludeIDs)
	if len(pins) == 0 {
		return nil
	}
	rows, err := q.ShelfCandidates(ctx, criteria{Keys: slices.Collect(maps.Keys(setOf(pinned))), CategoryID: r.CategoryID, BrandID: r.BrandID})
	l.pins = make(map[int]candidate, len(pins))
	for _, pin := range pins {
		for _, row := range rows {
			if listing, exists := listings[pin.ProductID]; exists && listing.Key == row.Key {
				l.pins[pin.Position] = candidate{row.Key, row.BrandID}
			}
		}
	}
	return err
}

// The windows that fill a shelf, in days.
var fillDays = []int{30, 365}

// sources gives the layout the shelf's own ranking, and then those that fill it.
func (s *Service) sources(ctx context.Context, sh *shop.Shop, l *layout, d *Definition, r Request, w *walk, versions ranking.Versions) error {
	set, err := s.formulas.Set(ctx, sh)
	if err != nil {
		return err
	}
	work := &laying{Service: s, shop: sh, definition: d, request: r, query: ranking.Query{Date: r.Date, MemberID: r.MemberID, Versions: &versions}}
	if d.Formula != nil {
		// Shoppers keep their shelf if its formula is deleted.
		if _, err := set.Named("formula", *d.Formula); err == nil {
			work.query.Formula = *d.Formula
		}
	}
	p, err := kinds[d.List].plan(ctx, work)
	if err != nil {
		return err
	}
	for _, key := range p.excluded {
		l.excluded[key] = true
	}
	l.sources = []source{{Ranked, p.own.days, w.candidates(ctx, p.own.open)}}
	if !d.Fill {
		return nil
	}
	for _, market := range slices.Compact([]string{r.Market, ""}) {
		for _, days := range fillDays {
			p.fills = append(p.fills, work.bestSellers(days, market))
		}
	}
	for _, f := range p.fills {
		l.sources = append(l.sources, source{Filled, f.days, w.candidates(ctx, f.open)})
	}
	return nil
}
