package webhook

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"time"
)

// notPublic lists the blocks that are set aside from the public internet. For IPv6 it need only
// list those within globalUnicast.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),       // this network
	netip.MustParsePrefix("10.0.0.0/8"),      // private
	netip.MustParsePrefix("100.64.0.0/10"),   // carrier-grade NAT
	netip.MustParsePrefix("127.0.0.0/8"),     // loopback
	netip.MustParsePrefix("169.254.0.0/16"),  // link-local
	netip.MustParsePrefix("172.16.0.0/12"),   // private
	netip.MustParsePrefix("192.0.0.0/24"),    // protocol assignments
	netip.MustParsePrefix("192.0.2.0/24"),    // documentation
	netip.MustParsePrefix("192.88.99.0/24"),  // 6to4 relays
	netip.MustParsePrefix("192.168.0.0/16"),  // private
	netip.MustParsePrefix("198.18.0.0/15"),   // benchmarking
	netip.MustParsePrefix("198.51.100.0/24"), // documentation
	netip.MustParsePrefix("203.0.113.0/24"),  // documentation
	netip.MustParsePrefix("224.0.0.0/3"),     // multicast, reserved and broadcast
	netip.MustParsePrefix("2001::/23"),       // protocol assignments, with Teredo
	netip.MustParsePrefix("2001:db8::/32"),   // documentation
	netip.MustParsePrefix("2002::/16"),       // 6to4, which wraps any IPv4 address
	netip.MustParsePrefix("3fff::/20"),       // documentation
}

var (
	globalUnicast = netip.MustParsePrefix("2000::/3")
	// nat64 is how a network with only IPv6 reaches IPv4: the last four bytes are the target.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
)

// ErrNotAllowed is the cause of a refusal by Check.
var ErrNotAllowed = errors.New("not a public address, and SHELFRANK_WEBHOOK_ALLOW_CIDRS does not allow it")

// Allowed lists the blocks that webhooks and sources may reach besides public addresses.
type Allowed []netip.Prefix

// Check returns an error unless a webhook may connect to the address.
func (a Allowed) Check(addr netip.Addr) error {
	// No prefix contains an address with a zone, or an IPv4 address in IPv6 form.
	target := addr.WithZone("").Unmap()
	if nat64.Contains(target) {
		target = netip.AddrFrom4([4]byte(target.AsSlice()[12:]))
	}
	holds := func(p netip.Prefix) bool { return p.Contains(target) }
	public := (target.Is4() || globalUnicast.Contains(target)) && !slices.ContainsFunc(notPublic, holds)
	if public || slices.ContainsFunc(a, holds) {
		return nil
	}
	return fmt.Errorf("%s is %w", addr, ErrNotAllowed)
}

// Dialer returns a dialer that connects only to public and allowed addresses.
func (a Allowed) Dialer(timeout time.Duration) *net.Dialer {
	// Control sees the very address that is dialled, so a name cannot resolve one way for the
	// check and another for the connection.
	return &net.Dialer{Timeout: timeout, Control: func(_, address string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return a.Check(target.Addr())
	}}
}

// UnmarshalText reads blocks such as "10.0.0.0/8, ::1/128". An address alone is a block of one.
func (a *Allowed) UnmarshalText(text []byte) error {
	*a = nil
	for part := range strings.FieldsSeq(strings.ReplaceAll(string(text), ",", " ")) {
		block, err := netip.ParsePrefix(part)
		if addr, addrErr := netip.ParseAddr(part); addrErr == nil {
			block, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q is not an address or a block such as 10.0.0.0/8", part)
		}
		*a = append(*a, block)
	}
	return nil
}
