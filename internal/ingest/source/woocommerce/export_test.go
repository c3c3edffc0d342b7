package woocommerce

import (
	"crypto/tls"
	"crypto/x509"
	"time"
)

// Hurry sets the timeout, and takes away the pauses between attempts.
func (c *Connector) Hurry(timeout time.Duration) {
	c.timeout = timeout
	c.pauses = []time.Duration{0}
}

// Trust makes the certificate the only one that is trusted.
func (c *Connector) Trust(certificate *x509.Certificate) {
	c.transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
	c.transport.TLSClientConfig.RootCAs.AddCert(certificate)
}
