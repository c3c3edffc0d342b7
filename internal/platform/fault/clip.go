package fault

import "strings"

const maxClip = 1000

// Clip makes any bytes, such as a failure's cause, into text of about 1,000 bytes at most, which
// PostgreSQL can store.
func Clip(text string) string {
	if len(text) > maxClip {
		text = text[:maxClip] + "…"
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")
}
