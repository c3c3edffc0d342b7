package blobstore

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// parameters reads a URL's query. One that is absent or empty reads as its type's zero. The first
// mistake is kept for finish, so that a reader need not check each.
type parameters struct {
	values url.Values
	known  []string
	err    error
}

func (p *parameters) refuse(err error) { p.err = cmp.Or(p.err, err) }

// finish also refuses a parameter that nothing has read, which is likely misspelt.
func (p *parameters) finish() error {
	for _, name := range slices.Sorted(maps.Keys(p.values)) {
		if !slices.Contains(p.known, name) {
			p.refuse(fmt.Errorf("there is no parameter %q", name))
		}
	}
	return p.err
}

func (p *parameters) text(name string) string {
	p.known = append(p.known, name)
	return p.values.Get(name)
}

func (p *parameters) optional(name string) *string {
	if text := p.text(name); text != "" {
		return &text
	}
	return nil
}

func (p *parameters) flag(name string) bool {
	return parsed(p, name, "true or false", strconv.ParseBool)
}

func (p *parameters) number(name string) int { return parsed(p, name, "a whole number", strconv.Atoi) }

func (p *parameters) duration(name string) time.Duration {
	return parsed(p, name, "a time with its unit, such as 1h", time.ParseDuration)
}

// choice takes the values' names in lower case, and ignores the case of what was given.
func choice[T any](p *parameters, name string, values map[string]T) T {
	return parsed(p, name, "one of "+strings.Join(slices.Sorted(maps.Keys(values)), ", "), func(text string) (T, error) {
		value, ok := values[strings.ToLower(text)]
		if !ok {
			return value, strconv.ErrSyntax
		}
		return value, nil
	})
}

func parsed[T any](p *parameters, name, form string, parse func(string) (T, error)) (value T) {
	if text := p.text(name); text != "" {
		var err error
		value, err = parse(text)
		if err != nil {
			p.refuse(fmt.Errorf("%s must be %s", name, form))
		}
	}
	return value
}
