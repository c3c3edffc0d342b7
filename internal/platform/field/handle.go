package field

import (
	"regexp"
	"strings"
)

var handlePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,62}$`)

// IsHandle reports whether the text could be a shelf's handle.
func IsHandle(text string) bool { return handlePattern.MatchString(text) }

// HandleOrNone returns the handle that an order's line carries, or "" if it could be none. Shoppers can
// write it, so it is never a reason to refuse the order.
func HandleOrNone(raw string) string {
	handle := strings.TrimSpace(raw)
	if !IsHandle(handle) {
		return ""
	}
	return handle
}
