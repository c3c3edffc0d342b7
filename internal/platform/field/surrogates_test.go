package field_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/shelfrank/shelfrank/internal/platform/field"
)

func TestFlagSurrogates(t *testing.T) {
	for text, want := range map[string]string{
		`"c\ud800"`:            `"c\u0000\ud800"`,
		`"\uDC00\uD800"`:       `"\u0000\uDC00\u0000\uD800"`,
		`"\ud83d\ud83d\ude00"`: `"\u0000\ud83d\ud83d\ude00"`,
		`"\\ud800 \\\ud800"`:   `"\\ud800 \\\u0000\ud800"`,
		`"\ufffd \ud7ff \n"`:   `"\ufffd \ud7ff \n"`,
		`"\ud80`:               `"\ud80`,
		`\ud800\`:              `\u0000\ud800\`,
	} {
		given := []byte(text)
		if got := string(field.FlagSurrogates(given)); got != want || string(given) != text {
			t.Errorf("%s gave %s and became %s, want %s", text, got, given, want)
		}
	}
}

func TestOnlyWholeUTF16IsAccepted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		units := rapid.SliceOf(rapid.SampledFrom([]uint16{'a', '\\', 'u', 0xd7ff, 0xd800, 0xdbff, 0xdc00, 0xdfff, 0xfffd})).Draw(t, "units")
		quoted := []byte{'"'}
		for _, unit := range units {
			quoted = fmt.Appendf(quoted, `\u%04x`, unit)
		}
		var decoded string
		if err := json.Unmarshal(field.FlagSurrogates(append(quoted, '"')), &decoded); err != nil {
			t.Fatal(err)
		}
		runes := utf16.Decode(units)
		text, err := field.Text("id", decoded, field.MaxName)
		if whole := slices.Equal(utf16.Encode(runes), units); whole != (err == nil) || whole && text != string(runes) {
			t.Fatalf("%s gave %q, %v", quoted, text, err)
		}
	})
}
