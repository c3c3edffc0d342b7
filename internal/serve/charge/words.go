package charge

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The words by which shops name what is no product, in lower case.
var (
	// sureWords name a charge, and hardly ever goods.
	sureWords = wordSet(`postage shipping fee fees charges surcharge surcharges gratuity versand livraison
		envío spedizione frete frakt wysyłka доставка szállítás doprava poštovné fragt toimituskulut kargo envio`)
	// sureEndings do the same in languages that join their words.
	sureEndings = strings.Fields(`versandkosten gebühr gebühren zuschlag verzendkosten toeslag avgift 送料 手数料 배송비 택배비 수수료 运费 運費 手续费`)
	// doubtfulWords may name goods too: a carriage clock, an owner's manual, filter tips.
	doubtfulWords = wordSet(`carriage delivery freight handling packing charge tip tips donation discount discounts coupon rebate refund
		adjustment adjustments adjust correction rounding commission manual misc miscellaneous debt tax vat duty duties insurance
		porto rabatt trinkgeld pfand nachnahme frais remise pourboire descuento propina gastos sconto spese mancia korting fooi desconto taxa
		скидка 値引き 割引 할인 折扣`)
	// groceryWords are the doubtful words that also name what is weighed, and so has a new price on each line: beef tips.
	groceryWords = wordSet(`tip tips porto frais manual`)
	// qualifiers stand beside those words, and name no goods either.
	qualifiers = wordSet(`standard express expedited priority economy tracked signed recorded special next same day days overnight first second class
		st nd international domestic local overseas worldwide uk us eu europe free flat rate extra additional return returns upgrade
		order payment cod bank cash sales price cost costs service processing protection method entry code bad line item
		dhl ups usps fedex dpd gls royal mail courier and on of for de di port und paket verpackung`)
	// subjects say what a charge is for if a sure word ends the name: a card fee, but not a special delivery card.
	subjects = wordSet(`amazon ebay etsy paypal stripe klarna marketplace dotcom platform card credit transaction booking admin administration setup restocking
		cancellation late convenience customs import fuel environmental recycling rush small minimum gift wrap wrapping packaging pickup listing referral
		ground air saturday weekend postal parcel pallet`)
	// details lead from a charge to its place or carrier: shipping to Germany.
	details = wordSet(`to by via nach vers`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// wordsOf splits a name at all but letters.
func wordsOf(name string) []string {
	return strings.FieldsFunc(norm.NFKC.String(strings.ToLower(name)), func(r rune) bool { return !unicode.IsLetter(r) })
}

func isSure(word string) bool {
	return sureWords[word] || slices.ContainsFunc(sureEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

func isChargeWord(word string) bool { return isSure(word) || doubtfulWords[word] }

// Suggests reports whether a short name has a word for a charge, as "Pallet freight" and "Freight train" do.
func Suggests(name string) bool {
	words := wordsOf(name)
	return len(words) <= 5 && slices.ContainsFunc(words, func(w string) bool { return isChargeWord(w) && !groceryWords[w] })
}

// Names reports whether a name is nothing but a charge's: none of its words could name goods. "Grüne Fee" is an absinthe.
// What follows a sure charge's "to", or the word code, is passed over.
func Names(name string) bool {
	words := wordsOf(name)
	for i, word := range words {
		if (word == "code" || details[word] && slices.ContainsFunc(words[:i], isSure)) && namesNoGoods(words[:i]) {
			return true
		}
	}
	if len(words) > 0 && isSure(words[len(words)-1]) {
		words = slices.DeleteFunc(words, func(w string) bool { return subjects[w] })
	}
	return namesNoGoods(words)
}

// namesNoGoods reports whether the words are those of charges, and their qualifiers. A manual at the end is a book, unless it stands alone.
func namesNoGoods(words []string) bool {
	return slices.ContainsFunc(words, isChargeWord) && (len(words) == 1 || words[len(words)-1] != "manual") &&
		!slices.ContainsFunc(words, func(w string) bool { return !isChargeWord(w) && !qualifiers[w] })
}
