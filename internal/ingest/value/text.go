package value

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Trim removes a cell's padding, with the invisible characters that come of copying and joining files.
func Trim(s string) string {
	if s == "" || isPlain(s[0]) && isPlain(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, func(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' || c == '\u200b' })
}

func isPlain(c byte) bool { return ' ' < c && c <= '~' }

// Unguard removes the apostrophe with which an export keeps a spreadsheet from taking a cell for
// a formula. WooCommerce writes a draft's -1 so.
func Unguard(s string) string {
	if len(s) > 1 && s[0] == '\'' && strings.IndexByte("=+-@", s[1]) >= 0 {
		return s[1:]
	}
	return s
}

// IsMissing reports whether a trimmed cell is empty, or is how a program writes "no value".
func IsMissing(s string) bool {
	switch s {
	case "", "-", "NULL", "null", "Null", "(null)", `\N`, "NaN", "nan", "NaT", "None", "N/A", "n/a", "<NA>", "undefined",
		"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!":
		return true
	}
	return false
}

// Word folds a name or a keyword to its lower-case letters and digits: "Order_Date" and "order date" are one word.
func Word(s string) string {
	if !isASCII(s) {
		s = norm.NFKC.String(s)
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, s)
}

// ShopifyTips is a pattern for the names that Shopify gives to the line of a tip, in exports and webhooks alike.
const ShopifyTips = "tip|trinkgeld|pourboire|propina|mancia|gorjeta|fooi"

// ErrRuinedID is for an ID such as 1.23457E+12. Its text follows the quoted value.
var ErrRuinedID = errors.New("is an ID that a spreadsheet rounded, and its digits are lost: export the file again, and open this column as text")

var scientific = regexp.MustCompile(`^\d([.,]\d+[eE]\+?|[eE]\+)\d+$`)

// ParseID reads an ID from a trimmed text cell. Leading zeros and case are kept.
func ParseID(s string) (string, error) {
	// A Mac may save an accent or a Korean syllable in parts.
	if !isASCII(s) {
		s = norm.NFC.String(s)
	}
	// Exports protect digits from spreadsheets by writing ="007" or '007.
	if len(s) > 3 && strings.HasPrefix(s, `="`) && strings.HasSuffix(s, `"`) {
		s = Trim(s[2 : len(s)-1])
	} else if len(s) > 1 && s[0] == '\'' && isDigit(s[1]) {
		s = s[1:]
	}
	if len(s) > 3 && (s[1] == '.' || s[1] == ',' || s[2] == '+') && scientific.MatchString(s) {
		return "", ErrRuinedID
	}
	// A column of whole numbers with gaps comes out of a data frame as floats.
	if n := len(s) - 2; n > 0 && (s[n:] == ".0" || s[n:] == ",0") && allDigits(s[:n]) {
		if n > 16 || n == 16 && s[:n] > "9007199254740992" {
			return "", ErrRuinedID
		}
		return s[:n], nil
	}
	return s, nil
}

// ParseStoredID reads an ID from a number cell. A float holds 15 digits, so a longer one is ruined.
func ParseStoredID(s string, float bool) (string, error) {
	if float && len(s) > 15 && allDigits(s) {
		return "", ErrRuinedID
	}
	if !scientific.MatchString(s) {
		return ParseID(s)
	}
	d, err := ParseStored(s, float)
	if n, whole := d.Integer(); err == nil && whole && n < 1e15 {
		return strconv.FormatInt(n, 10), nil
	}
	return "", ErrRuinedID
}

// ParseFlag reads a yes or a no, as Word folds it. It reports false for anything else.
func ParseFlag(s string) (yes, ok bool) {
	switch s {
	case "1", "true", "t", "yes", "y", "on", "예":
		return true, true
	case "0", "false", "f", "no", "n", "off", "아니오", "아니요":
		return false, true
	}
	return false, false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] > unicode.MaxASCII {
			return false
		}
	}
	return true
}
