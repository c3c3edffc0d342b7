package column

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/value"
)

// assign gives out the roles: first as the user said, then as a known export has them, else by the usual names.
func (l *Layout) assign() error {
	for role := range Roles {
		l.Index[role] = None
	}
	for role := range Roles {
		if target := l.opts.Overrides[role]; target != "" {
			if l.Index[role] = l.locate(target); !l.Has(role) {
				return &MissingError{fmt.Sprintf("--column %s=%s names no column; %s", role, target, l.listColumns())}
			}
		}
	}
	if e := l.export(); e != nil && (l.opts.Kind == "" || l.opts.Kind == e.kind) {
		l.Kind, l.Platform = e.kind, e.platform
		for role, names := range e.columns {
			if !l.Chosen(role) {
				l.Index[role] = l.Named(names...)
			}
		}
		return l.checkComplete()
	}

	// A sheet with no product at all is no question of kind.
	if l.Named("id") == None && !l.offers(Product, Name) {
		return l.missing(Product)
	}
	var err error
	if l.Kind, err = l.kind(); err != nil {
		return err
	}
	in := activity
	if l.Kind == Catalog {
		in = catalog
	}
	for role := range Roles {
		switch {
		case roles[role].scope&in == 0 && l.Has(role):
			return fmt.Errorf("--column %s does not apply to a file of kind %s: leave it out, or give --kind", role, l.Kind)
		case roles[role].scope&in == 0 || l.Chosen(role) || role == Type && l.Kind == Orders:
			continue
		}
		found := l.candidates(role)
		if len(found) > 1 {
			return l.question(role, found)
		}
		if len(found) == 1 {
			l.Index[role] = found[0]
		}
	}
	return l.checkComplete()
}

// locate finds the column that the user named or numbered.
func (l *Layout) locate(target string) int {
	if i := slices.IndexFunc(l.headings, func(h heading) bool { return h.text == target }); i >= 0 {
		return i
	}
	if n := position(target); n > 0 && n <= len(l.headings) {
		return n - 1
	}
	return slices.IndexFunc(l.headings, func(h heading) bool { return h.is(target) })
}

// candidates returns the free columns whose names fit a role best.
func (l *Layout) candidates(role Role) []int {
	var best []int
	bestRank := 0
	for i := range l.headings {
		rank, ok := l.rank(role, i)
		switch {
		case !ok || l.taken(i) || !l.fits(role, i):
		case best == nil || rank < bestRank:
			best, bestRank = []int{i}, rank
		case rank == bestRank:
			best = append(best, i)
		}
	}
	return best
}

func (l *Layout) rank(role Role, index int) (int, bool) {
	word := l.headings[index].word
	// Among order lines a bare ID may be an order's or a row's, and is left alone.
	switch {
	case word == "id" && role == Product:
		return 0, l.Kind == Catalog
	case word == "id" && role == Event:
		return 1, l.Kind == Events
	case word == "itemprice" && l.Named("amazonorderid", "quantitypurchased") != None:
		// In Amazon's reports it is the price of all the line's units.
		return 0, role == Amount
	case word == "itemcost" && l.Named("itemname") != None && l.Named("ordernumber", "orderid") != None:
		// In WooCommerce's orders it is what the buyer paid for a unit. Any other price is likelier.
		return len(roles[Price].ranks), role == Price
	}
	for _, m := range usualNames[word] {
		if m.role == role {
			return m.rank, true
		}
	}
	if role == Status && (strings.Contains(word, "status") || strings.Contains(word, "상태")) {
		return len(roles[Status].ranks), true
	}
	return 0, false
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
		// A state, or a status with no usual name, is the order's only if its values are.
		rank, _ := l.rank(role, index)
		return word != "state" && rank < len(roles[Status].ranks) || l.mostly(index, l.opts.IsStatus)
	case role == OrderedAt:
		return l.Kind == Events && slices.ContainsFunc(l.headings, func(h heading) bool {
			return h.word != word && slices.ContainsFunc(usualNames[h.word], func(m meaning) bool { return m.role == Time })
		})
	case role == Event && word == "id":
		// Row numbers start again in each export, and would make new events look like old ones.
		return some(func(s string) bool { _, err := value.ParseStored(s, false); return err != nil })
	case role == Member && (word == "member" || word == "customer" || word == "user"):
		return !some(func(s string) bool { return strings.ContainsAny(s, "@ ") })
	case role == Name && (word == "name" || word == "이름") && l.Kind != Catalog:
		// Beside an address, it is the buyer's.
		return l.Named("email", "phone", "address", "이메일", "전화번호", "주소") == None
	}
	return true
}
