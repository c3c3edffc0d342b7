package limits

import (
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"

	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// flagSurrogates applies field.FlagSurrogates to a query's strings. Block strings and comments have
// no escapes, so what looks like one there stays. The parser reports what ends the search early.
func flagSurrogates(text string, tokens int) string {
	if len(field.FlagSurrogates([]byte(text))) == len(text) {
		return text
	}
	// A token's position counts characters.
	query, tokenizer := []rune(text), lexer.New(&ast.Source{Input: text})
	var flagged strings.Builder
	copied := 0
	for range tokens {
		token, err := tokenizer.ReadToken()
		if err != nil || token.Kind == lexer.EOF {
			break
		}
		if token.Kind == lexer.String {
			flagged.WriteString(string(query[copied:token.Pos.Start]))
			flagged.Write(field.FlagSurrogates([]byte(string(query[token.Pos.Start:token.Pos.End]))))
			copied = token.Pos.End
		}
	}
	return flagged.String() + string(query[copied:])
}
