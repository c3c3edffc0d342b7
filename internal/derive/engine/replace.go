package engine

import (
	"context"
	"slices"
)

// Replace removes the products that stale admits from a sorted head, and adds their fresh entries. The caller must sort
// the head again. If the head is truncated and ends at a score of 5, a fresh entry with 4 is left out: products that
// were cut off may rank between the two.
func (s *Sorter) Replace(ctx context.Context, h *Head, stale Filter, fresh *Head) error {
	entries := fresh.Entries
	if h.Truncated && len(h.Entries) > 0 {
		last := h.Entries[len(h.Entries)-1]
		var unknown []int32
		for _, e := range entries {
			if e.Score == last.Score && (s.ids[e.Key] == "" || s.ids[last.Key] == "") {
				unknown = append(unknown, e.Key, last.Key)
			}
		}
		if err := s.lookUp(ctx, unknown); err != nil {
			return err
		}
		entries = slices.DeleteFunc(entries, func(e Entry) bool { return Compare(e.Score, last.Score, s.ids[e.Key], s.ids[last.Key]) > 0 })
	}
	h.Entries = append(slices.DeleteFunc(h.Entries, func(e Entry) bool { return stale.admits(e.Key) }), entries...)
	for i := range h.Entries {
		h.Entries[i].Hidden = stale.hides(h.Entries[i].Key)
	}
	h.Truncated = h.Truncated || fresh.Truncated
	return nil
}

// Visible counts the entries that are not hidden.
func (h *Head) Visible() (n int) {
	for i := range h.Entries {
		if !h.Entries[i].Hidden {
			n++
		}
	}
	return n
}
