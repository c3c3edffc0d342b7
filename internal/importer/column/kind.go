package column

import (
	"fmt"
	"slices"
)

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
	case sold, timed && counted && !stocked && !l.mayBeStockList(), l.Has(Time), l.Has(Quantity):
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

// mayBeStockList reports whether the quantity could be a stock level: the time is only that of
// the row's creation, and no product comes twice.
func (l *Layout) mayBeStockList() bool {
	times, products := l.candidates(Time), slices.Concat(l.candidates(Product), l.candidates(Name))
	if l.Has(Product) {
		products = []int{l.Index[Product]}
	}
	if times == nil || len(products) == 0 || times[0] != l.Named("createdat", "created", "createddate", "datecreated") {
		return false
	}
	ids := l.values(products[0])
	return len(ids) > 1 && len(slices.Compact(slices.Sorted(slices.Values(ids)))) == len(ids)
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
