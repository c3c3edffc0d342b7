package column

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// assign gives out the roles: first as the user said, then as a profile has them, else by the usual names.
// It gathers the questions that it meets, and returns an error only where it cannot go on.
func (l *Layout) assign() (err error) {
	p := l.profile()
	l.Profile, l.Kind = p, p.kind
	for role := range Roles {
		if target := l.opts.Overrides[role]; target != "" {
			l.Index[role] = l.Locate(target)
			if l.Has(role) {
				continue
			}
			if l.opts.Elsewhere == nil || !l.opts.Elsewhere(target) {
				return l.lacking(fmt.Sprintf("--column %s=%s names no column", role, target), role)
			}
			delete(l.opts.Overrides, role)
		}
	}
	chosen := l.Index
	for role, names := range p.columns {
		if i := l.Named(names); !l.Chosen(role) && (p.Closed || !slices.Contains(chosen[:], i)) {
			l.Index[role] = i
		}
	}
	if l.Kind == "" {
		l.Kind, err = l.kind()
		if errors.Is(err, errNoProduct) {
			l.askAsOrders()
			return nil
		} else if err != nil {
			return err
		}
	}
	l.WantsOrders = l.Kind == Orders && !p.Closed && l.offers(Order)
	l.NeedsOrders = l.WantsOrders && (!l.offers(Time) || !l.offers(Status, Member))
	if l.Kind == OrderTable && l.opts.Lines != nil && !l.Chosen(Order) {
		l.Index[Order] = l.orderKey(l.opts.Lines)
	}
	for role := range Roles {
		if p.Closed {
			break
		}
		if err := l.assignUsual(role); err != nil {
			return err
		}
	}
	for role, names := range p.ifBlank {
		if l.Has(role) {
			l.IfBlank[role] = l.Named(names)
		} else if !l.Chosen(role) {
			l.Index[role] = l.Named(names)
		}
	}
	if p.UsualStatus != "" {
		l.join(l, Status, CancelledAt, Currency)
	} else if l.Takes(l.opts.Orders) {
		l.join(l.opts.Orders, OrderRoles...)
	}
	l.checkComplete()
	return nil
}

func (l *Layout) assignUsual(role Role) error {
	switch applies := l.Applies(role); {
	case !applies && l.Has(role) && l.Kind != OrderTable:
		return fmt.Errorf("--column %s does not apply to a file of kind %s: leave it out, or give --kind", role, l.Kind)
	case !applies || l.Has(role) || l.Chosen(role) || l.Profile.columns[role] == none || role == Type && l.Kind == Orders:
		return nil
	}
	found := l.candidates(role)
	if role == Amount {
		found = l.lineAmounts()
	}
	if (role == Market || role == Guest || role == Shelf) && found != nil {
		l.Index[role] = found[0]
		l.IfBlank[role] = append(l.candidates(role), None)[0]
		return nil
	} else if len(found) > 1 {
		// The first stands in, so that the later roles can be asked about too.
		l.questions = append(l.questions, l.question(role, found))
	}
	l.Index[role] = append(found, None)[0]
	return nil
}

// candidates returns the free columns whose names fit a role best.
func (l *Layout) candidates(role Role) []int {
	var best []int
	bestRank := 0
	for i := range l.headings {
		rank, ok := l.rank(role, i)
		switch {
		case !ok || l.taken(i) || slices.Contains(l.OrderTotals, i) || !l.fits(role, i):
		case best == nil || rank < bestRank:
			best, bestRank = []int{i}, rank
		case rank == bestRank:
			best = append(best, i)
		}
	}
	return best
}

func (l *Layout) rank(role Role, index int) (int, bool) {
	word := l.heading(index).word
	// Among order lines a bare ID may be an order's or a row's, and is left alone.
	switch {
	case word == "id" && role == Product:
		return 0, l.Kind == Catalog
	case word == "id" && role == Event:
		return 1, l.Kind == Events
	}
	for _, m := range usualNames[word] {
		if m.role == role {
			return m.rank, true
		}
	}
	return len(roles[role].ranks), resembles(role, word)
}

func isNumber(text string) bool {
	_, err := value.ParseNumber(text)
	return err == nil
}

// fits looks at the values, for the few names that mean different things in different files.
func (l *Layout) fits(role Role, index int) bool {
	word := l.headings[index].word
	some := func(test func(string) bool) bool { return slices.ContainsFunc(l.values(index), test) }
	switch {
	case role == Clock:
		return some(func(s string) bool { _, ok := value.ParseClock(s); return ok })
	case role == Type:
		rank, _ := l.rank(role, index)
		return rank == 0 || l.opts.Kind == Events || l.offers(Time) && some(l.opts.IsEventType)
	case role == Status:
		return l.fitsStatus(index)
	case role == KeptQuantity:
		// A current quantity that is more than was ordered is a stock level.
		return l.isWithinQuantity(index)
	case role == RefundedQuantity || role == CancelledQuantity:
		return l.hasGrossQuantity() && (usualNames[word] != nil || l.isWithinQuantity(index))
	case role == Guest && usualNames[word] == nil:
		return l.mostly(index, func(s string) bool { return strings.Contains(s, "@") })
	case role == OrderedAt:
		return l.Kind == Events && slices.ContainsFunc(l.headings, func(h heading) bool {
			return h.word != word && slices.ContainsFunc(usualNames[h.word], func(m meaning) bool { return m.role == Time })
		})
	case role == Event && word == "id":
		// Row numbers start again in each export, and would make new events look like old ones.
		return some(func(s string) bool { _, err := value.ParseStored(s, false); return err != nil })
	case role == Member && (word == "member" || word == "customer" || word == "user"):
		return !some(func(s string) bool { return strings.ContainsAny(s, "@ ") })
	case role == Guest && (word == "member" || word == "customer" || word == "user" || word == "buyer"):
		return l.mostly(index, func(s string) bool { return strings.Contains(s, "@") })
	case role == Name && (word == "name" || word == "이름") && l.Kind != Catalog:
		// Beside an address, it is the buyer's.
		return l.Named("email phone address 이메일 전화번호 주소") == None
	}
	return true
}
