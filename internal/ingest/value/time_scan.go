package value

import (
	"strings"
	"time"
)

// field is one number of a date. Its length matters: 0012 is no day, and 7 no year.
type field struct{ value, digits int }

// written holds the parts of a time, before any order is given to its date.
type written struct {
	numbers [3]field
	count   int
	month   int // if it was given by name

	hasClock                     bool
	hour, minute, second, micros int
	meridiem                     byte // 'a', 'p' or 0

	hasOffset bool
	offset    time.Duration
	zone      string // an abbreviation other than UTC's
}

// scan takes s apart. It reports false if anything is left over.
func (w *written) scan(s string) bool {
	for s != "" {
		var ok bool
		switch c := s[0]; {
		case isDigit(c):
			s, ok = w.scanNumber(s)
		case isLetter(c):
			s, ok = w.scanWord(s)
		case c == '+' || c == '-' && w.hasClock && w.count > 0:
			s, ok = w.scanOffset(s)
		case c == '(' || c == '[':
			// A weekday, or a zone's name after its offset, adds nothing.
			end := strings.IndexAny(s, ")]")
			ok = end > 0 && (w.hasOffset || !w.hasClock)
			if ok {
				s = s[end+1:]
			}
		default:
			s = s[1:]
			ok = strings.IndexByte(" -/.,_", c) >= 0
		}
		if !ok {
			return false
		}
	}
	if w.meridiem != 0 {
		if !w.hasClock || w.hour > 12 && w.meridiem == 'a' {
			return false
		}
		w.hour %= 12
		if w.meridiem == 'p' {
			w.hour += 12
		}
	}
	return w.hour < 24 && w.minute < 60 && w.second < 60
}

func cutDigits(s string) (f field, rest string) {
	for ; f.digits < len(s) && isDigit(s[f.digits]); f.digits++ {
		if f.digits < 9 {
			f.value = f.value*10 + int(s[f.digits]-'0')
		}
	}
	return f, s[f.digits:]
}

func (w *written) scanNumber(s string) (string, bool) {
	f, rest := cutDigits(s)
	dated := w.count == 3 || w.count == 1 && w.numbers[0].digits == 8
	switch {
	case !w.hasClock && f.digits <= 2 && (strings.HasPrefix(rest, ":") || dated && strings.HasPrefix(rest, ".")):
		return w.scanClock(f.value, rest)
	case !w.hasClock && dated && f.digits == 6:
		w.hasClock = true
		w.hour = f.value / 10000
		w.minute = f.value / 100 % 100
		w.second = f.value % 100
		return rest, true
	case w.count == len(w.numbers):
		return "", false
	}
	w.numbers[w.count] = f
	w.count++
	return rest, true
}

// scanClock reads what follows the hour.
func (w *written) scanClock(hour int, s string) (string, bool) {
	sep := s[0]
	minute, s := cutDigits(s[1:])
	w.hasClock = true
	w.hour = hour
	w.minute = minute.value
	if minute.digits != 2 {
		return "", false
	}
	if s == "" || s[0] != sep {
		return s, true
	}
	second, s := cutDigits(s[1:])
	w.second = second.value
	if len(s) > 1 && (s[0] == '.' || s[0] == ',') && isDigit(s[1]) {
		_, rest := cutDigits(s[1:])
		w.micros = micros(s[1 : len(s)-len(rest)])
		s = rest
	}
	return s, second.digits == 2
}

func (w *written) scanOffset(s string) (string, bool) {
	hours, rest := cutDigits(s[1:])
	minutes := field{digits: 2}
	if hours.digits == 4 {
		minutes.value = hours.value % 100
		hours = field{hours.value / 100, 2}
	} else if strings.HasPrefix(rest, ":") {
		minutes, rest = cutDigits(rest[1:])
	}
	valid := w.offset == 0 && (hours.digits == 1 || hours.digits == 2) && hours.value <= 14 && minutes.digits == 2 && minutes.value < 60
	w.hasOffset = true
	w.offset = time.Duration(hours.value)*time.Hour + time.Duration(minutes.value)*time.Minute
	if s[0] == '-' {
		w.offset = -w.offset
	}
	return rest, valid
}

func (w *written) scanWord(s string) (string, bool) {
	end := 0
	for end < len(s) && isLetter(s[end]) {
		end++
	}
	word, rest := s[:end], s[end:]
	switch word {
	case "T":
		return rest, true
	case "Z", "UTC":
		w.hasOffset = true
		return rest, true
	}
	word = strings.ToLower(word)
	switch word {
	case "t", "at", "of", "st", "nd", "rd", "th":
		return rest, true
	case "z", "utc", "gmt":
		w.hasOffset = true
		return rest, true
	case "am", "pm":
		w.meridiem = word[0]
		return rest, true
	case "a", "p":
		w.meridiem = word[0]
		return strings.CutPrefix(strings.ToLower(rest), ".m")
	}
	if len(word) >= 3 {
		for i, name := range calendarWords {
			if !strings.HasPrefix(name, word) {
				continue
			}
			if i >= 12 {
				return rest, true
			}
			first := w.month == 0
			w.month = i + 1
			return rest, first
		}
	}
	first := w.zone == ""
	w.zone = word
	return rest, first && w.hasClock
}

var calendarWords = strings.Fields(`january february march april may june july august september october november december
	monday tuesday wednesday thursday friday saturday sunday`)
