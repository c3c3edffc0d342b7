package value

import (
	"cmp"
	"strings"
	"time"
)

// zoneHours holds the abbreviations that have one meaning in practice. CST, IST and BST do not.
var zoneHours = map[string]time.Duration{
	"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
	"CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "KST": 9, "JST": 9, "SGT": 8, "HKT": 8, "AEST": 10, "AEDT": 11,
}

// zoneCities holds the names that Ruby on Rails, and so Square, has for zones, where they are no IANA city.
var zoneCities = map[string]string{
	"Eastern Time (US & Canada)": "New_York", "Central Time (US & Canada)": "Chicago", "Mountain Time (US & Canada)": "Denver",
	"Pacific Time (US & Canada)": "Los_Angeles", "Atlantic Time (Canada)": "Halifax", "Indiana (East)": "Indiana/Indianapolis",
	"Arizona": "Phoenix", "Alaska": "Juneau", "Hawaii": "Honolulu", "Saskatchewan": "Regina", "Newfoundland": "St_Johns",
	"utc": "UTC", "Edinburgh": "London", "Osaka": "Tokyo", "Sapporo": "Tokyo", "Wellington": "Auckland",
}

// ParseZone reads a zone's IANA name, its city, or a name such as "Eastern Time (US & Canada)". It returns nil for any other.
func ParseZone(name string) *time.Location {
	for _, region := range [...]string{"", "America/", "Europe/", "Australia/", "Asia/", "Pacific/"} {
		if zone, err := time.LoadLocation(region + cmp.Or(zoneCities[name], strings.ReplaceAll(name, " ", "_"))); err == nil && name != "Local" {
			return zone
		}
	}
	return nil
}
