package catalog

// Mention is what a file of orders or events says of a product. It fills what the catalog lacks.
type Mention struct {
	ID, Name, URL string
	Brand         Label
	Categories    []Path
	// OtherNames holds a few more of the names on its lines, which may show that two products share the ID.
	OtherNames []string `json:",omitempty"`
	// OrderLines counts the file's sales of the product.
	OrderLines int
}
