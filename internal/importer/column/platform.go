package column

// Platform is a shop system whose export has a fixed shape. The zero value is any other file.
type Platform string

// The known exports.
const (
	ShopifyOrders   Platform = "Shopify orders"
	ShopifyProducts Platform = "Shopify products"
	WooProducts     Platform = "WooCommerce products"
)

// export describes a known export. Its other columns are never read, which keeps names and addresses out.
type export struct {
	platform Platform
	kind     Kind
	// signature holds columns that it always has. Each entry lists one column's names, old and new.
	signature [][]string
	columns   map[Role][]string
}

var exports = []export{
	{
		ShopifyOrders, Orders,
		[][]string{{"name"}, {"lineitemquantity"}, {"lineitemname"}},
		map[Role][]string{
			Order: {"name"}, Time: {"createdat"}, Product: {"lineitemsku"}, Name: {"lineitemname"},
			Quantity: {"lineitemquantity"}, Price: {"lineitemprice"}, Discount: {"lineitemdiscount"}, Brand: {"vendor"},
			Currency: {"currency"}, Status: {"financialstatus"}, CancelledAt: {"cancelledat"},
		},
	},
	{
		ShopifyProducts, Catalog,
		[][]string{{"handle", "urlhandle"}, {"title"}, {"variantsku", "option1value", "vendor"}},
		map[Role][]string{
			Product: {"handle", "urlhandle"}, Name: {"title"}, Brand: {"vendor"}, Category: {"productcategory"}, Subcategory: {"type"},
			Price: {"variantprice", "price"}, Image: {"imagesrc", "productimageurl"}, Stock: {"variantinventoryqty", "inventoryquantity"},
			Visible: {"published", "publishedononlinestore"},
		},
	},
	{
		WooProducts, Catalog,
		[][]string{{"id"}, {"type"}, {"sku"}, {"name"}, {"parent", "regularprice"}},
		map[Role][]string{
			Product: {"id"}, Name: {"name"}, Brand: {"brands"}, Category: {"categories"}, Parent: {"parent"},
			Price: {"regularprice"}, Image: {"images"}, Stock: {"instock"}, Visible: {"published"},
		},
	},
}

// export returns the known export that has this header, or nil.
func (l *Layout) export() *export {
next:
	for i := range exports {
		for _, names := range exports[i].signature {
			if l.Named(names...) == None {
				continue next
			}
		}
		return &exports[i]
	}
	return nil
}
