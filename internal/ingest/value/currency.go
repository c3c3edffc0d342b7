package value

import (
	"slices"
	"strings"

	"github.com/bojanz/currency"
)

// currencySigns gives the currencies that a sign or word may stand for.
var currencySigns = func() map[string][]string {
	signs := map[string][]string{}
	for names, codes := range map[string]string{
		"$":      "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP BRL BBD BMD BSD BZD FJD GYD JMD KYD NAD TTD XCD",
		"£":      "GBP EGP GIP FKP SHP",
		"¥ 元":    "JPY CNY TWD",
		`\`:      "KRW JPY", // Korean and Japanese code pages put their currency's sign at the backslash.
		"KR":     "SEK NOK DKK ISK",
		"RS ₨":   "INR PKR LKR NPR MUR",
		"€ EURO": "EUR", "₩ 원": "KRW", "円": "JPY", "RMB": "CNY", "₹": "INR", "₽": "RUB", "₺ TL": "TRY", "₫ Đ": "VND",
		"₱": "PHP", "฿": "THB", "₪": "ILS", "₴": "UAH", "₦": "NGN", "ZŁ": "PLN", "KČ": "CZK", "FT": "HUF", "LEI": "RON",
		"FR": "CHF", "RP": "IDR", "RM": "MYR", "R": "ZAR", "R$": "BRL", "US$": "USD", "C$ CA$": "CAD", "A$ AU$": "AUD",
		"NZ$": "NZD", "S$": "SGD", "HK$": "HKD", "NT$": "TWD", "MX$": "MXN",
	} {
		for name := range strings.FieldsSeq(names) {
			signs[name] = strings.Fields(codes)
		}
	}
	return signs
}()

// IsCurrency reports whether unit is a currency's code or sign.
func IsCurrency(unit string) bool {
	unit = strings.ToUpper(unit)
	return currencySigns[unit] != nil || len(unit) == 3 && currency.IsValid(unit)
}

// MeansCurrency reports whether every word of unit, such as "$" or "$ USD", may stand for the currency with this code.
func MeansCurrency(unit, code string) bool {
	if unit == code {
		return true
	}
	for word := range strings.FieldsSeq(strings.ToUpper(unit)) {
		if word != code && !slices.Contains(currencySigns[word], code) {
			return false
		}
	}
	return true
}

// IsPieces reports whether unit only says that a number is a count.
func IsPieces(unit string) bool {
	switch strings.ToLower(unit) {
	case "x", "pc", "pcs", "piece", "pieces", "unit", "units", "item", "items", "ea", "each", "stk", "개", "個":
		return true
	}
	return false
}

// IsMeasure reports whether unit is one in which goods are weighed or cut, and priced. Grams and the like are not:
// a price beside "500 g" is hardly for one.
func IsMeasure(unit string) bool {
	switch strings.TrimSuffix(strings.ToLower(unit), ".") {
	case "kg", "kgs", "kilo", "kilos", "кг", "lb", "lbs", "m", "м", "metre", "metres", "meter", "meters", "lfm", "m²", "qm", "sqm",
		"yd", "yds", "yard", "yards", "ft", "l", "л", "ltr", "litre", "litres", "liter", "liters", "gal":
		return true
	}
	return false
}
