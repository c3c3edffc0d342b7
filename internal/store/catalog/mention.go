package catalog

// Mention is what a file of orders or events says of a product. It fills what the catalog lacks.
type Mention struct {
	ID, Name, URL string
	Brand         Label
	Categories    []Path
	// OrderLines counts the file's sales of the product.
	OrderLines int
}
