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
	}
	for _, m := range usualNames[word] {
		if m.role == role {
			return m.rank, true
		}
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
	case role == Status && word == "state":
		return l.mostly(index, l.opts.IsStatus)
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

// offers reports whether one of the roles has a column, or could have.
func (l *Layout) offers(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(role Role) bool {
		return l.Has(role) || !l.Chosen(role) && l.candidates(role) != nil
	})
}

func (l *Layout) kind() (Kind, error) {
	sold, stocked := l.offers(Order, Member, Amount), l.offers(Parent, URL, Image, Stock, Hidden)
	timed, counted := l.offers(Time, Clock), l.offers(Quantity)
	switch {
	case l.opts.Kind != "":
		return l.opts.Kind, nil
	case l.offers(Type):
		return Events, l.checkType()
	case sold, timed && counted && !stocked, l.Has(Time), l.Has(Quantity):
		return Orders, nil
	case timed && counted:
		return "", fmt.Errorf("the columns fit both order lines and a catalog: give --kind %s or --kind %s", Orders, Catalog)
	case timed && !stocked:
		return "", &MissingError{fmt.Sprintf("it has a time but no quantity and no type of event: "+
			"give --column quantity=COLUMN or --column type=COLUMN, or --kind %s for a list of products; %s", Catalog, l.listColumns())}
	case counted:
		return "", &MissingError{fmt.Sprintf("it has a quantity but no time: give --column time=COLUMN for order lines, or %s for a catalog; %s",
			l.Flag(Stock, l.candidates(Quantity)[0]), l.listColumns())}
	}
	return Catalog, nil
}

// checkType asks about a column such as "Type" of which most values are no event: "Basket" may be a kind of product.
func (l *Layout) checkType() error {
	if l.Has(Type) {
		return nil
	}
	index := l.candidates(Type)[0]
	if rank, _ := l.rank(Type, index); rank < 2 || l.mostly(index, l.opts.IsEventType) {
		return nil
	}
	return fmt.Errorf("only some values of column %q are types of event: give %s if the rows are events, or --column type= if they are order lines",
		l.Label(index), l.Flag(Type, index))
}

func (l *Layout) checkComplete() error {
	// A file with no IDs knows its products by name, but a bare "Name" may be anything's.
	if !l.Has(Product) && (!l.Has(Name) || l.Platform == "" && !l.Chosen(Name) && l.headings[l.Index[Name]].word == "name") {
		return l.missing(Product)
	}
	if l.Kind == Catalog {
		for role := Name; role < Roles; role++ {
			if l.Has(role) && (role != Name || l.Has(Product)) {
				return nil
			}
		}
		return l.missing(Name)
	}
	switch {
	case !l.Has(Time):
		return l.missing(Time)
	case l.Kind == Events && !l.Has(Type):
		return l.missing(Type)
	case l.Kind == Events:
		return nil
	case !l.Has(Quantity) && !l.Chosen(Quantity):
		return l.missing(Quantity, "--column quantity= if each row is one unit")
	case !l.Has(Price) && !l.Has(Amount) && !l.Chosen(Price) && !l.Chosen(Amount):
		return l.missing(Price, "--column amount=COLUMN for a line total", "--column price= to count units alone")
	}
	return nil
}

func (l *Layout) missing(role Role, otherwise ...string) error {
	flags := append([]string{fmt.Sprintf("--column %s=COLUMN", role)}, otherwise...)
	return &MissingError{fmt.Sprintf("no column is recognised as the %s: give %s; %s", role, strings.Join(flags, ", or "), l.listColumns())}
}

func (l *Layout) question(role Role, found []int) error {
	var names, flags []string
	for _, i := range found[:min(len(found), 5)] {
		names = append(names, fmt.Sprintf("%q", l.Label(i)))
		flags = append(flags, l.Flag(role, i))
	}
	return fmt.Errorf("the %s could be column %s: choose with %s", role, strings.Join(names, " or "), strings.Join(flags, " or "))
}

func (l *Layout) listColumns() string {
	if l.Header == nil {
		return fmt.Sprintf("it has %d columns and no header", len(l.headings))
	}
	var names []string
	for _, h := range l.headings[:min(len(l.headings), 30)] {
		names = append(names, fmt.Sprintf("%.40q", h.text))
	}
	return "COLUMN is a position from 1, or one of " + strings.Join(names, ", ")
}
