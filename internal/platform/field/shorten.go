package field

import (
	"crypto/sha256"
	"fmt"
)

// ShortID returns text as an ID that is not too long. One that was ends in a digest of the whole, so different texts stay different.
func ShortID(text string) string {
	if runes := []rune(text); len(runes) > MaxID {
		return fmt.Sprintf("%s…%.6x", string(runes[:MaxID-13]), sha256.Sum256([]byte(text)))
	}
	return text
}
