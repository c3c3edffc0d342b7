package record

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// Effect is what a status does to an order line.
type Effect string

// The effects.
const (
	// Sale counts the line as it is written.
	Sale Effect = "sale"
	// Cancelled counts the line and its cancellation, so that a later export adds just the latter.
	Cancelled Effect = "cancelled"
	// Return takes the row itself for a cancellation, of a sale that is on another row.
	Return Effect = "return"
	// Skip counts nothing, and cancels a failed line that was first imported as a sale.
	Skip Effect = "skip"
)

var effects = []Effect{Sale, Cancelled, Return, Skip}

// Outcome says what rows with the effect count as.
func (e Effect) Outcome() string {
	return map[Effect]string{Sale: "sales", Cancelled: "ordered, then cancelled", Return: "returns", Skip: "nothing"}[e]
}

// testStatus stands for the status of an order that was only a test.
const testStatus = "test"

const partlyRefunded = "partiallyrefunded"

var usualStatuses = vocabulary(map[Effect]string{
	Sale: `completed complete done finished closed paid partiallypaid authorized authorised captured settled success successful succeeded ok
		approved accepted confirmed new open placed ordered received pending onhold processing processed inprocess inprogress invoiced resolved
		packed ready shipping shipped partiallyshipped unshipped dispatched intransit delivered fulfilled partiallyfulfilled unfulfilled partial
		awaitingshipment awaitingfulfillment sale sold ` + partlyRefunded + ` wccompleted wcprocessing wconhold
		완료 정상 주문완료 주문접수 결제완료 입금완료 입금확인 상품준비중 배송준비 배송준비중 배송대기 발송대기 발송완료 배송중 배송완료 구매확정 거래완료 교환 교환완료
		abgeschlossen bezahlt versendet versandt geliefert inbearbeitung terminé terminée payé payée expédié expédiée livré livrée encours
		completado completada pagado enviado entregado procesando completato pagato spedito consegnato inlavorazione
		concluído pago entregue processando afgerond voltooid betaald verzonden zrealizowane opłacone wysłane выполнен оплачен доставлен 完了 発送済み 已完成`,
	Cancelled: `cancelled canceled cancel refunded fullyrefunded orderrefunded returned void voided reversed chargeback chargedback wccancelled wcrefunded
		취소 주문취소 결제취소 취소완료 환불 환불완료 반품 반품완료
		storniert erstattet rückerstattet annulé annulée remboursé remboursée cancelado cancelada anulado reembolsado devuelto devolvido estornado
		annullato rimborsato geannuleerd terugbetaald anulowane zwrócone avbruten annulleret kansellert zrušeno iptaledildi отменен отменён キャンセル 已取消 已退款`,
	Skip: `failed failure paymentfailed declined denied rejected error expired abandoned fraud trash deleted test wcfailed
		실패 결제실패 미입금취소 fehlgeschlagen échoué échouée fallido fallito malsucedido mislukt nieudane ` + awaitingWords,
})

const awaitingWords = `unpaid notpaid pendingpayment paymentpending awaitingpayment draft quotation quotationsent checkoutdraft wcpending wccheckoutdraft 미결제 미입금 입금대기 결제대기`

// awaiting holds the statuses that come before a sale. An export that has one is older than any
// that has the sale, and so takes nothing back.
var awaiting = strings.Fields(awaitingWords)

// eventType is an activity.Type in lower case, or skipType.
type eventType string

const skipType eventType = "skip"

var eventTypes = []eventType{"view", "cart", "like", "unlike", "order", "cancel", skipType}

var usualTypes = vocabulary(map[eventType]string{
	"view": `view views viewed pv ipv pageview click clicks clicked viewitem itemview productview productviewed viewproduct viewcontent
		productclick productclicked detail detailview detailpageview 조회 클릭`,
	"cart":   `cart carts addtocart addedtocart addcart cartadd basket addtobasket addtobag productadded productaddedtocart 장바구니`,
	"like":   `like liked fav favorite favourite favorited wish wishlist addtowishlist productaddedtowishlist 좋아요 찜`,
	"unlike": `unlike unliked unfav unfavorite unfavourite removefromwishlist productremovedfromwishlist 좋아요취소 찜취소`,
	"order":  `order orders ordered purchase purchased buy bought transaction sale sold ordercompleted 구매 주문 판매`,
	"cancel": `cancel cancelled canceled cancellation refund refunded return returned orderrefunded ordercancelled creditnote 취소 환불 반품`,
})

// keyword folds a status or an event type. A code goes by its value: 1.00 is 1, and neither -1 nor (1) is.
func keyword(cell string) string {
	if !strings.ContainsAny(cell, "0123456789") {
		return value.Word(cell)
	}
	d, err := value.ParseStored(cell, false)
	if err != nil {
		written, _ := value.ParseNumber(cell)
		var agreed bool
		d, agreed = written.Under(value.AnyConvention)
		if !agreed || written.Unit != "" {
			return value.Word(cell)
		}
	}
	if n, whole := d.Integer(); whole {
		return strconv.FormatInt(n, 10)
	}
	return cell
}

// vocabulary turns lists of words by meaning into a look-up.
func vocabulary[M ~string](words map[M]string) map[string]M {
	meanings := map[string]M{}
	for meaning, list := range words {
		for word := range strings.FieldsSeq(list) {
			meanings[word] = meaning
		}
	}
	return meanings
}

// parseWords reads WORD=MEANING arguments.
func parseWords[M ~string](flag string, args []string, meanings []M) (map[string]M, error) {
	words := map[string]M{}
	for _, arg := range args {
		i := strings.LastIndex(arg, "=")
		meaning := M(strings.ToLower(value.Trim(arg[i+1:])))
		if i < 0 || !slices.Contains(meanings, meaning) {
			return nil, fmt.Errorf("%s %q is not VALUE=MEANING with one of the meanings %s", flag, arg, meanings)
		}
		words[keyword(value.Trim(arg[:i]))] = meaning
	}
	return words, nil
}

// dialect returns the usual words, with a profile's over them and the user's over those.
func dialect[M ~string](usual map[string]M, profile string, own map[string]M) map[string]M {
	words := maps.Clone(usual)
	for pair := range strings.FieldsSeq(profile) {
		word, meaning, _ := strings.Cut(pair, "=")
		words[word] = M(meaning)
	}
	maps.Copy(words, own)
	return words
}

var meaningLabels = map[string]string{
	"sale": "A sale", "cancelled": "Ordered, then cancelled", "return": "A return of an earlier sale", "skip": "Nothing that counts",
	"view": "A view", "cart": "Added to a cart", "like": "A like", "unlike": "A like taken back", "order": "A sale", "cancel": "A cancellation or refund",
}

func askMeaning[M ~string](what, flag string, t *Tally, meanings []M) *ask.Question {
	q := ask.New(fmt.Sprintf("the meaning of %s %.40q (%d×) is not known", what, t.Value, t.Rows))
	for _, meaning := range meanings {
		q.Choices = append(q.Choices, ask.Choice{Label: meaningLabels[string(meaning)], Flag: flag, Value: t.Key + "=" + string(meaning)})
	}
	return q
}

// browsing matches the types of event that may carry a price and are plainly no sale.
var browsing = regexp.MustCompile(`cart|view|click|select|search|impression|wish|(begin|start|init).*checkout|checkoutstart|(payment|shipping)info`)

const maxWordQuestions = 25

// checkWords refuses to guess what a status means. It refuses unknown types of event too, where
// leaving them out could leave out the sales.
func (f *File) checkWords() error {
	var questions []error
	for _, t := range f.Statuses {
		if t.Effect == "" && len(questions) < maxWordQuestions {
			q := askMeaning("status", "status", t, effects)
			q.Choices = append(q.Choices, column.Without(column.Status, "Read no status, and count every row as a sale"))
			questions = append(questions, q)
		}
	}
	unknown := 0
	for _, t := range f.UnknownTypes {
		unknown += t.Rows
	}
	for _, t := range f.UnknownTypes {
		t.Question = askMeaning("event type", "event-type", t, eventTypes)
		suspect := t.withOrders || f.sales == 0 && (t.mayBeSales || f.refunds > 0)
		if (unknown == f.Rows-f.Bad || suspect && !browsing.MatchString(t.Key)) && len(questions) < maxWordQuestions {
			questions = append(questions, t.Question)
		}
	}
	return errors.Join(questions...)
}
