package column

import (
	"slices"
	"strings"
)

// scope says in which kinds of file a role is read.
type scope uint8

const (
	activity scope = 1 << iota
	catalog
	orderTable
	anywhere = activity | catalog
	// ofOrder marks what is the same for all lines of an order, and so may be in a table of orders.
	ofOrder = activity | orderTable
)

// roles holds each role's usual names, as value.Word folds them, in ranks.
// A name is plainly right over those of later ranks; two of one rank are a question.
var roles = [Roles]struct {
	flag  string
	scope scope
	ranks []string
}{
	Product: {"product", anywhere, []string{
		`productid productcode productno productnumber productkey productsku sku skuid skucode stockcode itemid itemcode itemno itemnumber
		itemsku lineitemsku sellersku articleid articleno articlenumber artikelnummer goodsid goodsno partnumber 상품코드 상품번호 상품id 품목코드 제품코드 품번`,
		`variantid variantsku asin barcode ean upc gtin isbn code`,
		`product item article 상품 품목`,
		`idproduct productreference productref itemreference itemref artikelnr artnr codiceprodotto`,
	}},
	Name: {"name", anywhere, []string{
		`productname itemname producttitle itemtitle lineitemname articlename goodsname 상품명 품목명 제품명 품명`,
		`title product item article 상품 품목`,
		`name 이름`,
		`description productdescription itemdescription`,
		`produktname artikelname nomduproduit nombredelproducto nomeprodotto nomedoproduto productnaam`,
	}},
	Type: {"type", activity, []string{
		`eventtype eventname behaviortype behaviourtype behavior behaviour actiontype interactiontype activitytype 이벤트유형 행동유형`,
		`event action interaction activity 이벤트 행동`,
		`type kind transactiontype ordertype linetype 유형 구분`,
	}},
	Clock: {"time-of-day", ofOrder, []string{`time timeofday ordertime invoicetime transactiontime purchasetime saletime eventtime 시간 시각 주문시간 주문시각`,
		`createdtime creationtime timecreated uhrzeit heure hora`}},
	Zone:      {"time-zone", ofOrder, nil},
	OrderedAt: {"ordered-at", activity, []string{`orderedat originalorderdate`}},
	Time: {"time", ofOrder, []string{
		`occurredat eventtime eventtimestamp eventdatetime orderdatetime ordertimestamp orderedat 주문일시 발생일시`,
		`orderdate ordertime invoicedate invoicedatetime purchasedate purchasedat purchasetime transactiondate transactiontime saledate
		salesdate datesold soldat dateordered ordercreatedat orderplacedat placedat orderpurchasetimestamp 주문일 주문일자 주문날짜 판매일 판매일자 거래일시 거래일자`,
		`timestamp datetime date time ts createdat created createddate datecreated eventdate datum 일시 날짜 일자`,
		`paidat paiddate paymentdate day 결제일시 결제일`,
		timeNames(`order ordered ordercreated ordercreation orderplaced placed purchase purchased sale sales sold transaction invoice receipt checkout`) +
			` bestelldatum auftragsdatum rechnungsdatum datedecommande datecommande fechadepedido datedelacommande fechadelpedido dataordine datadopedido besteldatum orderdatum 注文日 注文日時`,
		timeNames(`created creation create added add event`) + ` fecha`,
		timeNames(`paid payment processed`),
	}},
	Quantity: {"quantity", activity, []string{
		`quantity qty quantityordered qtyordered orderquantity orderqty orderedquantity quantitysold qtysold quantitypurchased unitssold units
		itemquantity productquantity lineitemquantity netquantity menge 수량 주문수량 판매수량 구매수량`,
		`count itemssold pieces 개수`,
		`orderedqty soldquantity soldqty itemqty productqty lineqty linequantity anzahl quantité cantidad quantità quantidade aantal ilość 数量 ` + lessRefunds,
	}},
	KeptQuantity: {"kept-quantity", activity, []string{
		`keptquantity quantitykept currentquantity currentqty lineitemcurrentquantity itemcurrentquantity quantityafterreturns quantityafterrefunds ` + lessRefunds,
	}},
	RefundedQuantity: {"refunded-quantity", activity, []string{
		`refundedquantity quantityrefunded qtyrefunded refundedqty refundquantity refundqty unitsrefunded refundedunits
		productquantityrefunded itemquantityrefunded itemrefundedquantity lineitemrefundedquantity 환불수량`,
		`returnedquantity quantityreturned qtyreturned returnedqty returnquantity returnqty unitsreturned returnedunits 반품수량`,
	}},
	CancelledQuantity: {"cancelled-quantity", activity, []string{
		`cancelledquantity canceledquantity quantitycancelled quantitycanceled qtycancelled qtycanceled cancelledqty canceledqty cancelquantity cancelqty 취소수량`,
	}},
	Price: {"price", anywhere, []string{
		`unitprice priceeach priceperunit priceperitem einzelpreis 단가 판매단가`,
		`price itemprice productprice lineitemprice saleprice salesprice sellingprice preis 가격 판매가 판매가격 상품가격`,
		`regularprice`,
		`listprice retailprice 정가`,
		`stückpreis prixunitaire prix preciounitario precio prezzounitario prezzo preçounitário preço prijs 単価 unitamount`,
	}},
	Amount: {"amount", activity, []string{
		`linetotal lineamount linerevenue lineitemtotal itemtotal itemrevenue rowtotal extendedprice extendedamount`,
		`amount sales revenue total totalprice totalamount totalsales totalrevenue totalvalue salesamount saleamount purchaseamount subtotal
		netsales netamount netrevenue grosssales grossamount turnover 금액 결제금액 주문금액 판매금액 상품금액 합계 합계금액 총액 매출 매출액`,
		`value`,
		`salesvalue linevalue linesubtotal`,
	}},
	// A discount may be a rate or a sum, for a unit, a line or an order, so only the user or a platform names it.
	Discount: {"discount", activity, nil},
	Currency: {"currency", anywhere | ofOrder, []string{`currency currencycode ordercurrency ordercurrencycode pricecurrency pricecurrencycode 통화`}},
	Order: {"order", ofOrder, []string{
		`orderid amazonorderid`,
		`orderno ordernumber ordernum ordernr ordercode orderref orderreference ordername order 주문번호 주문id`,
		`invoiceno invoice invoiceid invoicenumber transactionid transactionno receiptid receiptno receiptnumber`,
		`idorder basketid bestellnummer auftragsnummer numérodecommande númerodepedido numeroordine númerodopedido bestelnummer 注文番号`,
		`bestellung bestellnr auftrag commande référencedelacommande pedido ordine bestelling zamówienie numerzamówienia ordernummer номерзаказа 订单号`,
	}},
	Member: {"member", ofOrder, []string{
		`memberid customerid userid memberno customerno customernumber customercode buyerid clientid custid 회원번호 회원id 회원코드 고객번호 고객id 고객코드`,
		`visitorid uid member customer user`,
		`idcustomer householdid kundennummer`,
	}},
	// As with the market, the first of several columns that has a value will do.
	Guest: {"guest", ofOrder, []string{
		`guestkey`,
		`billingemail billtoemail emailbilling billingemailaddress customeremail customeremailaddress buyeremail buyeremailaddress 주문자이메일 구매자이메일`,
		`email emailaddress contactemail orderemail clientemail useremail guestemail mail emailadresse adresseemail courriel correoelectrónico 이메일 メールアドレス`,
		`customer buyer member user`,
	}},
	Event: {"event", activity, []string{`eventid eventuuid 이벤트id`}},
	Status: {"status", ofOrder, []string{
		`status orderstatus orderstate paymentstatus financialstatus transactionstatus linestatus 상태 주문상태 결제상태 처리상태`,
		// A yes or a no is no known status, so these lead to a question, and are not passed over.
		`state cancelled canceled iscancelled iscanceled refunded isrefunded returned isreturned 취소여부 환불여부`,
		`fulfillmentstatus fulfilmentstatus shippingstatus deliverystatus 배송상태`,
		`statut statutdelacommande statutcommande étatdelacommande estadodelpedido estadopedido statoordine statodellordine statusdopedido
		situação situaçãodopedido bestellstatus auftragsstatus bestelstatus statuszamówienia stavobjednávky siparişdurumu статус статусзаказа
		ステータス 注文ステータス 注文状況 订单状态 訂單狀態`,
		`statutdupaiement estadodelpago estadodepago statopagamento statusdopagamento zahlungsstatus betaalstatus statuspłatności`,
	}},
	CancelledAt: {"cancelled-at", ofOrder, []string{`cancelledat canceledat canceldate cancelleddate canceleddate cancellationdate cancelledtime canceledtime 취소일시 취소일 취소일자`}},
	// Of several columns, the first that has a value gives the market, so it is never a question.
	Market: {"market", ofOrder, []string{
		`market`,
		`shippingcountry shippingcountrycode shippingaddresscountry shippingaddresscountrycode shipcountry shiptocountry deliverycountry
		destinationcountry countryshipping countrycodeshipping lieferland 배송국가`,
		`billingcountry billingcountrycode billingaddresscountry billingaddresscountrycode billcountry billtocountry countrybilling countrycodebilling`,
		`country countrycode countryname countryregion customercountry buyercountry land 국가`,
	}},
	Shelf:   {"shelf", activity, []string{`shelfrankshelf`, `shelfhandle`, `shelf`}},
	Brand:   {"brand", anywhere, []string{`brand brandname brands productbrand itembrand 브랜드 브랜드명`, `vendor manufacturer 제조사`}},
	BrandID: {"brand-id", anywhere, []string{`brandid 브랜드코드`}},
	Category: {"category", anywhere, []string{
		`category categories categoryname categorypath productcategory productcategories productcategoryname itemcategory 카테고리 카테고리명 분류 대분류`,
		`categorycode producttype`,
	}},
	Subcategory: {"subcategory", anywhere, []string{`subcategory productsubcategory 중분류`, `소분류`}},
	CategoryID:  {"category-id", anywhere, []string{`categoryid categoryids 카테고리코드`}},
	Parent:      {"parent", catalog, []string{`parent parentid parentsku parentproduct parentproductid parentcode itemgroupid 대표상품코드`}},
	URL:         {"url", catalog, []string{`url link producturl productlink permalink 상품url 링크`}},
	Thumbnail:   {"thumbnail", catalog, []string{`thumbnail thumbnailurl thumbnailimage thumb 썸네일`, `smallimage`}},
	Image: {"image", catalog, []string{
		`image imageurl imagelink imagesrc images picture pictureurl photo photourl mainimage productimage 이미지 이미지url 대표이미지`,
	}},
	Stock: {"stock", catalog, []string{
		`available availability instock isavailable stockstatus`,
		`stock inventory stockquantity stockqty stocklevel inventoryquantity quantityinstock unitsinstock onhand 재고 재고수량`,
	}},
	Visible: {"visible", catalog, []string{`visible visibility isvisible published ispublished active isactive enabled 노출여부 진열상태 전시상태`, `status 상태 판매상태`}},
	Hidden:  {"hidden", catalog, []string{`hidden ishidden 숨김`}},
	Tags:    {"tags", catalog, []string{`tags producttags 태그`, `tag`}},
	Released: {"released", catalog, []string{
		`releasedat releasedate releasedon launchdate launchedat 출시일 출시일자`, `publishedat publishdate publisheddate datepublished`,
	}},
	RegularPrice: {"regular-price", catalog, []string{`regularprice compareatprice`, `originalprice oldprice wasprice streichpreis 정가`}},
	MaxPrice:     {"max-price", catalog, []string{`maxprice maximumprice highestprice`}},
	CategoryURL:  {"category-url", catalog, []string{`categoryurl categorylink`}},
}

// lessRefunds is the name of "Quantity (- Refund)", which would otherwise fold to that of a refunded quantity.
const lessRefunds = "quantitylessrefunds"

// timeNames returns the plain headings for when these things happen. For "created" they are "Created Time", "Created on",
// "Date created" and the like.
func timeNames(subjects string) string {
	var names []string
	for subject := range strings.FieldsSeq(subjects) {
		for _, when := range []string{"date", "time", "datetime", "timestamp"} {
			names = append(names, subject+when, when+subject, when+"of"+subject)
		}
		if strings.HasSuffix(subject, "ed") || subject == "sold" || subject == "paid" {
			names = append(names, subject+"at", subject+"on")
		}
	}
	return strings.Join(names, " ")
}

type meaning struct {
	role Role
	rank int
}

var scopes = map[Kind]scope{Orders: activity, Events: activity, Catalog: catalog, OrderTable: orderTable}

var usualNames = func() map[string][]meaning {
	names := map[string][]meaning{}
	for role := range Roles {
		for rank, words := range roles[role].ranks {
			for word := range strings.FieldsSeq(words) {
				if !slices.ContainsFunc(names[word], func(m meaning) bool { return m.role == role }) {
					names[word] = append(names[word], meaning{role, rank})
				}
			}
		}
	}
	return names
}()
