package column

import (
	"regexp"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

// profiles holds the known exports. Stored fingerprints depend on the columns of a line's order,
// product, member, time, quantity and amount, so a profile that has been released keeps those.
var profiles = []*Profile{
	{
		Name: "Shopify orders", kind: Orders, signature: "name lineitemquantity lineitemname", Closed: true,
		columns: map[Role]string{
			Order: "name", Time: "createdat", Product: "lineitemsku", Name: "lineitemname", Quantity: "lineitemquantity", Price: "lineitemprice",
			Discount: "lineitemdiscount", Brand: "vendor", Currency: "currency", Status: "financialstatus", CancelledAt: "cancelledat",
			Market: "shippingcountry", Guest: "email",
		},
		ifBlank:     map[Role]string{Product: "lineitemname", Market: "billingcountry"},
		WholeOrders: true, UsualStatus: "paid", NoLinks: true,
		Omit: []Omission{{
			When: When{"lineitemname": value.ShopifyTips, "lineitemsku?": "", "lineitemrequiresshipping?": "false|0|"},
			Why:  "as tips", Unsold: true,
		}},
	},
	{
		Name: "Shopify products", kind: Catalog, signature: "handle|urlhandle title variantsku|option1value|vendor", Closed: true,
		columns: map[Role]string{
			Product: "handle urlhandle", Name: "title", Brand: "vendor", Category: "productcategory", Subcategory: "type",
			Price: "variantprice price", Image: "imagesrc productimageurl", Stock: "variantinventoryqty inventoryquantity",
			Visible: "published publishedononlinestore", Listed: "status", SKU: "variantsku sku", Alias: "id",
			Option1: "option1value", Option2: "option2value", Option3: "option3value", Tags: "tags",
			RegularPrice: "variantcompareatprice compareatprice",
		},
		Variants: true, LooseSubcategory: true,
		Unlimited: []When{
			{"variantinventorytracker": ""}, {"inventorytracker": ""},
			{"variantinventorypolicy": "continue"}, {"continuesellingwhenoutofstock": "continue|true"},
		},
	},
	{
		Name: "WooCommerce products", kind: Catalog, signature: "id type sku name parent|regularprice", Closed: true,
		columns: map[Role]string{
			Product: "id", Name: "name", Brand: "brands", Category: "categories", Parent: "parent", Price: "regularprice", Image: "images",
			Stock: "instock", Visible: "published", Listed: "visibilityincatalog visibilityincatalogue", SKU: "sku", Reference: "id",
			SalePrice: "saleprice", SaleFrom: "datesalepricestarts", SaleUntil: "datesalepriceends", Tags: "tags",
		},
		ifBlank: map[Role]string{Product: "sku"},
		// A product that awaits review is published as 2. One for search results only is not in the store's catalog.
		Flags: "2=no search=no", Variants: true, BrandPaths: true, WholePaths: true,
	},
	{
		// The item's cost is what the buyer paid for a unit. Any other price is likelier.
		Name: "WooCommerce orders", signature: "itemcost itemname ordernumber|orderid",
		ifBlank: map[Role]string{Price: "itemcost"},
	},
	{
		Name: "Magento order items", kind: Orders, signature: "parentitemid orderid|incrementid qtyordered|rowtotal",
		columns:  map[Role]string{Product: "sku", Name: "name", Category: none},
		ifBlank:  map[Role]string{Order: "incrementid"},
		Statuses: "holded=sale paymentreview=sale closed=cancelled",
		Omit:     []Omission{{When: When{"parentitemid": `0*[1-9].*`}, Why: "as parts of a parent item, whose own row counts"}},
	},
	{
		// The item's price is that of all the line's units.
		Name: "Amazon orders", signature: "amazonorderid|quantitypurchased itemprice",
		columns: map[Role]string{Amount: "itemprice", Status: "itemstatus"},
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
		Missing: "(not set)", Sparse: true,
		Types: `viewitemlist=skip selectitem=skip viewpromotion=skip selectpromotion=skip viewcart=skip removefromcart=skip
			begincheckout=skip addshippinginfo=skip addpaymentinfo=skip`,
		Omit: []Omission{
			{When: When{"itemid?": "", "itemname?": "", "eventname": "purchase|refund"}, Why: "as purchases or refunds that list no item, and so change no product"},
			{When: When{"itemid?": "", "itemname?": ""}, Why: "as events about no product"},
		},
	},
}

// none is no column's name, and keeps a role from the column that would usually have it.
const none = "-"

const unpriced = "as pending or cancelled lines with no price"
