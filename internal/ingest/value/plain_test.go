package value

import "testing"

// FuzzParsePlain checks that the short cut changes no answer.
func FuzzParsePlain(f *testing.F) {
	for _, seed := range []string{"12", "4.50", "0.0", "007", "1.234", "1.2345", "1.", "999999999999999999", "0.0000000000000001"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if got, ok := parsePlain(s); ok {
			if want, err := parseWritten(s); err != nil || got != want {
				t.Fatalf("%q is %v, want %v (%v)", s, got, want, err)
			}
		}
	})
}
