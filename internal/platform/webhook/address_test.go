package webhook

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
)

// Check is a pure function: nothing here opens a connection.
func TestCheck(t *testing.T) {
	office := Allowed{netip.MustParsePrefix("10.1.0.0/16"), netip.MustParsePrefix("fe80::/64")}
	for _, tc := range []struct {
		allowed Allowed
		addrs   string
		want    bool
	}{
		{nil, "11.0.0.1 172.32.0.1 100.128.0.1 223.255.255.1 2600::1 ::ffff:11.0.0.1 64:ff9b::b00:1", true},
		{nil, "127.0.0.1 127.9.9.9 0.0.0.0 10.0.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255", false},
		{nil, ":: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1", false},
		{nil, "::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1", false},
		{office, "10.1.2.3 ::ffff:10.1.2.3 fe80::1%eth0 11.0.0.1", true},
		{office, "10.2.0.1 127.0.0.1", false},
	} {
		for addr := range strings.FieldsSeq(tc.addrs) {
			if err := tc.allowed.Check(netip.MustParseAddr(addr)); (err == nil) != tc.want {
				t.Errorf("%s with %v allowed: got %v, want permitted = %v", addr, tc.allowed, err, tc.want)
			}
		}
	}
}

func TestCheckRefusesWhatTheStandardLibraryCallsInternal(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	starts := [][]byte{{}, {10}, {127}, {169, 254}, {172}, {192, 168}, {0xfd}, {0xfe, 0x80}}
	for i := range 20_000 {
		raw := make([]byte, 4+i%2*12)
		_, _ = random.Read(raw)
		copy(raw, starts[i/2%len(starts)])
		addr, _ := netip.AddrFromSlice(raw)
		if internal := addr.IsPrivate() || !addr.IsGlobalUnicast(); internal && Allowed(nil).Check(addr) == nil {
			t.Fatalf("%s is permitted", addr)
		}
	}
}

func TestAllowedText(t *testing.T) {
	var a Allowed
	if err := a.UnmarshalText([]byte("10.0.0.0/8, 127.0.0.1,::1/128,")); err != nil || fmt.Sprint(a) != "[10.0.0.0/8 127.0.0.1/32 ::1/128]" {
		t.Errorf("got %v, %v", a, err)
	}
	for _, text := range []string{"localhost", "10.0.0.0/33", "10/8"} {
		if err := a.UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
