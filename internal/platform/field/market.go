package field

import "strings"

// Market returns a market's name as it is stored, which is in lower case. It may be empty.
func Market(raw string) (string, error) {
	market, err := OptionalID("market", raw)
	// Some letters have two lower-case forms and one upper-case form, as the Greek sigma has.
	return strings.ToLower(strings.ToUpper(market)), err
}
