package backoff

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestScheduleText(t *testing.T) {
	var s Schedule
	if err := s.UnmarshalText([]byte(" 5s, 1h30m ,0s")); err != nil || !slices.Equal(s, Schedule{5 * time.Second, 90 * time.Minute, 0}) {
		t.Errorf("got %v, %v", s, err)
	}
	for _, text := range []string{"5", "5s,,1m", "-1s", "1d", "721h", strings.Repeat("1s,", maxDelays) + "1s"} {
		if err := s.UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestScheduleWaits(t *testing.T) {
	s := Schedule{10 * time.Second, 100 * time.Second}
	for _, tc := range []struct {
		attempt      int32
		asked, least time.Duration
	}{{1, 0, 10 * time.Second}, {2, time.Second, 100 * time.Second}, {1, time.Hour, time.Hour}} {
		seen := map[time.Duration]bool{}
		for range 100 {
			wait, ok := s.After(tc.attempt, tc.asked)
			if !ok || wait < tc.least || wait > tc.least+tc.least/10 {
				t.Fatalf("%+v: got %s, %v", tc, wait, ok)
			}
			seen[wait] = true
		}
		if len(seen) < 50 {
			t.Errorf("%+v: only %d different waits", tc, len(seen))
		}
	}
	if _, ok := s.After(3, time.Second); ok {
		t.Error("a fourth attempt was allowed")
	}
}
