package record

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
	// Skip counts nothing, and cancels the line if an earlier export had it as a sale.
	Skip Effect = "skip"
)

var effects = []Effect{Sale, Cancelled, Return, Skip}

const partlyRefunded = "partiallyrefunded"

var usualStatuses = vocabulary(map[Effect]string{
	Sale: `completed complete done finished closed paid partiallypaid authorized authorised captured settled success successful succeeded ok
		approved accepted confirmed new open placed ordered received pending onhold processing processed inprocess inprogress invoiced resolved
		packed ready shipping shipped partiallyshipped unshipped dispatched intransit delivered fulfilled partiallyfulfilled unfulfilled partial
		awaitingshipment awaitingfulfillment sale sold ` + partlyRefunded + ` wccompleted wcprocessing wconhold
		완료 정상 주문완료 주문접수 결제완료 입금완료 입금확인 상품준비중 배송준비 배송준비중 배송대기 발송대기 발송완료 배송중 배송완료 구매확정 거래완료 교환 교환완료`,
	Cancelled: `cancelled canceled cancel refunded fullyrefunded orderrefunded returned void voided reversed chargeback chargedback wccancelled wcrefunded
		취소 주문취소 결제취소 취소완료 환불 환불완료 반품 반품완료`,
	Skip: `failed failure paymentfailed declined denied rejected error expired abandoned fraud unpaid notpaid pendingpayment paymentpending awaitingpayment
		draft checkoutdraft trash deleted test wcfailed wcpending wccheckoutdraft 실패 결제실패 미결제 미입금 입금대기 결제대기 미입금취소`,
})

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
