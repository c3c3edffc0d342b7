package column

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// profiles holds the known exports.
var profiles = slices.Concat(catalogProfiles, activityProfiles)

// activityProfiles holds the exports of orders and events. A stored row is known by its order, product, member, time, quantity
// and amount. If a profile comes to read other figures, a file that is imported again replaces its orders' lines.
// Other IDs or times would count twice, so a profile that has been released keeps those columns.
var activityProfiles = []*Profile{
	{
		Name: "Shopify orders", kind: Orders, signature: "name lineitemquantity lineitemname", Closed: true,
		columns: map[Role]string{
			Order: "name", Time: "createdat", Product: "lineitemsku", Name: "lineitemname", Quantity: "lineitemquantity", Price: "lineitemprice",
			Discount: "lineitemdiscount", Brand: "vendor", Currency: "currency", Status: "financialstatus", CancelledAt: "cancelledat",
			Market: "shippingcountry", Guest: "email", OrderDiscount: "discountamount", OrderSubtotal: "subtotal", OrderShipping: "shipping",
		},
		ifBlank:     map[Role]string{Product: "lineitemname", Market: "billingcountry"},
		WholeOrders: true, UsualStatus: "paid", NoLinks: true,
		TestOrder: When{"paymentmethod": `.*(bogus|for testing|\btest (payment )?gateway|\(test( mode)?\)).*`},
		Omit: []Omission{{
			When: When{"lineitemname": value.ShopifyTips, "lineitemsku?": "", "lineitemrequiresshipping?": "false|0|"},
			Why:  "as tips", Unsold: true,
		}},
	},
	{
		Name: "Squarespace orders", kind: Orders, signature: "orderid createdat lineitemquantity lineitemname lineitemvariant|amountrefunded", Closed: true,
		columns: map[Role]string{
			Order: "orderid", Time: "createdat", Product: "lineitemsku", Name: "lineitemname", Quantity: "lineitemquantity", Price: "lineitemprice",
			Currency: "currency", Status: "financialstatus", CancelledAt: "cancelledat", Market: "shippingcountry", Guest: "email",
			OrderDiscount: "discountamount", OrderShipping: "shipping",
		},
		ifBlank:     map[Role]string{Product: "lineitemname", Market: "billingcountry"},
		WholeOrders: true, NoLinks: true,
	},
	{
		// The headings are the fields' labels, or in an export that Odoo can import again their names.
		Name: "Odoo sales orders", kind: Orders, signature: strings.ReplaceAll(odooProduct, " ", "|") + " orderdate|dateorder|creationdate|createdate", Closed: true,
		columns: map[Role]string{
			Order: "orderreference number name", Time: "orderdate dateorder creationdate createdate", Status: "status state", Currency: "currency currencyid",
			Product: "orderlinesproductinternalreference orderlineproductiddefaultcode", Name: odooProduct,
			Quantity: "orderlinesquantity orderlinesorderedquantity orderlineproductuomqty", Price: "orderlinesunitprice orderlinepriceunit",
			Amount: "orderlinessubtotal orderlinepricesubtotal", DiscountRate: "orderlinesdiscount orderlinediscount", Guest: "customeremail partneridemail",
		},
		ifBlank:   map[Role]string{Product: odooProduct},
		translate: odooWords, Statuses: odooStatuses, WholeOrders: true,
		Omit: []Omission{{When: When{odooProduct: ""}, Why: "as sections and notes, which name no product"}},
	},
	{
		// Every total and refund in it is the whole order's.
		Name: "Wix orders", kind: Orders, signature: "ordernumber datecreated item qty price netamount|totalorderquantity",
		columns: map[Role]string{Product: "sku", Name: "item", Amount: none, Status: "paymentstatus"},
		ifBlank: map[Role]string{Product: "item"},
	},
	{
		// Units that came back are counted apart from those that were refunded before they were sent.
		Name: "PrestaShop order details", kind: Orders, signature: "idorder productid productname productquantity unitpricetaxexcl|totalpricetaxexcl|productprice",
		columns: map[Role]string{
			Order: "idorder", Time: "dateadd", Product: "productid", Price: "unitpricetaxexcl productprice", Amount: "totalpricetaxexcl",
			RefundedQuantity: "productquantityreturn", CancelledQuantity: "productquantityrefunded",
		},
	},
	{
		// An order that is not paid has no date of invoice. Each shop numbers its own states.
		Name: "PrestaShop orders", signature: "idorder currentstate dateadd",
		columns: map[Role]string{Order: "idorder", Time: "dateadd", Status: "currentstate"},
	},
	{
		// The item's cost is what the buyer paid for a unit. Any other price is likelier.
		Name: "WooCommerce orders", signature: "itemcost itemname ordernumber|orderid",
		ifBlank: map[Role]string{Price: "itemcost"},
	},
	{
		Name: "Magento order items", kind: Orders, signature: "parentitemid orderid|incrementid qtyordered|rowtotal",
		columns: map[Role]string{
			Product: "sku", Name: "name", Category: none, Item: "itemid", ParentItem: "parentitemid",
			Discount: "discountamount", DiscountTax: "discounttaxcompensationamount hiddentaxamount",
		},
		ifBlank:  map[Role]string{Order: "incrementid"},
		Statuses: "holded=sale paymentreview=sale closed=cancelled",
		Omit:     []Omission{{When: When{"parentitemid": `0*[1-9].*`}, Why: "as parts of a parent item, whose own row counts"}},
	},
	{
		// The item's price is that of all the line's units.
		Name: "Amazon orders", signature: "amazonorderid|quantitypurchased itemprice",
		columns: map[Role]string{Amount: "itemprice", Discount: "itempromotiondiscount", Status: "itemstatus"},
		ifBlank: map[Role]string{Status: "orderstatus"},
		Statuses: `pendingavailability=sale pendingwaitingforpickup=sale invoiceunconfirmed=sale shippedpickedup=sale shippedoutfordelivery=sale
			shippeddeliveredtobuyer=sale shippedreturningtoseller=cancelled shippedreturnedtoseller=cancelled shippedrejectedbybuyer=cancelled unfulfillable=cancelled`,
		Omit: []Omission{
			{When: When{"itemprice": "", "itemstatus": "cancell?ed"}, Why: unpriced, Unsold: true},
			{When: When{"itemprice": "", "orderstatus": "cancell?ed"}, Why: unpriced, Unsold: true},
			// A pending line comes before the sale, so an old export takes nothing back.
			{When: When{"itemprice": "", "itemstatus": "pending.*|unshipped"}, Why: unpriced},
			{When: When{"itemprice": "", "orderstatus": "pending.*"}, Why: unpriced},
			{When: When{"itemprice": "", "saleschannel": "non-amazon.*"}, Why: "as shipments with no price, for another sales channel"},
		},
	},
	{
		Name: "eBay orders", kind: Orders, signature: "salesrecordnumber|ordernumber itemtitle|itemnumber soldfor", Closed: true,
		columns: map[Role]string{
			Order: "ordernumber", Time: "saledate", Product: "customlabel customlabelsku", Name: "itemtitle", Quantity: "quantity", Price: "soldfor",
			Market: "shiptocountry posttocountry", Guest: "buyerusername buyeremail",
		},
		ifBlank:     map[Role]string{Order: "salesrecordnumber", Product: "itemnumber", Market: "buyercountry"},
		WholeOrders: true, Footer: regexp.MustCompile(`(?i)^(\d*[, ]*record\(s\) downloaded|seller id ?:)`),
		Omit: []Omission{{When: When{"itemnumber?": "", "itemtitle?": "", "customlabel?": ""}, Why: "as summaries of orders, whose lines count"}},
	},
	{
		Name: "Square item sales", kind: Events, signature: "item qty netsales eventtype",
		columns: map[Role]string{Product: "sku", Name: "item", Amount: "netsales", Order: "transactionid", Time: "date", Clock: "time", Zone: "timezone"},
		ifBlank: map[Role]string{Product: "item"},
		Types:   "payment=order",
		Omit:    []Omission{{When: When{"item": "custom amount|", "sku?": ""}, Why: "as custom amounts, which name no product"}},
	},
	{
		Name: "Google Analytics 4", kind: Events, signature: "eventname eventtimestamp items|ecommerceitems itemid|itemname", Closed: true,
		columns: map[Role]string{
			Type: "eventname", Time: "eventtimestamp", Member: "userid", Order: "ecommercetransactionid transactionid", Product: "itemid",
			Name: "itemname", Brand: "itembrand", Category: "itemcategory", Subcategory: "itemcategory2", Quantity: "quantity", Price: "price", Amount: "itemrevenue",
			Market: "geocountry", Currency: "eventparamscurrency currency",
		},
		ifBlank: map[Role]string{Product: "itemname", Amount: "itemrefund"},
		Missing: "(not set)", Sparse: true, Repeats: true, WholeOrders: true, Types: analyticsSteps,
		Omit: []Omission{
			{When: When{"itemid?": "", "itemname?": "", "eventname": "purchase|refund"}, Why: "as purchases or refunds that list no item, and so change no product"},
			{When: When{"itemid?": "", "itemname?": ""}, Why: "as events about no product"},
		},
	},
	{
		Name: "Google Analytics 4, a row for each item", kind: Events,
		signature: "eventname eventtimestamp|eventdate|userpseudoid ecommercetransactionid|transactionid itemid|itemname|itemsitemid|itemsitemname",
		columns: map[Role]string{
			Order: "ecommercetransactionid transactionid", Product: "itemsitemid", Name: "itemsitemname", Quantity: "itemsquantity", Price: "itemsprice",
		},
		Missing: "(not set)", Repeats: true, WholeOrders: true, Types: analyticsSteps,
	},
}

const analyticsSteps = `viewitemlist=skip selectitem=skip viewpromotion=skip selectpromotion=skip viewcart=skip removefromcart=skip
	begincheckout=skip addshippinginfo=skip addpaymentinfo=skip`

const odooProduct = "orderlinesproduct orderlinesproducts orderlinesproductname orderlinesproductvariant orderlineproductid orderlinesproductinternalreference"

// none is no column's name, and keeps a role from the column that would usually have it.
const none = "-"

const unpriced = "as pending or cancelled lines with no price"
