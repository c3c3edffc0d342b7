package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// samples are measurements of one thing.
type samples[T cmp.Ordered] []T

// quantile returns the value that so large a share of the samples is below.
func (s samples[T]) quantile(share float64) T {
	return slices.Sorted(slices.Values(s))[min(int(share*float64(len(s))), len(s)-1)]
}

func (s samples[T]) median() T { return s.quantile(0.5) }

type times = samples[time.Duration]

func mean(s times) (total time.Duration) {
	for _, took := range s {
		total += took
	}
	return total / time.Duration(len(s))
}

// timed adds the time that work takes to the samples.
func timed(into *times, work func() error) error {
	start := time.Now()
	err := work()
	*into = append(*into, time.Since(start))
	return err
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

func report(what, figure string, notes ...string) {
	fmt.Printf("  %-52s %11s  %s\n", what, figure, strings.Join(notes, "; "))
}

func reportTime(what string, s times, notes ...string) {
	report(what, short(s.median()), append([]string{short(slices.Min(s)) + " to " + short(slices.Max(s))}, notes...)...)
}

func reportRate(what string, s samples[float64], notes ...string) {
	report(what, fmt.Sprintf("%.0f/s", s.median()), append([]string{fmt.Sprintf("%.0f to %.0f", slices.Min(s), slices.Max(s))}, notes...)...)
}

func reportRatio(what string, got float64) { report(what, fmt.Sprintf("%.2f×", got)) }

// atLeast and atMost report a ratio beside its target.
func atLeast(what string, got, target float64) {
	report(what, fmt.Sprintf("%.2f×", got), fmt.Sprintf("target at least %g×: %s", target, verdict(got >= target)))
}

func atMost(what string, got, target float64) {
	report(what, fmt.Sprintf("%.2f×", got), fmt.Sprintf("target at most %g×: %s", target, verdict(got <= target)))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func short(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= 100*time.Millisecond:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}
