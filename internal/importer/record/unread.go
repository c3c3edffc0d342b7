package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/importer/column"
)

// noticeUnread tells of the columns that have no role, but may say that less was sold.
func (s *sheet) noticeUnread() error {
	l := s.layout
	for word := range strings.FieldsSeq(`refundedamount refundamount amountrefunded refundedquantity quantityrefunded qtyrefunded 환불금액 취소수량
		cancelled canceled iscancelled iscanceled refunded isrefunded returned isreturned refundstatus returnstatus 취소여부 환불여부
		refundedat refunddate returnedat returndate orderstatus paymentstatus financialstatus`) {
		if i := l.Named(word); i != column.None && !slices.Contains(l.Index[:], i) {
			s.file.Notice(0, fmt.Sprintf("column %q is not taken off the sales: a refund counts if it has a row, or by the column with the role status or cancelled-at", l.Label(i)))
		}
	}
	if i := l.NoSale; i != column.None {
		s.file.Notice(0, fmt.Sprintf("rows with %.40q in column %q count as sales: if they are not, give %s", l.NoSaleCell, l.Label(i), l.Flag(column.Status, i)))
	}
	return s.checkDiscount()
}

func (r *Reader) isNoSale(cell string) bool {
	word := keyword(cell)
	return r.statuses[word] != "" && r.statuses[word] != Sale || r.types[word] == "cancel" || word == "credit" || word == "creditmemo"
}

func (s *sheet) checkDiscount() error {
	l := s.layout
	isRate := func(i int) bool { return strings.ContainsAny(l.Label(i), "%％") }
	const remedy = "give the file a column of line totals"
	i := l.Named("discount", "discountamount", "할인", "할인금액")
	switch {
	case l.Has(column.Discount) && isRate(l.Index[column.Discount]):
		return fmt.Errorf("column %q is a rate, and a discount must be a sum: %s", l.Label(l.Index[column.Discount]), remedy)
	case i == column.None || l.Has(column.Amount) || l.Chosen(column.Discount):
	case isRate(i):
		s.file.Notice(0, fmt.Sprintf("column %q is not taken off the price: to count it, %s", l.Label(i), remedy))
	default:
		s.file.Notice(0, fmt.Sprintf("column %q is not taken off the price: if it is a sum off each line, give %s", l.Label(i), l.Flag(column.Discount, i)))
	}
	return nil
}
