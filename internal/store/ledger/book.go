package ledger

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"
)

// Book is all that is known under one order ID. A row or an event that is part of no order has a
// loose book of its own, which it shares with its duplicates.
type Book struct {
	ID string
	// Reports are in order of arrival, which matters only between two states of one age.
	Reports []*Report
	// Erased has a digest for each member that was erased from the book.
	Erased []Digest
}

// loosePrefix begins the ID of a loose book. Order IDs are trimmed, so none begins with it.
const loosePrefix = " "

func looseID(digest Digest) string {
	return loosePrefix + base64.RawStdEncoding.EncodeToString(digest[:])
}

func isLoose(bookID string) bool { return strings.HasPrefix(bookID, loosePrefix) }

// addEvent keeps a live event, whose ID the caller has claimed, and returns its report.
func (b *Book) addEvent(e *Event) *Report {
	line := e.line()
	line.Identified = true
	line.Digest = e.Digest
	r := &Report{Origin: FromEvent, Lines: []Line{line}}
	b.dropErased(r)
	b.Reports = append(b.Reports, r)
	return r
}

// addState keeps a state in place of its sender's last one, and reports whether it did. It does not
// if that one is newer, or the very same.
func (b *Book) addState(r *Report) bool {
	b.dropErased(r)
	at := slices.IndexFunc(b.Reports, func(old *Report) bool { return old.State != nil && old.State.sameSender(r.State) })
	if at >= 0 {
		old := b.Reports[at]
		if old.State.UpdatedAt > r.State.UpdatedAt || sameState(old, r) {
			return false
		}
		b.Reports = slices.Delete(b.Reports, at, at+1)
	}
	b.Reports = append(b.Reports, r)
	return true
}

// sameSender reports whether a later state takes this one's place. One whose sender is not known may be anyone's.
func (s *State) sameSender(later *State) bool {
	return s.Sender == "" || s.Sender == later.Sender && s.Number == later.Number
}

func sameState(old, r *Report) bool {
	state := *r.State
	state.Sender = old.State.Sender
	state.Number = old.State.Number
	return state == *old.State && slices.Equal(old.Lines, r.Lines)
}

// NewState returns the report of a state. Its lines need only their product, figures and type, and
// for a refund its time.
func NewState(s State, lines []Line) *Report {
	if s.Status == Void {
		lines = nil
	}
	for i := range lines {
		l := &lines[i]
		l.Member = s.Member
		l.Guest = s.Guest
		l.Market = s.Market
		if l.Type == Order {
			l.At = s.PlacedAt
		} else {
			l.OrderedAt = s.PlacedAt
		}
	}
	sortStated(lines)
	return &Report{Origin: FromState, State: &s, Lines: lines}
}

// sortStated sorts a state's lines, so that one with its lines in another order is the very same.
func sortStated(lines []Line) {
	slices.SortFunc(lines, func(a, b Line) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(b.Type, a.Type), cmp.Compare(a.Product, b.Product),
			cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Amount, b.Amount), cmp.Compare(a.Shelf, b.Shelf))
	})
}

// addFile keeps a file's report, which has one filing. If the book has that file already, or another
// that says the same, their report gets the filing.
func (b *Book) addFile(r *Report) {
	b.dropErased(r)
	filing := r.Filings[0]
	at := slices.IndexFunc(b.Reports, func(old *Report) bool { return old.hasFile(filing.File) })
	if at < 0 {
		at = slices.IndexFunc(b.Reports, func(old *Report) bool {
			return old.Origin == FromFile && old.Source == r.Source && old.Whole == r.Whole && slices.Equal(old.Lines, r.Lines)
		})
	}
	if at < 0 {
		b.Reports = append(b.Reports, r)
	} else {
		b.Reports[at].Filings = append(b.Reports[at].Filings, filing)
	}
}

func (r *Report) hasFile(file uint64) bool {
	return slices.ContainsFunc(r.Filings, func(f Filing) bool { return f.File == file })
}

// undo deletes an import's filings, and the reports that no other import has brought.
func (b *Book) undo(importID int64) {
	b.Reports = slices.DeleteFunc(b.Reports, func(r *Report) bool {
		if r.Origin != FromFile {
			return false
		}
		r.Filings = slices.DeleteFunc(r.Filings, func(f Filing) bool { return f.Import == importID })
		r.Lines = slices.DeleteFunc(r.Lines, func(l Line) bool { return l.Inherited.Import == importID })
		return len(r.Filings) == 0 || len(r.Lines) == 0
	})
}

// dropFiled deletes files' rows with some event IDs, and their statuses. An event that a file and a live event give to
// different orders is of the live one's, whichever came first.
func (b *Book) dropFiled(eventIDs []Digest) {
	if len(eventIDs) == 0 {
		return
	}
	b.Reports = slices.DeleteFunc(b.Reports, func(r *Report) bool {
		if r.Origin != FromFile {
			return false
		}
		dropped := false
		r.Lines = slices.DeleteFunc(r.Lines, func(l Line) bool {
			if l.Part == Main {
				dropped = l.Identified && slices.Contains(eventIDs, l.Digest)
			}
			return dropped && l.Part < Failed
		})
		return len(r.Lines) == 0
	})
}

func (b *Book) erasedDigest(member string) Digest { return hash([]string{"erased", b.ID, member}) }

// erase takes a member's ID off every report, and off those that come later. Guests go too, since
// the e-mail address in an export may be that member's.
func (b *Book) erase(member string) {
	if digest := b.erasedDigest(member); !slices.Contains(b.Erased, digest) {
		b.Erased = append(b.Erased, digest)
	}
	for _, r := range b.Reports {
		b.dropErased(r)
	}
}

func (b *Book) dropErased(r *Report) {
	if len(b.Erased) == 0 {
		return
	}
	drop := func(member *string) {
		if *member != "" && slices.Contains(b.Erased, b.erasedDigest(*member)) {
			*member = ""
		}
	}
	for i := range r.Lines {
		drop(&r.Lines[i].Member)
		r.Lines[i].Guest = 0
	}
	if r.State != nil {
		drop(&r.State.Member)
		r.State.Guest = 0
	}
}

// members returns those that any report names, sorted.
func (b *Book) members() (members []string) {
	add := func(member string) {
		if member != "" && (len(members) == 0 || members[len(members)-1] != member) {
			members = append(members, member)
		}
	}
	for _, r := range b.Reports {
		for i := range r.Lines {
			add(r.Lines[i].Member)
		}
		if r.State != nil {
			add(r.State.Member)
		}
	}
	slices.Sort(members)
	return slices.Compact(members)
}
