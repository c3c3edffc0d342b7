package column

import "regexp"

// OrderRoles are the roles that a table of orders gives to its lines.
var OrderRoles = []Role{Time, Clock, Zone, Member, Guest, Status, CancelledAt, Currency, Market}

// otherID matches the heading of the ID of something that belongs to an order.
var otherID = regexp.MustCompile(`^(payment|transaction|charge|payout|return|rma|refund|creditmemo|shipment|fulfill?ment|review|ticket)(id|no|number)$`)

// Takes reports whether the sheet is of lines to be joined to a table that has a time and an order ID.
// Either layout may be nil.
func (l *Layout) Takes(table *Layout) bool {
	if l == nil || table == nil || !l.WantsOrders {
		return false
	}
	first, key := table.heading(0).word, table.heading(table.Index[Order]).word
	if !l.offers(Time) {
		return first == key || !otherID.MatchString(first)
	}
	// Lines that can be read alone are joined only to what is surely their orders, and not their payments or customers.
	hasOwnID := first == "id" && key == "orderid" || otherID.MatchString(first) && first != key
	isAnyones := key == "id" && !table.Has(Member) && !table.hasTotal()
	return !hasOwnID && !isAnyones && (l.NeedsOrders || table.Has(Status) || table.Has(CancelledAt))
}

func (l *Layout) hasTotal() bool {
	return l.Named("total grandtotal totalprice ordertotal subtotal") != None
}

// orderKey returns the column of a table of orders that lines refer to. An "order_id" there may be a bare "id" here.
func (l *Layout) orderKey(lines *Layout) int {
	word := lines.heading(lines.Index[Order]).word
	if word == "orderid" || !l.offers(Order) {
		word += " id entityid"
	}
	return l.Named(word)
}

// join takes some roles from the order's row, where the line has no value for them.
func (l *Layout) join(orders *Layout, roles ...Role) {
	l.Orders = orders
	for _, role := range roles {
		switch {
		case !orders.Has(role):
		case l.Has(role):
			l.IfBlank[role] = Joined + int(role)
		case !l.Chosen(role) && (role != Clock || l.Index[Time] >= Joined):
			l.Index[role] = Joined + int(role)
		}
	}
}
