package logging

import (
	"io"
	"regexp"
)

// Each of the secrets has two groups, for the text before and after the secret, which are kept. None matches a quote or
// a backslash, so a line of JSON stays valid.
var secrets = []*regexp.Regexp{
	// An API key keeps its shop, and a webhook secret its prefix.
	regexp.MustCompile(`(shelfrank_[a-z0-9_-]+_)[A-Z2-7]{20,}()`),
	regexp.MustCompile(`(whsec_)[A-Za-z0-9+/=]+()`),
	// A password in a URL, which a mistyped one may hold unescaped.
	regexp.MustCompile(`(://[^\s:/"\\]*:)[^\s"\\]+(@)`),
	regexp.MustCompile(`(?i)([?&][\w-]*(?:password|secret|token|signature|key)=)[^\s&"\\]+()`),
}

// Redact hides API keys, webhook secrets, and passwords and tokens in URLs.
func Redact(text string) string {
	for _, secret := range secrets {
		text = secret.ReplaceAllString(text, "${1}REDACTED${2}")
	}
	return text
}

// redacting works on finished lines, so it also covers what libraries log, and errors that quote
// their input.
type redacting struct{ io.Writer }

func (w redacting) Write(line []byte) (int, error) {
	_, err := io.WriteString(w.Writer, Redact(string(line)))
	return len(line), err
}
