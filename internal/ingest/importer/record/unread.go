package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// checkColumns refuses columns that cannot be what their roles say.
func (s *sheet) checkColumns() error {
	l, code := s.layout, s.file.reader.shop.Currency.Code
	for _, role := range []column.Role{column.Price, column.Amount} {
		if unit := l.Unit(role); value.IsCurrency(unit) && !value.MeansCurrency(unit, code) {
			return fmt.Errorf("column %q %s", l.Label(l.Index[role]), otherCurrency(code))
		}
	}
	if label := l.Label(l.Index[column.Discount]); strings.ContainsAny(label, "%％") {
		return fmt.Errorf("column %q is a rate, and a discount must be a sum: give the file a column of line totals", label)
	}
	return checkTemplateColumns(s.file.URLTemplate, l)
}

// noticeUnread tells of the columns that have no role, but may say that less was sold.
func (s *sheet) noticeUnread() {
	l, f, unused := s.layout, s.file, s.layout.Unused()
	for word := range strings.FieldsSeq(`refundedamount refundamount amountrefunded 환불금액
		cancelled canceled iscancelled iscanceled refunded isrefunded returned isreturned refundstatus returnstatus 취소여부 환불여부
		refundedat refunddate returnedat returndate orderstatus paymentstatus financialstatus`) {
		// A refunded quantity takes its share of the amount with it.
		isCovered := l.Has(column.RefundedQuantity) && strings.Contains(word, "amount")
		if i := l.Named(word); slices.Contains(unused, i) && !isCovered {
			f.Notice(0, fmt.Sprintf("column %q is not taken off the sales: a refund counts if it has a row, or by the column with the role status or cancelled-at", l.Label(i)))
		}
	}
	for _, i := range l.OrderTotals {
		f.Notice(0, fmt.Sprintf("column %q is not read, since it holds the whole order's total", l.Label(i)))
	}
	// A plain file's line totals are taken to be net. A platform's may not be.
	switch i := l.LineDiscount; {
	case i == column.None || l.Has(column.Amount) && l.Profile.Name == "" || l.Chosen(column.Discount) || l.Has(column.Discount):
	case strings.ContainsAny(l.Label(i), "%％"):
		f.Notice(0, fmt.Sprintf("column %q is not taken off the price: to count it, give the file a column of line totals", l.Label(i)))
	default:
		f.offer(fmt.Sprintf("column %q is not taken off the price, though it may be a sum off each line", l.Label(i)), l.Choice(column.Discount, i))
	}
	if l.Kind != column.Orders || l.Has(column.Status) || l.Chosen(column.Status) {
		return
	}
	for _, i := range unused {
		for _, cells := range s.head[l.Skip:] {
			if i < len(cells) && s.isNoSale(keyword(value.Trim(cells[i]))) {
				f.offer(fmt.Sprintf("rows with %.40q in column %q count as sales, though they may not be", cells[i], l.Label(i)), l.Choice(column.Status, i))
				return
			}
		}
	}
}

func (s *sheet) isNoSale(word string) bool {
	return s.statuses[word] != "" && s.statuses[word] != Sale || s.types[word] == "cancel" || word == "credit" || word == "creditmemo"
}
