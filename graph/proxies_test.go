package graph_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestShoppersBehindTheUsualProxyAreToldApart(t *testing.T) {
	t.Parallel()
	compose, err := os.ReadFile(filepath.Join(Root(), "compose.yaml"))
	Must(t, err)
	var composed []string
	for _, match := range regexp.MustCompile(`(SHELFRANK_\w+): \$\{\w+:-(.*)\}`).FindAllStringSubmatch(string(compose), -1) {
		composed = append(composed, match[1]+"="+match[2])
	}
	const shopper = "203.0.113.7"
	for _, c := range []struct {
		environ    []string
		peer, want string
	}{
		{nil, "127.0.0.1:4000", shopper},
		{nil, "[::1]:4000", shopper},
		{nil, "10.0.0.5:4000", "10.0.0.5"},
		{[]string{"SHELFRANK_TRUSTED_PROXIES=none"}, "127.0.0.1:4000", "127.0.0.1"},
		{composed, "172.18.0.1:4000", shopper},
		{composed, "192.168.65.1:4000", shopper},
		{composed, "198.51.100.9:4000", "198.51.100.9"},
	} {
		settings, err := app.ReadSettings(c.environ)
		Must(t, err)
		// The shopper has made up the first address, and the proxy has added the true one.
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {"192.0.2.1, " + shopper}}}
		Equal(t, c.peer+" "+settings.Endpoint.TrustedProxies.ClientOf(r).String(), c.peer+" "+c.want)
	}
}
