package value_test

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"github.com/shelfrank/shelfrank/internal/ingest/value"
)

func timesIn(t testing.TB, zone string) value.Times {
	t.Helper()
	location, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	return value.Times{Zone: location, Latest: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}
}

// instants spells a time's one meaning in UTC, or each as "order=meaning".
func instants(p value.Times, s string) string {
	r, err := p.Parse(s)
	if err != nil {
		return strings.Split(err.Error(), " that")[0]
	}
	spell := func(micros int64) string { return time.UnixMicro(micros).UTC().Format("2006-01-02 15:04:05.999999") }
	if micros, ok := r.Under(value.AnyConvention); ok {
		return spell(micros)
	}
	var all []string
	for order, name := range []string{"dmy", "mdy", "ymd"} {
		if r.Possible.Has(order) {
			all = append(all, name+"="+spell(r.Values[order])[:10])
		}
	}
	return strings.Join(all, " ")
}

func TestParseTime(t *testing.T) {
	newYork := timesIn(t, "America/New_York")
	for want, spellings := range map[string][]string{
		"2025-05-13 13:55:16": {
			"2025-05-13 09:55:16", "2025-05-13T09:55:16", "2025-05-13T13:55:16Z", "2025-05-13 13:55:16 UTC", "2025-05-13 09:55:16 -0400",
			"2025-05-13T19:25:16+05:30", "2025-05-13 22:55:16+09", "2025-05-13 22:55:16 GMT+9", "2025-05-13 09:55:16 EDT", "2025-05-13 06:55:16 PDT",
			"2025/5/13 9:55:16", "13/05/2025 09:55:16", "5/13/2025 9:55:16 AM", "13.05.2025, 09.55.16", "13-May-25 09:55:16", "13 may 2025 9:55:16am",
			"May 13th, 2025 at 9:55:16 a.m.", "Tue, 13 May 2025 13:55:16 GMT", "Tue May 13 13:55:16 UTC 2025", "2025-May-13 09:55:16",
			"Tue May 13 2025 15:55:16 GMT+0200 (Central European Summer Time)", "2025. 5. 13. 오전 9:55:16", "2025년 5월 13일 (화) 09:55:16",
			"20250513095516", "20250513T135516Z", "1747144516", "1747144516.0", "1747144516000", "1747144516000000", "45790.413379629630",
			"２０２５-０５-１３ ０９:５５:１６",
		},
		"2025-05-13 13:55:16.25": {"2025-05-13T13:55:16.250Z", "1747144516250", "1747144516.25", "2025-05-13 09:55:16,25"},
		"2025-05-13 04:00:00":    {"2025-05-13", "20250513", "45790", "5/13/2025 12:00 AM"},
		"2025-05-13 16:30:00":    {"2025-05-13 12:30 PM", "2025-05-13 오후 12:30"},
		"2025-03-03 05:00:00":    {"03/03/2025"},
		"2024-12-31 05:00:00":    {"31/12/24"},
		"2025-11-02 06:30:00":    {"2025-11-02 01:30 EST"},

		"dmy=2025-02-01 mdy=2025-01-02":                {"01/02/2025", "1.2.2025"},
		"dmy=2010-01-12 mdy=2010-12-01 ymd=2012-01-10": {"12/1/10"},
		"dmy=2001-12-24 ymd=2024-12-01":                {"24.12.01"},
		"has a time zone":                              {"2025-05-13 09:55 CST", "2025-05-13 09:55 IST"},
		"is not a date": {
			"", "soon", "2025-02-30", "13/13/2025", "2025-05", "May 2025", "2025-05-13 24:00", "2025-05-13 9:5", "09:55", "2025-05-13 13:00 AM",
			"2025-05-13 09:55 +25:00", "1/2/3", "123", "20251301", "2025-05-13 09", "########", "2025-05-13 09:55 (Pacific)",
		},
	} {
		for _, in := range spellings {
			if got := instants(newYork, in); got != want {
				t.Errorf("Parse(%q) = %s, want %s", in, got, want)
			}
		}
	}
}

func TestADateStaysOnItsDayWhereMidnightIsSkipped(t *testing.T) {
	if got := instants(timesIn(t, "America/Sao_Paulo"), "2018-11-04"); got != "2018-11-04 03:00:00" {
		t.Errorf("got %s, want 01:00 in summer time", got)
	}
}

func TestSerialDatesMayCountFrom1904(t *testing.T) {
	p := timesIn(t, "UTC")
	p.Date1904 = true
	if instants(p, "44328.5") != "2025-05-13 12:00:00" {
		t.Errorf("got %s", instants(p, "44328.5"))
	}
}

func TestJoin(t *testing.T) {
	p := timesIn(t, "UTC")
	for _, cells := range [][2]string{
		{"2025-05-13", "18:00"}, {"5/13/2025", "6:00 PM"}, {"45790", "0.75"}, {"20250513", "18:00:00"}, {"2025-05-13 00:00:00", "18:00"}, {"2025-05-13 18:00", "18:00"},
	} {
		clock, ok := value.ParseClock(cells[1])
		if got := instants(p, p.Join(cells[0], clock)); !ok || got != "2025-05-13 18:00:00" {
			t.Errorf("%q gives %s", cells, got)
		}
	}
}

func TestEveryLayoutReadsBack(t *testing.T) {
	layouts := map[string]int{
		time.RFC3339: value.YMD, time.RFC1123Z: value.DMY, time.RubyDate: value.MDY, "2/1/2006 15:04:05 -0700": value.DMY,
		"1/2/06 3:04:05 PM -07:00": value.MDY, "06.01.02 15:04:05Z07:00": value.YMD, "January 2, 2006 15:04:05 -0700": value.MDY,
	}
	p := timesIn(t, "Asia/Seoul")
	rapid.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "quarter hours"))
		want := time.Unix(rapid.Int64Range(631152000, p.Latest.Unix()).Draw(t, "seconds"), 0).In(zone)
		for layout, order := range layouts {
			r, err := p.Parse(want.Format(layout))
			if got, ok := r.Under(value.Only(order)); err != nil || !ok || got != want.UnixMicro() {
				t.Fatalf("%q gives %v, %v", want.Format(layout), time.UnixMicro(got), err)
			}
		}
	})
}

func FuzzParseTime(f *testing.F) {
	for _, seed := range []string{"2025-05-13T09:55:16.5-04:00", "12/1/10 8:26 pm", "45790.5", "2025년 5월 13일", "Tue May 13 13:55:16 UTC 2025"} {
		f.Add(seed)
	}
	p := timesIn(f, "Europe/London")
	f.Fuzz(func(t *testing.T, s string) {
		r, err := p.Parse(s)
		if err == nil && r.Possible == 0 {
			t.Fatalf("%q has no reading and no error", s)
		}
		if clock, ok := value.ParseClock(s); ok {
			_, _ = p.Parse(p.Join(s, clock))
		}
		if want, wantErr := time.Parse(time.RFC3339, s); wantErr == nil && err == nil && r.Values[value.YMD] != want.UnixMicro() {
			t.Fatalf("%q is %v, want %v", s, time.UnixMicro(r.Values[value.YMD]), want)
		}
	})
}
