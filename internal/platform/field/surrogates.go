package field

import (
	"bytes"
	"encoding/hex"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	unicodeEscape = len(`\u0000`)
	// flaggedSurrogate is what a decoder makes of a surrogate that FlagSurrogates has flagged.
	flaggedSurrogate = "\x00\uFFFD"
)

// FlagSurrogates prepares JSON, or a GraphQL string, for decoding. Decoders turn every lone
// surrogate, such as \ud800, into the same character, and so would merge IDs that differ. This
// puts \u0000 before each, which [Text] refuses by name and PostgreSQL cannot store, so that it
// costs only the item that holds it. Text with none is returned as it is.
func FlagSurrogates(text []byte) []byte {
	var flagged []byte
	copied := 0
	for at := 0; at < len(text); {
		skip := bytes.IndexByte(text[at:], '\\')
		if skip < 0 {
			break
		}
		at += skip
		switch unit := escapedUnit(text[at:]); {
		case !utf16.IsSurrogate(unit):
			// This also passes over the second half of an escaped backslash.
			at += 2
		case utf16.DecodeRune(unit, escapedUnit(text[at+unicodeEscape:])) != utf8.RuneError:
			at += 2 * unicodeEscape
		default:
			flagged, copied = append(append(flagged, text[copied:at]...), `\u0000`...), at
			at += unicodeEscape
		}
	}
	if flagged == nil {
		return text
	}
	return append(flagged, text[copied:]...)
}

// escapedUnit returns the UTF-16 code unit whose escape begins the text, or 0.
func escapedUnit(text []byte) rune {
	var unit [2]byte
	if len(text) < unicodeEscape || text[0] != '\\' || text[1] != 'u' {
		return 0
	}
	if _, err := hex.Decode(unit[:], text[2:unicodeEscape]); err != nil {
		return 0
	}
	return rune(unit[0])<<8 | rune(unit[1])
}
