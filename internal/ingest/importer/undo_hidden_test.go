package importer_test

import (
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// public returns those of the products that a key other than an admin's can read.
func (f *fixture) public(ids ...string) string {
	return f.Backend.Query(`query($ids: [ID!]!) { productsById(ids: $ids) { id } }`, Vars{"ids": ids}).Text("productsById.*.id")
}

func TestAnUndoShowsNothingThatNobodyCouldSeeBefore(t *testing.T) {
	f := newFixture(t)
	const woo = "ID,Type,SKU,Name,Published,Parent\n"
	const published, draft = "7,variable,TEE,Tee,1,\n", "7,variable,TEE,Tee,-1,\n"
	const variation = "8,variation,TEE-S,Tee - S,1,TEE\n"
	ids := []string{"7", "TEE", "8", "TEE-S"}

	for name, store := range map[string]func(*fixture) int64{
		"created-hidden": func(s *fixture) int64 { return s.store(woo + draft + variation).ID },
		"hidden-since": func(s *fixture) int64 {
			id := s.store(woo + published + variation).ID
			s.Upsert(Vars{"id": "7", "hidden": true})
			return id
		},
		"hidden-before": func(s *fixture) int64 {
			s.store(woo + draft)
			return s.store(woo + variation).ID
		},
	} {
		// In steps, a variant is undone in another transaction than its parent.
		for _, s := range []*fixture{f.another(name), f.another(name + "-in-steps").inSteps(1)} {
			id := store(s)
			s.Record(Order("TEE-S", "2025-03-01", 1, "9"))
			s.undo(id)
			Equal(t, name+s.public(ids...), name+"[<nil> <nil> <nil> <nil>]")
			Equal(t, s.sales(), "7 03-01 1 900")

			s.Upsert(Vars{"id": "7", "hidden": false})
			s.store(woo + published + variation)
			Equal(t, s.public(ids...), "[7 TEE 8 TEE-S]")
		}
	}
}

func TestAnUndoShowsAgainWhatWasVisibleBefore(t *testing.T) {
	f := newFixture(t)
	f.Record(Order("sold", "2025-03-01", 1, "9"), Order("sku", "2025-03-01", 1, "9"))
	f.Upsert(Vars{"id": "named", "name": "Mug"})
	hiding := f.store("id,name,visible,parent\nsold,Cup,no,\nnamed,Mug,no,\nnew,Pot,no,\nsku,Red pot,yes,new\nblue,Blue mug,yes,named\n")
	ids := []string{"sold", "named", "new", "sku", "blue"}
	Equal(t, f.public(ids...), "[<nil> <nil> <nil> <nil> <nil>]")
	f.undo(hiding.ID)
	Equal(t, f.public(ids...), "[sold named <nil> sku blue]")
	Equal(t, f.Select("SELECT (name, name_source) FROM products WHERE id = 'sold'"), "(sold,id)")
	Equal(t, f.Select("SELECT count(*) FROM products WHERE parent_key IS NOT NULL"), "0")
}
