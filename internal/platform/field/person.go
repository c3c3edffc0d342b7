package field

import (
	"regexp"
	"strings"
	"unicode"
)

// placeholders are what exports write for a buyer who has no account, in lower case and without spaces or signs.
var placeholders = map[string]bool{
	"guest": true, "guestuser": true, "guestcustomer": true, "guestcheckout": true, "guestorder": true,
	"anonymous": true, "anonymoususer": true, "anon": true, "unknown": true, "unregistered": true, "notloggedin": true, "notset": true,
	"none": true, "null": true, "nil": true, "na": true, "nonmember": true, "nocustomer": true, "noemail": true,
	"walkin": true, "walkincustomer": true, "cashcustomer": true,
	"gast": true, "anonym": true, "invité": true, "anonyme": true, "invitado": true, "anónimo": true, "ospite": true, "convidado": true,
	"gość": true, "gosc": true, "niezarejestrowany": true, "anonim": true, "anonimowy": true, "gäst": true, "gæst": true, "gjest": true, "vieras": true,
	"vendég": true, "host": true, "hosť": true, "gost": true, "misafir": true, "oaspete": true, "vizitator": true, "visitante": true, "visiteur": true,
	"invite": true, "anonimo": true, "anônimo": true, "anoniem": true, "gastkunde": true, "gastbestellung": true, "unbekannt": true, "laufkunde": true,
	"гость": true, "гість": true, "гост": true, "аноним": true, "επισκέπτης": true, "tamu": true, "khách": true, "kháchlẻ": true,
	"访客": true, "訪客": true, "遊客": true, "匿名": true, "게스트": true, "زائر": true, "ضيف": true, "אורח": true,
	"비회원": true, "ゲスト": true, "非会員": true, "游客": true,
}

// IsPlaceholder reports whether a file's cell for a buyer names nobody, as 0, -1, "Guest" and a UUID of zeros do.
func IsPlaceholder(cell string) bool {
	if strings.Trim(cell, "0-.") == "" || cell == "-1" {
		return true
	}
	word := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, cell)
	return placeholders[word]
}

// address matches an e-mail address, also where JSON or a URL has escaped it, or where its end was cut off.
var address = regexp.MustCompile(`[^\s\x00-\x1f"<>(),;:{}\[\]]+(@|%40|\\u0040)[^\s\x00-\x1f"<>(),;:{}\[\]]*`)

// Mask returns a star for each byte of a text.
func Mask(text string) string { return strings.Repeat("*", len(text)) }

// MaskAddresses hides the e-mail addresses in a text that is to be kept, and leaves its length as it is.
func MaskAddresses(text string) string { return address.ReplaceAllStringFunc(text, Mask) }
