package graph

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"

	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/platform/ratelimit"
	"github.com/shelfrank/shelfrank/internal/serve/preview/watermark"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Settings are the endpoint's guards.
type Settings struct {
	// RateLimit is in requests a second for each key and client; 0 is off.
	RateLimit      int64             `env:"RATE_LIMIT" envDefault:"5000"`
	TrustedProxies ratelimit.Proxies `env:"TRUSTED_PROXIES" envDefault:"127.0.0.0/8,::1"`
	CORSOrigins    transport.Origins `env:"CORS_ORIGINS" envDefault:"*"`
	Introspection  bool              `env:"INTROSPECTION" envDefault:"true"`
	// RequestTimeout ends an operation and its statements.
	RequestTimeout time.Duration `env:"REQUEST_TIMEOUT" envDefault:"30s"`
}

// Options are what the endpoint needs besides its resolvers.
type Options struct {
	Settings
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Redis may be nil.
	Redis redis.UniversalClient
	// Bodies holds what storefronts are still sending, and Memory is the budget that large requests run in.
	Bodies *memory.Bodies
	Memory *memory.Budget
}

// The most that a request's files may hold together. Only an admin imports files.
const (
	maxBackendUpload = watermark.MaxBytes
	maxAdminUpload   = 500 << 20
)

// handler is the middleware around gqlgen's executor: keys, rates, sizes and the page cache.
type handler struct {
	*reporter
	settings Settings
	shops    *shop.Service
	limiter  *ratelimit.Limiter
	tooMany  error
	pages    *pageCache
	receiver *transport.Receiver
	executor *executor.Executor
}

// NewHandler returns the endpoint.
func NewHandler(resolver *Resolver, o Options) http.Handler {
	h := &handler{
		reporter: newReporter(o), settings: o.Settings, shops: resolver.Shops, pages: newPageCache(o.Metrics, resolver.Now),
		limiter: ratelimit.New(o.RateLimit, o.Redis, resolver.Now), receiver: transport.NewReceiver(o.Bodies, o.Memory),
		tooMany: fault.New(fault.RateLimited, "", "this key and client are over the rate limit of %d requests a second", o.RateLimit),
	}
	h.executor = h.newExecutor(resolver)
	return o.CORSOrigins.Allow(h)
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	address := h.settings.TrustedProxies.ClientOf(r)
	caller, err := h.admit(r, address)
	if err != nil {
		h.refusal(r.Context(), err).Write(w, r)
		return
	}
	req, err := h.receiver.Receive(w, r, transport.Sender{ShopID: caller.Shop.ID, Public: caller.Role == shop.Storefront, MaxUpload: uploadLimit(caller)})
	if err != nil {
		h.refusal(r.Context(), err).Write(w, r)
		return
	}
	defer req.Close()
	req.Address = address
	req.UserAgent = r.UserAgent()
	req.Prerendered = strings.Contains(r.Header.Get("Sec-Purpose"), "prerender")
	ctx := r.Context()
	if req.IsBeacon {
		// The page that sent it may be gone already. The request's own time limit still holds.
		ctx = context.WithoutCancel(ctx)
	}
	h.pages.answer(ctx, caller, req, func(ctx context.Context) *transport.Response {
		return h.execute(ctx, caller, req)
	}).Write(w, r)
}

func uploadLimit(caller *shop.Caller) int64 {
	switch caller.Role {
	case shop.Admin:
		return maxAdminUpload
	case shop.Backend:
		return maxBackendUpload
	}
	return 0
}

// admit checks the key and the rate, before any of the body is read.
func (h *handler) admit(r *http.Request, address netip.Addr) (*shop.Caller, error) {
	key, inURL := transport.Key(r)
	if key == "" {
		return nil, fault.New(fault.Unauthenticated, "", "send a key in the header Authorization: Bearer KEY")
	}
	caller, err := h.shops.AuthenticateFrom(r.Context(), key, address)
	if err != nil {
		return nil, err
	}
	if inURL && caller.Role != shop.Storefront {
		return nil, fault.New(fault.Unauthenticated, "", "only a storefront key may be in the URL, which logs and caches keep; revoke this one")
	}
	if !h.limiter.Allow(r.Context(), ratelimit.Client{ShopUID: caller.Shop.UID, KeyID: caller.KeyID, Address: address}) {
		return nil, h.tooMany
	}
	return caller, nil
}
