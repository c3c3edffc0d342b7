package outbox

import "testing"

func TestMaskingAndUnmasking(t *testing.T) {
	for address, want := range map[string]string{
		"https://shop.invalid/a@b?c=d:e@f":      "https://shop.invalid/a@b?c=d:e@f",
		"https://shop.invalid?mail=a:b@c":       "https://shop.invalid?mail=a:b@c",
		"https://@shop.invalid":                 "https://@shop.invalid",
		"https://ann:secret@shop.invalid:8443/": "https://ann:••••@shop.invalid:8443/",
		"https://ann:p@s:s%2F@shop.invalid/@":   "https://ann:••••@shop.invalid/@",
		"https://:secret@shop.invalid":          "https://:••••@shop.invalid",
		"https://token@shop.invalid":            "https://••••@shop.invalid",
		"https://token:@shop.invalid":           "https://••••:@shop.invalid",
	} {
		masked := (&Webhook{URL: address}).MaskedURL()
		if restored, err := unmask(masked, address); masked != want || restored != address || err != nil {
			t.Errorf("%s is masked as %s, and restored as %s (%v)", address, masked, restored, err)
		}
	}
	for _, edited := range []string{
		"https://ann:••••@other.invalid/", "https://ann:••••@shop.invalid:1/", "http://ann:••••@shop.invalid/",
		"https://bob:••••@shop.invalid/", "https://ann:•••@shop.invalid/", "https://••••@shop.invalid/",
	} {
		if restored, err := unmask(edited, "https://ann:secret@shop.invalid/"); err == nil {
			t.Errorf("%s is restored as %s", edited, restored)
		}
	}
}
