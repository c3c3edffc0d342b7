package column

// catalogProfiles holds the platforms' exports of products.
var catalogProfiles = []*Profile{
	{
		// The newer of Wix's two forms has a handle, and a row for each picture.
		Name: "Wix products", kind: Catalog, signature: "handleid|handle fieldtype name", Closed: true,
		columns: map[Role]string{
			Product: "handleid handle", Name: "name", Brand: "brand", Category: "collection categoryslugs", Price: "price",
			Image: "productimageurl media", Stock: "inventory", Visible: "visible", SKU: "sku",
			RegularPrice: "strikethroughprice", SaleCut: "discountvalue", SaleCutRate: "discountvalue",
		},
		NoSale:   map[Role]When{SaleCut: {"discountmode": "percent"}, SaleCutRate: {"discountmode?": "amount|"}},
		Variants: true, VariantRow: When{"fieldtype": "variant"}, ImageBase: "https://static.wixstatic.com/media/",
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
	wooProducts("id type sku name parent|regularprice", nil, nil),
	wooProducts("id type sku name parent|published|visibilityincatalog", wooWords, nil),
	wooProducts("id|sku parent|published|visibilityincatalog", wooWords, isWooSelection),
	{
		// A store view's row holds what differs there. Categories are paths from the root, which no shopper sees.
		Name: "Magento products", kind: Catalog, signature: "sku name productonline|configurablevariations", Closed: true,
		columns: map[Role]string{
			Product: "sku", Name: "name", Category: "categories", Price: "price", Stock: "isinstock", Visible: "productonline", Listed: "visibility",
			Children: "configurablevariations", SalePrice: "specialprice", SalePriceRate: "specialprice",
			SaleFrom: "specialpricefromdate", SaleUntil: "specialpricetodate", OtherTime: "createdat",
		},
		NoSale: map[Role]When{
			SalePrice:     {"producttype": "bundle"},
			SalePriceRate: {"producttype?": "simple|virtual|downloadable|configurable|grouped|giftcard|"},
		},
		Flags: "2=no search=no", Variants: true, WholePaths: true, RootedPaths: true, OtherView: When{"storeviewcode": ".+"},
	},
	{
		// This is the form that PrestaShop imports, and its modules export. The unit price there is per kilo or litre.
		Name: "PrestaShop products", kind: Catalog, signature: "productid|id active01 name categoriesxyz|pricetaxexcluded|pricetaxincluded|reference", Closed: true,
		columns: map[Role]string{
			Product: "productid id", Name: "name", Brand: "manufacturer brand", Category: "categoriesxyz", Price: "pricetaxincluded",
			Image: "imageurlsxyz", Stock: "quantity", Visible: "active01", Listed: "visibility", SKU: "reference", Tags: "tagsxyz",
			SaleCut: "discountamount", SaleCutRate: "discountpercent", SaleFrom: "discountfromyyyymmdd discountfrom", SaleUntil: "discounttoyyyymmdd discountto",
		},
		ifBlank: map[Role]string{Price: "pricetaxexcluded pricetaxexcludedorpricetaxincluded"},
		Flags:   "both=yes none=no search=no", Variants: true,
	},
	{
		Name: "PrestaShop's list of products", kind: Catalog, signature: "productid|id name reference category pricetaxexcl|baseprice pricetaxincl|finalprice", Closed: true,
		columns: map[Role]string{
			Product: "productid id", Name: "name", Category: "category", Price: "pricetaxincl finalprice", Image: "image", Stock: "quantity",
			Visible: "status", SKU: "reference",
		},
		translate: prestaListWords, Variants: true,
	},
	{
		Name: "Squarespace products", kind: Catalog, signature: "productidnoneditable title sku", Closed: true,
		columns: map[Role]string{
			Product: "productidnoneditable", Name: "title", Category: "categories", Price: "price", Image: "hostedimageurls", Stock: "stock",
			Visible: "visible", SKU: "sku", Tags: "tags", SalePrice: "saleprice",
		},
		NoSale:   map[Role]When{SalePrice: {"onsale?": "no|false|0|"}},
		Variants: true, Continued: true,
	},
}

func wooProducts(signature string, translate func(*Layout) []string, confirm func(*Layout) bool) *Profile {
	return &Profile{
		Name: "WooCommerce products", kind: Catalog, signature: signature, translate: translate, confirm: confirm, Closed: true,
		columns: map[Role]string{
			Product: "id", Name: "name", Brand: "brands", Category: "categories", Parent: "parent", Price: "regularprice", Image: "images",
			Stock: "instock", Visible: "published", Listed: "visibilityincatalog visibilityincatalogue", SKU: "sku", Reference: "id",
			SalePrice: "saleprice", SaleFrom: "datesalepricestarts", SaleUntil: "datesalepriceends", Tags: "tags",
		},
		ifBlank: map[Role]string{Product: "sku"},
		// A product that awaits review is published as 2. One for search results only is not in the store's catalog.
		Flags: "2=no search=no", Variants: true, BrandPaths: true, WholePaths: true,
	}
}
