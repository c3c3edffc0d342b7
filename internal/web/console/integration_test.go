// The tests' own certificate takes the place of the system's roots.
//go:debug x509usefallbackroots=1

package console_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/seaweed"
)

// selfSigned returns a new certificate for the loopback address.
func selfSigned() *tls.Certificate {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(24 * time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		panic(err)
	}
	leaf, _ := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private, Leaf: leaf}
}

// trusted is the one certificate that this process accepts.
var trusted = sync.OnceValue(func() *tls.Certificate {
	certificate, roots := selfSigned(), x509.NewCertPool()
	roots.AddCert(certificate.Leaf)
	x509.SetFallbackRoots(roots)
	return certificate
})

func TestAWebhookOnHTTPSWithAPassword(t *testing.T) {
	const password = "hunter2%40home"
	type delivery struct {
		*http.Request
		body []byte
	}
	var delivered atomic.Pointer[delivery]
	var certificate atomic.Pointer[tls.Certificate]
	receiver := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		delivered.Store(&delivery{r, body})
	}))
	receiver.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	receiver.TLS = &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		return &tls.Config{Certificates: []tls.Certificate{*certificate.Load()}}, nil
	}}
	receiver.StartTLS()
	t.Cleanup(receiver.Close)
	good := trusted()
	certificate.Store(selfSigned())
	address := func(password, path string) string {
		return strings.Replace(receiver.URL, "//", "//shop:"+password+"@", 1) + path
	}

	f := setUpWithWorkers(t)
	hidden := func() {
		t.Helper()
		f.await(`document.documentElement.outerHTML.includes("hunter2")`, "false")
	}
	f.signIn(f.shop.Admin)
	f.press("Operations", "Webhooks", "Add a webhook")
	f.enter("Address", address(password, "/old"))
	f.press("Save")
	f.read("whsec_")
	secret := f.value(`document.querySelector("dialog pre").textContent`)
	f.press("Close")
	f.see(".address", address("••••", "/old"))

	// The password outlasts an edit of the path, but is not handed to another host.
	f.press("Edit")
	hidden()
	f.enter("Address", "https://shop:••••@other.invalid/")
	f.press("Save")
	f.refused("url", "the dots stand for the stored password only at the same scheme, user, host and port; type the password in their place")
	f.enter("Address", address("••••", "/new"))
	f.press("Save")
	f.see(".address", address("••••", "/new"))
	f.press("Delete")
	hidden()
	f.press("Cancel", "Outbox")

	f.stock()
	f.see("td .badge", "Review required")
	f.read("certificate signed by unknown authority")
	hidden()
	Equal(t, delivered.Load() == nil, true)

	certificate.Store(good)
	id := f.shop.Select("SELECT id FROM outbox_events")
	f.press(id+" · Rankings published", "Retry event "+id)
	f.enter("Reason", "It has a proper certificate now.")
	f.press("Retry")
	f.see("[data-title=Status]", "No reply", "No reply", "200")
	f.read(address("••••", "/new"))
	hidden()

	got := delivered.Load()
	user, sent, _ := got.BasicAuth()
	Equal(t, []string{user, sent, got.URL.Path}, []string{"shop", "hunter2@home", "/new"})
	verifier, err := standardwebhooks.NewWebhook(secret)
	Must(t, err)
	Must(t, verifier.Verify(got.body, got.Header))
}

func TestPreviewsOnS3(t *testing.T) {
	t.Parallel()
	f := newFixture(t, app.Everything, "SHELFRANK_BLOB_URL="+seaweed.Start(t))
	f.stock()
	f.signIn(f.shop.Admin)
	f.press("Mug")
	f.upload(f.pictureFile())
	f.told("good", "Uploaded 1 image.")
	f.await(loaded(".gallery img"), "true")

	// An instance that shares no folder with the first has only the bucket to read it from.
	f.url = f.env.Another(app.API, "SHELFRANK_DATA_DIR="+t.TempDir()).URL
	f.signIn(f.shop.Admin)
	f.await(loaded("img.thumbnail"), "true")
	f.press("Mug")
	f.await(`fetch(document.querySelector(".gallery a").href).then((r) => r.status + " " + r.headers.get("Content-Type"))`, "200 image/png")
	f.press("Delete", "Delete")
	f.read("It has no uploaded images.")
}

func TestASetAsideKafkaMessage(t *testing.T) {
	t.Parallel()
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "orders"))
	Must(t, err)
	t.Cleanup(cluster.Close)
	producer, err := kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.DefaultProduceTopic("orders"))
	Must(t, err)
	t.Cleanup(producer.Close)

	f := newFixture(t, app.Everything)
	// A message's time is the producer's.
	f.env.Clock.Set(time.Now().Format(time.RFC3339))
	f.env.Another(app.Worker, "SHELFRANK_KAFKA_BROKERS="+cluster.ListenAddrs()[0], "SHELFRANK_KAFKA_TOPICS=orders=uk")
	f.signIn(f.shop.Admin)
	f.press("Operations", "Kafka")
	f.read("No message has been set aside.")

	const bad = `{"id": "<b>2</b>", "type": "ORDER", "productId": "mug", "memberId": "ann"}`
	Must(t, producer.ProduceSync(t.Context(), kgo.StringRecord(`{"id": "1", "type": "VIEW", "productId": "mug"}`), kgo.StringRecord(bad)).FirstErr())
	f.see("[data-title=Topic], [data-title=Offset], td p, td pre", "orders", "1", "ORDER needs a quantity of 1 or more", bad)

	// No event has this member, and yet the erasure does something.
	f.press("Statistics", "Erase a member")
	f.enter("Member ID", "ann")
	f.press("Erase")
	f.told("good", "The member is erased from 1 set-aside message.")
	f.press("Kafka")
	f.see("td small, td pre", "Its text went when its member was erased.")
}
