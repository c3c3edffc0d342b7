// Package backoff says how long to wait before trying something again.
package backoff

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	maxDelays = 100
	maxDelay  = 30 * 24 * time.Hour
	// jitter spreads the attempts of one outage, so that they do not all return at once.
	jitter = 0.1
)

// Schedule holds the waits between attempts, so it allows one more attempt than its length.
type Schedule []time.Duration

// UnmarshalText reads durations such as "5s,5m,2h".
func (s *Schedule) UnmarshalText(text []byte) error {
	var delays Schedule
	for part := range strings.SplitSeq(string(text), ",") {
		delay, err := time.ParseDuration(strings.TrimSpace(part))
		if err != nil || delay < 0 || delay > maxDelay {
			return fmt.Errorf("%q is not a delay from 0s to 720h, such as 5s, 30m or 2h", part)
		}
		delays = append(delays, delay)
	}
	if len(delays) > maxDelays {
		return fmt.Errorf("%d delays are more than the limit of %d", len(delays), maxDelays)
	}
	*s = delays
	return nil
}

// After returns the wait after a failed attempt, counted from 1, which is at least what the
// other side asked for. It returns false after the last attempt.
func (s Schedule) After(attempt int32, asked time.Duration) (time.Duration, bool) {
	if int(attempt) > len(s) {
		return 0, false
	}
	delay := max(s[attempt-1], asked)
	return delay + time.Duration(rand.Float64()*jitter*float64(delay)), true //nolint:gosec // Nothing secret.
}
