package app_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/ports"
)

// serveTLS returns the lines of configuration with which a Redis answers on the port as the host.
// Its certificate is added to the trusted ones.
func serveTLS(t *testing.T, port int, host string, trusted *x509.CertPool) string {
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), DNSNames: []string{host}}
	if ip := net.ParseIP(host); ip != nil {
		template.DNSNames = nil
		template.IPAddresses = []net.IP{ip}
	}
	template.Subject.CommonName = fmt.Sprint("port ", port)
	public, private, err := ed25519.GenerateKey(nil)
	Must(t, err)
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	Must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	Must(t, err)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	file := filepath.Join(t.TempDir(), "node.pem")
	trusted.AppendCertsFromPEM(certificate)
	Must(t, os.WriteFile(file, append(certificate, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	return fmt.Sprintf("tls-port %d\ntls-cert-file %q\ntls-key-file %[2]q\ntls-auth-clients no\n", port, file)
}

// The URL's first host is localhost, and every other server is reached at 127.0.0.1.
func TestEachServerBehindSentinelHasItsOwnCertificate(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ sentinel, master, address, want string }{
		"the master has its own":        {"localhost", "127.0.0.1", "localhost:%[1]d?", "<nil>"},
		"a second sentinel has its own": {"127.0.0.1", "127.0.0.1", "localhost:%[2]d?addr=127.0.0.1:%[1]d&", "<nil>"},
		"all share the first host's":    {"localhost", "localhost", "localhost:%[1]d?", "<nil>"},
		"the master has a stranger's":   {"localhost", "other.example", "localhost:%[1]d?", "x509: cannot validate certificate for 127.0.0.1"},
	} {
		t.Run(name, func(t *testing.T) {
			free := ports.Free(t, 5)
			trusted := x509.NewCertPool()
			startNode(t, free[0], serveTLS(t, free[1], c.master, trusted))
			startNode(t, free[2], serveTLS(t, free[3], c.sentinel, trusted)+fmt.Sprintf("sentinel monitor main 127.0.0.1 %d 1", free[1]), "--sentinel")
			client, err := app.NewRedis("rediss+sentinel://" + fmt.Sprintf(c.address, free[3], free[4]) + "master_name=main")
			Must(t, err)
			defer client.Close()
			client.(*redis.Client).Options().TLSConfig.RootCAs = trusted
			if got := fmt.Sprint(client.Ping(t.Context()).Err()); !strings.Contains(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
