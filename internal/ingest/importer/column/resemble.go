package column

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
)

// This file finds the columns that have no usual name, and would change the figures if they were left unread.

var (
	// statusWord matches a heading that may be a status. Several of the words also mean a part of a country.
	statusWord = regexp.MustCompile(`status|statut|статус|상태|状態|状态|狀態|^(id)?(current|order|payment)?(state|stage)(id|code|no)?$|` + foreignState.String())
	// foreignState matches "state" in other languages.
	foreignState = regexp.MustCompile(`^(id)?(estado|stato|état|etat|stan|stav|stare|durum|tila|állapot|состояние|situación|situacao)(id)?$`)
	// otherStatus matches the status of something that is not the order.
	otherStatus = regexp.MustCompile(`marital|tax|stock|mail|customer|member|product|http|sync|export`)

	// netQuantity matches a quantity from which refunds have been taken already.
	netQuantity = regexp.MustCompile(`^net|net$|current|refund|remaining`)
	countWord   = regexp.MustCompile(`quantit|qty|qté|units|items|pieces|menge|anzahl|stück|cantidad|unidades|quantidade|aantal|antal|ilość|количество|수량|数量`)
	returnWord  = regexp.MustCompile(`refund|return|retour|erstatt|zurück|rembours|devuel|devol|reembols|rimbors|^res[oi]$|res[ae]$|zwr[oó]|возвра|환불|반품|返品|退货|退款`)
	cancelWord  = regexp.MustCompile(`cancel|storn|annul|anulad|anulow|отмен|취소|取消|キャンセル`)
	// notGivenBack matches what has one of those words, and is no number of units that came back.
	notGivenBack = regexp.MustCompile(`able|returning|request|pending|reason|code|id$|days|date|rate|amount|total|price|value|cost|fee|tax|shipping|betrag|montant|importe|금액`)

	// othersAddress matches an e-mail address that is not the buyer's.
	othersAddress = regexp.MustCompile(`seller|vendor|supplier|merchant|store|shop|staff|employee|cashier|agent|sales|owner|manager|admin|support|affiliate|createdby`)
)

// resembles reports whether a heading that is none of a role's usual names may have the role, if its values fit.
func resembles(role Role, word string) bool {
	counts := func(what *regexp.Regexp) bool {
		return usualNames[word] == nil && countWord.MatchString(word) && what.MatchString(word) && !notGivenBack.MatchString(word)
	}
	switch role {
	case Status:
		return statusWord.MatchString(word)
	case RefundedQuantity:
		return counts(returnWord)
	case CancelledQuantity:
		return counts(cancelWord)
	case Guest:
		return usualNames[word] == nil && strings.Contains(word, "mail") && !othersAddress.MatchString(word)
	}
	return false
}

// fitsStatus reports whether a column is the order's status. A state, or a status with no usual name, is so only if its values are.
func (l *Layout) fitsStatus(index int) bool {
	word, values := l.headings[index].word, l.values(index)
	rank, _ := l.rank(Status, index)
	isOrders := l.Kind != Events && l.Kind != ""
	switch {
	case l.mayBeGivenBack(index) && l.exceedsOne(index):
		// "Returned" is a number of units here, and not a yes or a no.
		return false
	case word != "state" && rank < len(roles[Status].ranks), l.mostly(index, l.opts.IsStatus):
		return true
	case isOrders && !otherStatus.MatchString(word) && l.mostly(index, isNumber):
		// Bare numbers are a shop's own codes, some of which are no sales, so they must be asked about.
		return true
	}
	// An "Estado" of unknown words is asked about too, unless it is part of an address or holds the like of "SP".
	inAddress := l.Named("ciudad cidade municipio município città cep cp cap códigopostal país pais dirección endereço city") != None
	return isOrders && foreignState.MatchString(word) && !inAddress && slices.ContainsFunc(values, func(s string) bool { return len(s) > 3 })
}

func (l *Layout) hasGrossQuantity() bool {
	return l.Has(Quantity) && !netQuantity.MatchString(l.heading(l.Index[Quantity]).word)
}

// isWithinQuantity reports whether a column could count some of each line's units.
func (l *Layout) isWithinQuantity(index int) bool {
	return l.hasGrossQuantity() && !slices.ContainsFunc(l.sample, func(row []string) bool {
		text, quantity := cell(row, index), l.figure(row, l.Index[Quantity])
		return text != "" && quantity > 0 && (!isNumber(text) || l.figure(row, index) > quantity)
	})
}

// mayBeGivenBack reports whether a column such as "Returns" may hold the units of each line that came back.
func (l *Layout) mayBeGivenBack(index int) bool {
	word := l.headings[index].word
	return l.Kind == Orders && (returnWord.MatchString(word) || cancelWord.MatchString(word)) && !notGivenBack.MatchString(word) &&
		l.isWithinQuantity(index) && slices.ContainsFunc(l.sample, func(row []string) bool { return l.figure(row, index) != 0 })
}

func (l *Layout) exceedsOne(index int) bool {
	return slices.ContainsFunc(l.sample, func(row []string) bool { return l.figure(row, index) > 1 })
}

func (l *Layout) askGivenBack(index int) error {
	q := ask.New(fmt.Sprintf("column %q may hold the units of each line that were returned or cancelled", l.Label(index)),
		l.Choice(RefundedQuantity, index), Without(RefundedQuantity, "Take nothing off"))
	if !l.exceedsOne(index) {
		q.Text += ", or be a status in which 1 means the whole line"
		q.Choices = append(q.Choices, l.Choice(Status, index))
	}
	return q
}

// checkUnread asks about the first column with no role that seems to hold statuses, and the first that seems to hold returned units.
func (l *Layout) checkUnread() (questions []error) {
	if l.Profile.Closed {
		return nil
	}
	isOpen := func(role Role) bool { return !l.Has(role) && !l.Chosen(role) }
	for _, i := range l.Unused() {
		word := l.headings[i].word
		named := statusWord.MatchString(word) && !otherStatus.MatchString(word)
		if isOpen(Status) && (named || l.mostly(i, l.opts.IsStatus)) && slices.ContainsFunc(l.values(i), l.opts.IsNoSale) {
			questions = append(questions, ask.New(fmt.Sprintf("column %q seems to say that some orders are no sales", l.Label(i)),
				l.Choice(Status, i), Without(Status, "Read no status, and count every row as a sale")))
			// It stands in, so that its unknown words are asked about too.
			l.Index[Status] = i
		} else if isOpen(RefundedQuantity) && !l.Has(KeptQuantity) && l.mayBeGivenBack(i) {
			questions = append(questions, l.askGivenBack(i))
			l.Index[RefundedQuantity] = i
		}
	}
	return questions
}

// checkContinued asks for the order's ID in a sheet whose later lines have no time, since only that can join them to their first.
func (l *Layout) checkContinued() error {
	if l.Has(Order) || l.Chosen(Order) || len(l.sample) == 0 {
		return nil
	}
	time := l.Index[Time]
	if time == None {
		time = slices.IndexFunc(l.sample[0], dated.MatchString)
	}
	lines := slices.DeleteFunc(slices.Clone(l.sample), func(row []string) bool {
		return cell(row, time) == "" && cell(row, max(l.Index[Product], l.Index[Name])) == "" && (l.Has(Product) || l.Has(Name))
	})
	if cell(l.sample[0], time) == "" || !slices.ContainsFunc(lines, func(row []string) bool { return cell(row, time) == "" }) {
		return nil
	}
	found := slices.DeleteFunc(l.Unused(), func(i int) bool {
		return i == time || slices.ContainsFunc(lines, func(row []string) bool { return (cell(row, i) == "") != (cell(row, time) == "") })
	})
	if len(found) == 0 {
		return nil
	}
	q := ask.New("some lines have no time, as if they went on with the order above them, and no column is recognised as the order",
		append(l.choices(Order, found), Without(Order, "No column is the order"))...)
	// These stand in, so that the values can be asked about too.
	l.Index[Order] = found[0]
	l.Index[Time] = time
	return q
}
