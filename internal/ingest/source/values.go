package source

import (
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/money"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// Text reads a platform's string or number as text that can be stored, composed as an import composes it.
func Text(value gjson.Result) string {
	if value.Type != gjson.String && value.Type != gjson.Number {
		return ""
	}
	return norm.NFC.String(strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(value.String(), "\x00", ""), "")))
}

// maxExponent keeps a number such as 1e999999999 from being written out.
const maxExponent = 40

// Amount reads a number, which platforms write with or without quotes.
func Amount(text string) (decimal.Decimal, bool) {
	if len(text) > 2*maxExponent {
		return decimal.Zero, false
	}
	d, err := decimal.NewFromString(text)
	if err != nil || d.Exponent() > maxExponent || d.Exponent() < -maxExponent {
		return decimal.Zero, false
	}
	return d, true
}

// Price reads a product's price in minor units, or catalog.NoPrice if it has no usable one.
func Price(text string, currency money.Currency) int64 {
	if d, ok := Amount(text); ok {
		if minor, err := currency.Parse("price", d.StringFixed(currency.Digits)); err == nil {
			return minor
		}
	}
	return catalog.NoPrice
}

// Link returns an address that the catalog takes, or "": a bad picture is no reason to refuse its product.
func Link(text string) *string {
	link, _ := field.Link("link", text)
	return &link
}

// Clipped cuts text to so many characters.
func Clipped(text string, limit int) string {
	for at := range text {
		limit--
		if limit < 0 {
			return strings.TrimSpace(text[:at])
		}
	}
	return text
}

// Tags returns as many of the tags as the catalog takes.
func Tags(all []string) *[]string {
	tags := []string{}
	for _, tag := range all {
		tag = Clipped(strings.TrimSpace(tag), catalog.MaxTagLength)
		if tag != "" && len(tags) < catalog.MaxTags {
			tags = append(tags, tag)
		}
	}
	return &tags
}
