// Package search turns what a person types into patterns that PostgreSQL can match: every word must
// occur somewhere, in any order, whatever its case and accents.
//
// The patterns spell out each letter's variants, because lower() and ILIKE go by the database's
// locale, and in the C locale they know only ASCII.
package search

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// maxWords is how many words of a search count. PostgreSQL keeps 32 compiled patterns, and with
// more in one statement it would compile them again for every row.
const maxWords = 10

// accents matches the combining marks that follow a letter in decomposed text.
const accents = "[\u0300-\u036f]*"

// Patterns returns a regular expression for each word of the text, for use as
// `column ~ ALL(patterns)`. Blank text gives none, which every row matches. Of more than maxWords
// words, the longest count. The name is that of the argument, for a fault.
func Patterns(name, text string) ([]string, error) {
	text, err := field.Text(name, text, field.MaxName)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(fold(text))
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	patterns := make([]string, min(len(words), maxWords))
	for i := range patterns {
		patterns[i] = pattern(words[i])
	}
	return patterns, nil
}

// fold returns the text in lower case and without accents, with ss for ß.
func fold(text string) string {
	folded := strings.Map(func(r rune) rune {
		if isAccent(r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFD.String(text))
	return norm.NFC.String(strings.ReplaceAll(folded, "ß", "ss"))
}

func isAccent(r rune) bool { return r >= 0x300 && r <= 0x36f }

func pattern(word string) string {
	parts := strings.Split(word, "ss")
	for i, part := range parts {
		var letters strings.Builder
		for _, r := range part {
			letters.WriteString(letter(r))
		}
		parts[i] = letters.String()
	}
	return strings.Join(parts, "(?:"+letter('s')+letter('s')+"|[ßẞ])")
}

func letter(r rune) string {
	if all, ok := variants()[string(r)]; ok {
		return "[" + all + "]" + accents
	}
	return regexp.QuoteMeta(string(r))
}

// variants returns, by folded letter, all the letters that fold to it.
var variants = sync.OnceValue(func() map[string]string {
	byFolded := map[string]string{}
	for r := range rune(0x20000) { // No letter above this has a case.
		if unicode.In(r, unicode.Upper, unicode.Lower, unicode.Title) || unicode.SimpleFold(r) != r {
			byFolded[fold(string(r))] += string(r)
		}
	}
	return byFolded
})
