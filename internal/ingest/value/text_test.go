package value_test

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

const ruined = ""

func TestParseID(t *testing.T) {
	for in, want := range map[string]string{
		"17850.0": "17850", "17850,0": "17850", "00123": "00123", `="007"`: "007", "'007": "007", "85123a": "85123a", "1.10": "1.10",
		"12E45": "12E45", "Cafe\u0301": "Café", "1E5": "1E5", "v1.0": "v1.0", "2103807459595387724": "2103807459595387724",
		"2.10381E+18": ruined, "2,10381E+18": ruined, "4e+12": ruined, "4.90123E12": ruined, "2103807459595387648.0": ruined,
	} {
		if got, err := value.ParseID(in); got != want || (err != nil) != (want == ruined) {
			t.Errorf("ParseID(%q) = %q, %v, want %q", in, got, err, want)
		}
	}
}

func TestParseStoredID(t *testing.T) {
	for in, want := range map[string]string{
		"85048": "85048", "85048.0": "85048", "4.901234567894E12": "4901234567894", "2.10381E+18": ruined, "2103807459595380000": ruined,
	} {
		if got, err := value.ParseStoredID(in, true); got != want || (err != nil) != (want == ruined) {
			t.Errorf("ParseStoredID(%q) = %q, %v, want %q", in, got, err, want)
		}
	}
}

func TestMeansCurrency(t *testing.T) {
	for unit, want := range map[string]bool{"$": true, "cad": true, "CA$": true, "$ CAD": true, "US$": false, "$ USD": false, "€": false, "k": false} {
		if got := value.MeansCurrency(unit, "CAD"); got != want {
			t.Errorf("MeansCurrency(%q, CAD) = %t", unit, got)
		}
	}
}

func FuzzParseID(f *testing.F) {
	for _, seed := range []string{"17850.0", `="007"`, "2.10381E+18", "'0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if id, err := value.ParseID(s); err == nil && !strings.Contains(norm.NFC.String(s), id) {
			t.Fatalf("%q became %q", s, id)
		}
		_, _ = value.ParseStoredID(s, true)
	})
}
