package ratelimit

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies struct{ networks []netip.Prefix }

// UnmarshalText reads addresses and networks, with commas between, or the word none.
func (p *Proxies) UnmarshalText(text []byte) error {
	if string(text) == "none" {
		return nil
	}
	for item := range strings.SplitSeq(string(text), ",") {
		item = strings.TrimSpace(item)
		network, err := netip.ParsePrefix(item)
		if address, notOne := netip.ParseAddr(item); notOne == nil {
			network = netip.PrefixFrom(address, address.BitLen())
		} else if err != nil {
			return fmt.Errorf("%q is not an address, or a network such as 10.0.0.0/8", item)
		}
		p.networks = append(p.networks, network)
	}
	return nil
}

// ClientOf returns the address that a request is counted under: the nearest on its way that is no
// trusted proxy's, for a client can write whatever it likes further left. An IPv6 address stands
// for its /64, all of which one subscriber can use.
func (p Proxies) ClientOf(r *http.Request) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	for hops := strings.Join(r.Header["X-Forwarded-For"], ","); hops != "" && p.trust(client); {
		comma := strings.LastIndexByte(hops, ',')
		hop := parseAddress(strings.TrimSpace(hops[comma+1:]))
		if !hop.IsValid() {
			break
		}
		client, hops = hop, hops[:max(comma, 0)]
	}
	if client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().Addr()
	}
	return client
}

func (p Proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p.networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

// parseAddress takes a port or none, as proxies differ.
func parseAddress(text string) netip.Addr {
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(text)
	}
	return address.Unmap().WithZone("")
}
