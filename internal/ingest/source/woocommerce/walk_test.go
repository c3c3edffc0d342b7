package woocommerce

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"
)

func TestAWalkReadsOnceEveryItemThatStaysInAChangingList(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var listed []int64
		for id := range rapid.Int64Range(0, 600).Draw(t, "items") {
			listed = append(listed, 2*id+2)
		}
		size := rapid.IntRange(minPage, maxPage).Draw(t, "size")
		tellsTotal := rapid.Bool().Draw(t, "total")
		changes := maxLost / 2
		stayed := slices.Clone(listed)
		read := func(offset int) (*page, error) {
			if changes > 0 && rapid.Bool().Draw(t, "change") {
				changes--
				from := rapid.Int64Range(1, 1200).Draw(t, "from")
				count := rapid.Int64Range(0, 800).Draw(t, "count")
				leaves := func(id int64) bool { return id >= from && id < from+count }
				listed, stayed = slices.DeleteFunc(listed, leaves), slices.DeleteFunc(stayed, leaves)
				listed = slices.Compact(slices.Sorted(slices.Values(append(listed, rapid.Int64Range(1, 1300).Draw(t, "joins")))))
			}
			p := &page{reply: &reply{total: -1}}
			for _, id := range listed[min(offset, len(listed)):min(offset+size, len(listed))] {
				p.items = append(p.items, gjson.Parse(fmt.Sprintf(`{"id": %d}`, id)))
			}
			if tellsTotal {
				p.total = min(len(p.items), 1) * len(listed)
			}
			return p, nil
		}
		var got []int64
		for k := (walk{}); !k.Ended; {
			items, err := k.next(read)
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, idsOf(items)...)
		}
		if !slices.IsSorted(got) || len(slices.Compact(slices.Clone(got))) != len(got) {
			t.Fatalf("some came twice or out of order: %v", got)
		}
		for _, id := range stayed {
			if _, found := slices.BinarySearch(got, id); !found {
				t.Fatalf("%d was skipped", id)
			}
		}
	})
}

func TestAWalkFailsIfTheStoreIgnoresItsOffset(t *testing.T) {
	t.Parallel()
	read := func(int) (*page, error) {
		return &page{&reply{total: 4}, gjson.Parse(`[{"id": 1}, {"id": 2}, {"id": 3}]`).Array()}, nil
	}
	var k walk
	if _, err := k.next(read); err != nil || k.Ended {
		t.Fatalf("the first page gave %v, %+v", err, k)
	}
	if _, err := k.next(read); err == nil {
		t.Errorf("the same page again was taken for progress: %+v", k)
	}
}
