package kafka_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/ingest/kafka"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

// selfSigned returns a PEM file with a certificate and its key, and a configuration by which either
// side presents that certificate and demands it of the other.
func selfSigned(t *testing.T) (string, *tls.Config) {
	public, private, err := ed25519.GenerateKey(nil)
	Must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	Must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	Must(t, err)
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	file := filepath.Join(t.TempDir(), "kafka.pem")
	Must(t, os.WriteFile(file, text, 0o600))
	pair, err := tls.X509KeyPair(text, text)
	Must(t, err)
	pool := x509.NewCertPool()
	pool.AddCert(pair.Leaf)
	return file, &tls.Config{Certificates: []tls.Certificate{pair}, RootCAs: pool, ClientCAs: pool, ClientAuth: tls.RequireAndVerifyClientCert}
}

func TestTLSAndEachSASLMechanism(t *testing.T) {
	file, config := selfSigned(t)
	mechanisms := []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"}
	broker := []kfake.Opt{kfake.TLS(config), kfake.EnableSASL()}
	for _, mechanism := range mechanisms {
		broker = append(broker, kfake.Superuser(mechanism, "user of "+mechanism, "secret"))
	}
	f := newFixtureWith(t, broker, []kgo.Opt{kgo.DialTLSConfig(config), kgo.SASL(plain.Auth{User: "user of PLAIN", Pass: "secret"}.AsMechanism())})
	settings := &f.env.Settings.Kafka
	settings.TLSCAFile = file
	settings.TLSCertFile = file
	settings.TLSKeyFile = file
	settings.SASLPassword = "secret"
	for i, mechanism := range mechanisms {
		settings.SASLMechanism = mechanism
		settings.SASLUsername = "user of " + mechanism
		f.produce(orders(i, i+1)...)
		stop := f.consumeAlone()
		Eventually(t, mechanism+" has let a message through", func() bool { return counted(t, f.metrics, "accepted") == 1 })
		stop()
		// A stop commits what is stored, without waiting for the interval.
		Equal(t, f.committed("events"), i+1)
	}

	f.produce(orders(3, 4)...)
	right := *settings
	for _, wrong := range []func(){func() { settings.SASLPassword = "mistyped" }, func() { settings.TLSCAFile = "" }} {
		*settings = right
		wrong()
		stop := f.consumeAlone()
		Eventually(t, "the failure is counted", func() bool { return counted(t, f.metrics, "connect") > 0 })
		stop()
	}
	Equal(t, f.units(), 3)
}

// No case connects: a source does so only when it is run.
func TestBadSettingsAreRefusedByName(t *testing.T) {
	empty := filepath.Join(t.TempDir(), "empty.pem")
	Must(t, os.WriteFile(empty, nil, 0o600))
	for given, want := range map[string]string{
		"TOPICS=":                          "SHELFRANK_KAFKA_TOPICS must name a shop",
		"TOPICS=events":                    `"events" is not a topic and a shop`,
		"TOPICS=events=a,events=b":         "names the topic events twice",
		"BROKERS=SASL_SSL://broker.test:1": "SHELFRANK_KAFKA_BROKERS",
		"BROKERS=broker.test:1,":           "SHELFRANK_KAFKA_BROKERS",
		"BROKERS=broker.test:port":         "SHELFRANK_KAFKA_BROKERS",
		"TLS=perhaps":                      "SHELFRANK_KAFKA_TLS",
		"TLS_CA_FILE=" + empty:             "holds no PEM certificate",
		"TLS_CERT_FILE=" + empty:           "SHELFRANK_KAFKA_TLS_KEY_FILE",
		"SASL_PASSWORD=":                   "SHELFRANK_KAFKA_SASL_PASSWORD",
		"SASL_MECHANISM=GSSAPI":            "SHELFRANK_KAFKA_SASL_MECHANISM",
	} {
		var environ []string
		for _, setting := range []string{"BROKERS=broker.test:1", "TOPICS=events=a", "SASL_MECHANISM=plain", "SASL_USERNAME=u", "SASL_PASSWORD=p", given} {
			environ = append(environ, "SHELFRANK_KAFKA_"+setting)
		}
		settings, err := app.ReadSettings(environ)
		if err == nil {
			_, err = kafka.NewSubscriber(kafka.Options{Settings: settings.Kafka})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", given, err)
		}
	}
}
