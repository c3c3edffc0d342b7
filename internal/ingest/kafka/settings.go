package kafka

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// Settings are the operator's choices, each named by its tag after SHELFRANK_KAFKA_.
type Settings struct {
	// Brokers is empty if the source is off.
	Brokers []string `env:"BROKERS"`
	// Topics are pairs, as topic=shop.
	Topics []string `env:"TOPICS"`
	Group  string   `env:"GROUP" envDefault:"shelfrank"`

	// TLS is implied by any of its files.
	TLS         bool   `env:"TLS"`
	TLSCAFile   string `env:"TLS_CA_FILE"`
	TLSCertFile string `env:"TLS_CERT_FILE"`
	TLSKeyFile  string `env:"TLS_KEY_FILE"`

	SASLMechanism string `env:"SASL_MECHANISM"`
	SASLUsername  string `env:"SASL_USERNAME"`
	SASLPassword  string `env:"SASL_PASSWORD"`
}

var topicPair = regexp.MustCompile(`^\s*([\w.-]{1,249})\s*=\s*([a-z0-9_-]+)\s*$`)

// topicsByShop returns the topics of each shop's slug.
func (s Settings) topicsByShop() (map[string][]string, error) {
	if len(s.Topics) == 0 {
		return nil, errors.New("SHELFRANK_KAFKA_TOPICS must name a shop for each topic, as in orders=default,views=default")
	}
	topics := map[string][]string{}
	seen := map[string]bool{}
	for _, pair := range s.Topics {
		m := topicPair.FindStringSubmatch(pair)
		if m == nil {
			return nil, fmt.Errorf("SHELFRANK_KAFKA_TOPICS: %q is not a topic and a shop, as in orders=default", pair)
		}
		topic, slug := m[1], m[2]
		if seen[topic] {
			return nil, fmt.Errorf("SHELFRANK_KAFKA_TOPICS names the topic %s twice", topic)
		}
		topics[slug] = append(topics[slug], topic)
		seen[topic] = true
	}
	return topics, nil
}

// connection returns the options that reach the brokers.
func (s Settings) connection() ([]kgo.Opt, error) {
	brokers := make([]string, len(s.Brokers))
	for i, broker := range s.Brokers {
		brokers[i] = strings.TrimSpace(broker)
		if brokers[i] == "" || strings.Contains(broker, "/") {
			return nil, errors.New("SHELFRANK_KAFKA_BROKERS must be a list such as one.example:9092,two.example:9092")
		}
	}
	options := []kgo.Opt{kgo.SeedBrokers(brokers...), kgo.ClientID("shelfrank")}
	if err := kgo.ValidateOpts(options...); err != nil {
		return nil, fmt.Errorf("SHELFRANK_KAFKA_BROKERS: %w", err)
	}
	if s.TLS || s.TLSCAFile+s.TLSCertFile+s.TLSKeyFile != "" {
		config, err := s.tls()
		if err != nil {
			return nil, err
		}
		options = append(options, kgo.DialTLSConfig(config))
	}
	if s.SASLMechanism+s.SASLUsername+s.SASLPassword != "" {
		mechanism, err := s.sasl()
		if err != nil {
			return nil, err
		}
		options = append(options, kgo.SASL(mechanism))
	}
	return options, nil
}

func (s Settings) tls() (*tls.Config, error) {
	config := &tls.Config{}
	if s.TLSCAFile != "" {
		authorities, err := os.ReadFile(s.TLSCAFile)
		if err != nil {
			return nil, fmt.Errorf("SHELFRANK_KAFKA_TLS_CA_FILE: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("SHELFRANK_KAFKA_TLS_CA_FILE: %s holds no PEM certificate", s.TLSCAFile)
		}
	}
	if s.TLSCertFile+s.TLSKeyFile != "" {
		load := func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			pair, err := tls.LoadX509KeyPair(s.TLSCertFile, s.TLSKeyFile)
			return &pair, err
		}
		if _, err := load(nil); err != nil {
			return nil, fmt.Errorf("SHELFRANK_KAFKA_TLS_CERT_FILE and SHELFRANK_KAFKA_TLS_KEY_FILE: %w", err)
		}
		// Each connection reads the files again, so a renewed certificate needs no restart.
		config.GetClientCertificate = load
	}
	return config, nil
}

func (s Settings) sasl() (sasl.Mechanism, error) {
	if s.SASLUsername == "" || s.SASLPassword == "" {
		return nil, errors.New("SASL needs both SHELFRANK_KAFKA_SASL_USERNAME and SHELFRANK_KAFKA_SASL_PASSWORD")
	}
	switch strings.ToUpper(s.SASLMechanism) {
	case "PLAIN":
		return plain.Auth{User: s.SASLUsername, Pass: s.SASLPassword}.AsMechanism(), nil
	case "SCRAM-SHA-256":
		return scram.Auth{User: s.SASLUsername, Pass: s.SASLPassword}.AsSha256Mechanism(), nil
	case "SCRAM-SHA-512":
		return scram.Auth{User: s.SASLUsername, Pass: s.SASLPassword}.AsSha512Mechanism(), nil
	}
	return nil, fmt.Errorf("SHELFRANK_KAFKA_SASL_MECHANISM must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512, not %q", s.SASLMechanism)
}
