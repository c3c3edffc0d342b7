package shop_test

import (
	"testing"
	"time"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestEpoch(t *testing.T) {
	Equal(t, shop.Epoch, calendar.New(1990, time.January, 1))
}

func TestCreateRefusesBadSpecs(t *testing.T) {
	env := NewPart(t, app.API)
	env.Shop("taken")
	for field, specs := range map[string][]shop.Spec{
		"slug":     {{Slug: "Not A Slug", TimeZone: "UTC", Currency: "USD"}, {Slug: "taken", TimeZone: "UTC", Currency: "USD"}},
		"timeZone": {{Slug: "a", TimeZone: "Mars/Olympus", Currency: "USD"}, {Slug: "a", TimeZone: "Local", Currency: "USD"}},
		"currency": {{Slug: "a", TimeZone: "UTC", Currency: "DOLLARS"}},
	} {
		for _, spec := range specs {
			_, err := env.Shops.Create(t.Context(), "test", spec)
			if f := fault.As(err); f == nil || f.Field != field {
				t.Errorf("%+v: got %v, want a fault of %s", spec, err, field)
			}
		}
	}
}

func TestKeys(t *testing.T) {
	env := NewPart(t, app.API)
	other := env.Another(app.API)
	s := env.Shop("my_shop")
	const query = `{ role shop { slug } }`

	resp := s.Backend.On(other).Query(query, nil)
	Equal(t, resp.Text("role")+" "+resp.Text("shop.slug"), "BACKEND my_shop")
	Equal(t, s.Select(`SELECT count(*) FROM api_keys k WHERE strpos(k::text, $1) > 0`, s.Backend.Key[len(s.Backend.Key)-26:]), "0")
	Equal(t, s.Storefront.Do(EventsRecord, Vars{"events": []Vars{}}).Code(), "FORBIDDEN")

	forged := *s.Backend
	forged.Key = s.Backend.Key + "X"
	resp = forged.Do(query, nil)
	Equal(t, resp.Code(), "UNAUTHENTICATED")
	Equal(t, resp.Status, 401)

	Must(t, env.Shops.RevokeKey(t.Context(), s.Shop, "test", s.Backend.Key))
	Equal(t, s.Backend.Do(query, nil).Code(), "UNAUTHENTICATED")
	time.Sleep(time.Second)
	Equal(t, s.Backend.On(other).Do(query, nil).Code(), "UNAUTHENTICATED")
	s.Admin.On(other).Query(query, nil)
}

func TestDeleteRemovesOneShopsRows(t *testing.T) {
	env := NewPart(t, app.API)
	gone, kept := env.Shop("gone"), env.Shop("kept")
	for _, s := range []*Shop{gone, kept} {
		s.Record(Order("A", "2026-04-16", 1, "5"))
	}
	Must(t, env.DeleteShop(t.Context(), gone.Shop))

	tables, err := env.DB.Global().ShopOwnedTables(t.Context())
	Must(t, err)
	for _, table := range tables {
		Equal(t, table+" "+gone.Select("SELECT count(*) FROM "+table), table+" 0")
	}
	Equal(t, kept.Select("SELECT count(*) FROM ledger"), "1")
	Equal(t, gone.Admin.Do(`{ role }`, nil).Code(), "UNAUTHENTICATED")
}
