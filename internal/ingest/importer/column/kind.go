package column

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
)

// offers reports whether one of the roles has a column, or could have.
func (l *Layout) offers(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(role Role) bool {
		return l.Has(role) || !l.Chosen(role) && l.candidates(role) != nil
	})
}

// first returns the column that has a role, or the first that could have; or None.
func (l *Layout) first(role Role) int {
	if l.Has(role) {
		return l.Index[role]
	}
	return append(l.candidates(role), None)[0]
}

var (
	asOrders  = ask.Choice{Label: "Order lines", Flag: "kind", Value: string(Orders)}
	asCatalog = ask.Choice{Label: "A list of products", Flag: "kind", Value: string(Catalog)}
	asEvents  = ask.Choice{Label: "Events, such as views and purchases", Flag: "kind", Value: string(Events)}
)

var errNoProduct = errors.New("no column is the product")

// askAsOrders asks for the product of a sheet whose kind is not known. If it looks like order lines, it asks for all else
// that those would lack.
func (l *Layout) askAsOrders() {
	hasDates := len(l.sample) > 0 && slices.ContainsFunc(l.sample[0], dated.MatchString)
	looksSold := l.opts.Kind == "" && !l.offers(Type, Parent, URL, Image, Stock, Hidden) && (hasDates || l.offers(Time))
	if !looksSold && l.opts.Kind != Orders {
		l.questions = append(l.questions, l.missing(Product))
		return
	}
	l.Kind = Orders
	for role := range Roles {
		// A flag for a role that order lines lack is refused once the kind is known.
		_ = l.assignUsual(role)
	}
	l.checkComplete()
	l.Kind = ""
}

func (l *Layout) kind() (Kind, error) {
	sold, stocked := l.offers(Order, Member, Amount), l.offers(Parent, URL, Thumbnail, Image, Stock, Hidden)
	timed, counted := l.offers(Time, Clock), l.offers(Quantity)
	// A bare "Name" may be anything's.
	named := l.offers(Product) || l.offers(Name) && l.heading(l.first(Name)).word != "name"
	keyed := l.offers(Order) || l.Named("id entityid") != None && !stocked && (sold || l.offers(Status) && !l.offers(Name))
	// Beside lines that have no time, a quantity is that of the whole order.
	undated := l.opts.Lines != nil && !l.opts.Lines.Has(Time)
	switch {
	case timed && keyed && !named && (!counted || undated) && !l.offers(Price) && l.opts.Kind != Catalog:
		return OrderTable, nil
	case l.Named("id") == None && !l.offers(Product, Name):
		return "", errNoProduct
	case l.opts.Kind != "":
		return l.opts.Kind, nil
	case l.offers(Type):
		return Events, l.checkType()
	case sold, timed && counted && !stocked && !l.mayBeStockList(), l.Has(Time), l.Has(Quantity):
		return Orders, nil
	case timed && counted:
		return "", ask.New("the columns fit both order lines and a catalog", asOrders, asCatalog)
	case timed && !stocked:
		return "", l.lacking("it has a time but no quantity and no type of event", Quantity, asOrders, asCatalog, asEvents)
	case counted:
		return "", l.lacking("it has a quantity but no time", Time, l.Choice(Stock, l.first(Quantity)))
	}
	return Catalog, nil
}

// mayBeStockList reports whether the quantity could be a stock level: the time is only that of
// the row's creation, and no product comes twice.
func (l *Layout) mayBeStockList() bool {
	product := l.first(Product)
	if product == None {
		product = l.first(Name)
	}
	if product == None || l.first(Time) == None || l.first(Time) != l.Named("createdat created createddate datecreated") {
		return false
	}
	ids := l.values(product)
	return len(ids) > 1 && len(slices.Compact(slices.Sorted(slices.Values(ids)))) == len(ids)
}

// checkType asks about a column such as "Type" of which most values are no event: "Basket" may be a kind of product.
func (l *Layout) checkType() error {
	index := l.first(Type)
	if rank, _ := l.rank(Type, index); l.Has(Type) || rank < 2 || l.mostly(index, l.opts.IsEventType) {
		return nil
	}
	return ask.New(fmt.Sprintf("only some values of column %q are types of event, so the rows may be events or order lines", l.Label(index)),
		l.Choice(Type, index), Without(Type, "The rows are order lines"))
}

// checkComplete asks for each column that the kind needs and the sheet lacks.
func (l *Layout) checkComplete() {
	var lacks []error
	if l.Kind == OrderTable {
		lacks = append(lacks, l.checkOrderTable())
	} else {
		lacks = append(lacks, l.checkProduct())
	}
	if l.Kind == Orders || l.Kind == Events {
		lacks = append(lacks, l.checkActivity()...)
	}
	if l.Kind == Orders {
		lacks = append(lacks, l.checkContinued())
	}
	if l.Kind == Orders || l.Kind == OrderTable {
		lacks = append(lacks, l.checkUnread()...)
	}
	l.questions = append(lacks, l.questions...)
}

func (l *Layout) checkOrderTable() error {
	switch {
	case !l.opts.Lines.Takes(l):
		return l.lacking("no column is recognised as the product, and no file of these orders' lines came with it", Product)
	case !l.Has(Order):
		return l.missing(Order)
	}
	return nil
}

func (l *Layout) checkProduct() error {
	// A file with no IDs knows its products by name, but a bare "Name" may be anything's.
	if !l.Has(Product) && (!l.Has(Name) || !l.Settled(Name) && l.heading(l.Index[Name]).word == "name") {
		return l.missing(Product)
	}
	hasDetails := slices.ContainsFunc(l.Index[Name+1:], func(i int) bool { return i != None }) || l.Has(Name) && l.Has(Product)
	switch {
	case l.Kind != Catalog || hasDetails:
		return nil
	case l.opts.Kind == "":
		return l.lacking("no other column is recognised, so the rows may be order lines, events or a list of products", Name, asOrders, asEvents, asCatalog)
	}
	return l.missing(Name)
}

func (l *Layout) checkActivity() (lacks []error) {
	needs := func(role Role) bool { return !l.Has(role) && !l.Chosen(role) }
	if !l.Has(Time) && l.WantsOrders {
		lacks = append(lacks, l.lacking("no column is recognised as the time, and no table of these lines' orders came with it", Time))
	} else if !l.Has(Time) {
		lacks = append(lacks, l.missing(Time))
	}
	if l.Kind == Events {
		if !l.Has(Type) {
			lacks = append(lacks, l.missing(Type))
		}
		return lacks
	}
	if needs(Quantity) {
		lacks = append(lacks, l.missing(Quantity, Without(Quantity, "Each row is one unit")))
	}
	if needs(Price) && needs(Amount) {
		q := l.missing(Price, Without(Price, "Count units alone"))
		q.Hint = "--column amount=COLUMN for a line total, or " + q.Hint
		q.Choices = append(q.Choices, l.choices(Amount, l.mayHave(Amount))...)
		lacks = append(lacks, q)
	}
	return lacks
}
