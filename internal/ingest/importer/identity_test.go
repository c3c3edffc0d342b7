package importer_test

import (
	"fmt"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

const (
	stools = `Handle,Title,Option1 Value,Variant SKU,Status
old-stool,Stool,Oak,S2,archived
stool,Stool,Oak,S2,active
bench,Bench,Default Title,BOTH,active
table,Table,Default Title,BOTH,active
`
	stoolLines = `order,date,sku,item name,qty,price
1,2025-03-01,S2,Stool - Oak,1,1
2,2025-03-01,S1,Stool - Oak,2,1
3,2025-03-01,S0,Stool - Pine,4,1
4,2025-03-01,BOTH,Bench,8,1
5,2025-03-01,BOTH,Table,16,1
`
	stoolsLinked = "BOTH 03-01 24 2400; stool 03-01 7 700"
	stoolsApart  = "BOTH 03-01 24 2400; S0 03-01 4 400; S1 03-01 2 200; S2 03-01 1 100"
)

func TestALineCountsForTheLiveProductOfItsSKUOrElseOfItsTitle(t *testing.T) {
	base := newFixture(t)
	for i, imports := range [][][]string{{{stools, stoolLines}}, {{stoolLines, stools}}, {{stools}, {stoolLines}}, {{stoolLines}, {stools}}} {
		for _, size := range []int{0, 20} {
			f := base.another(fmt.Sprint("shop", i, "-", size)).inSteps(size)
			var catalogID int64
			for _, files := range imports {
				summary := f.store(files...)
				if files[0] == stools {
					catalogID = summary.ID
				}
			}
			Equal(t, f.sales(), stoolsLinked)
			if len(imports) == 2 {
				f.undo(catalogID)
				Equal(t, f.sales(), stoolsApart)
			}
		}
	}
}

func TestALinkByTitleGivesWayToWhatIsKnownLater(t *testing.T) {
	f := newFixture(t)
	f.store(stools)
	first := f.store(stoolLines)
	f.store(stoolLines)
	f.undo(first.ID)
	Equal(t, f.sales(), stoolsLinked)

	f.store("id,name\nS0,Footstool\n")
	f.store("order,date,sku,item name,qty,price\n6,2025-03-01,S1,Bench,32,1\n")
	Equal(t, f.sales(), "BOTH 03-01 24 2400; S0 03-01 4 400; S1 03-01 34 3400; stool 03-01 1 100")
}

func TestIDsGoToTheSameProductsInWhateverOrderTheFilesCome(t *testing.T) {
	const (
		products = "Handle,Title,Option1 Value,Variant SKU,Status\n"
		lines    = "order,date,sku,item name,qty,price\n"
		lamp     = products + "lamp,Lamp,Default Title,L1,active\n"
		copied   = products + "lamp-2,Lamp,Default Title,L1,draft\n"
		rug      = products + "rug,Rug,Default Title,R1,active\n"
		asLamp   = lines + "1,2025-03-01,L1,Lamp,1,1\n2,2025-03-01,L0,Lamp,2,1\n3,2025-03-01,X,Lamp,4,1\n"
		asRug    = lines + "4,2025-03-01,X,Rug,8,1\n"
		asBoth   = asLamp + "4,2025-03-01,X,Rug,8,1\n"
	)
	base := newFixture(t)
	for i, files := range [][]string{
		{lamp, copied, rug, asBoth}, {copied, asBoth, lamp, rug}, {asBoth, lamp, rug, copied}, {asLamp, asRug, rug, lamp}, {lamp, asLamp, asRug, rug, lamp},
	} {
		together := base.another(fmt.Sprint("together", i))
		together.store(files...)
		apart := base.another(fmt.Sprint("apart", i))
		for _, file := range files {
			apart.store(file)
		}
		Equal(t, together.sales(), "X 03-01 12 1200; lamp 03-01 3 300")
		Equal(t, apart.sales(), together.sales())
	}

	base.store(asLamp)
	base.undo(base.store(asRug).ID)
	base.store(lamp, rug)
	Equal(t, base.sales(), "lamp 03-01 7 700")
}
