package graph

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/graph/generated"
	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Options are the settings of the endpoint.
type Options struct {
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Handler serves GraphQL over HTTP to the holders of keys.
type Handler struct {
	shops   *shop.Service
	exec    *executor.Executor
	present graphql.ErrorPresenterFunc
	pages   *pageCache
}

// NewHandler returns the endpoint.
func NewHandler(resolver *Resolver, o Options) *Handler {
	h := &Handler{shops: resolver.Shops, present: presenter(o.Log), pages: newPageCache(o.Metrics)}
	h.exec = executor.New(generated.NewExecutableSchema(generated.Config{
		Resolvers: resolver, Directives: generated.DirectiveRoot{Requires: requires},
	}))
	h.exec.SetErrorPresenter(h.present)
	h.exec.SetRecoverFunc(recovered)
	h.exec.SetQueryCache(newQueryCache[*ast.QueryDocument]())
	h.exec.Use(extension.Introspection{})
	h.exec.Use(extension.AutomaticPersistedQuery{Cache: newQueryCache[string]()})
	return h
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	caller, err := h.authenticate(r)
	if err != nil {
		h.refuse(w, r, err)
		return
	}
	req, err := transport.Read(w, r, caller.Role >= shop.Backend)
	if err != nil {
		h.refuse(w, r, err)
		return
	}
	defer req.Close()
	h.pages.answer(r.Context(), caller, req, func(ctx context.Context) *transport.Response {
		return h.execute(ctx, caller, req)
	}).Write(w, r)
}

func (h *Handler) authenticate(r *http.Request) (*shop.Caller, error) {
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return nil, fault.New(fault.Unauthenticated, "", "send a key in the header Authorization: Bearer KEY")
	}
	return h.shops.Authenticate(r.Context(), strings.TrimSpace(key))
}

// refuse answers a request that did not get as far as GraphQL.
func (h *Handler) refuse(w http.ResponseWriter, r *http.Request, err error) {
	transport.Refusal(err, h.present(r.Context(), err)).Write(w, r)
}

func (h *Handler) execute(ctx context.Context, caller *shop.Caller, req *transport.Request) *transport.Response {
	params, err := req.Params()
	if err != nil {
		return transport.Refusal(err, h.present(ctx, err))
	}
	ctx = graphql.StartOperationTrace(withCaller(ctx, caller))
	operation, errs := h.exec.CreateOperationContext(ctx, params)
	if errs != nil {
		return transport.Rejection(rejected(errs, params.Query))
	}
	if req.Method == http.MethodGet && operation.Operation.Operation != ast.Query {
		return transport.Refusal(transport.ErrMutationByGet, h.present(ctx, transport.ErrMutationByGet))
	}
	respond, ctx := h.exec.DispatchOperation(ctx, operation)
	result := respond(ctx)
	h.pages.ran(caller, operation.Operation)
	if result == nil {
		return transport.Rejection(rejected(gqlerror.List{gqlerror.Errorf("the operation gave no result")}, ""))
	}
	return transport.Result(result)
}
