package model

// TogetherEntry is a product that is bought with others. Its figures are nil for a storefront key.
type TogetherEntry struct {
	Rank    int
	Product *Product
	Score   *float64
	Orders  *int64
}
