package graph

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	gqlhandler "github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	gqltransport "github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/graph/generated"
	"github.com/shelfrank/shelfrank/graph/limits"
	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// storeTime is added to the timeout of a request with files, which it passes on to storage.
const storeTime = 2 * time.Minute

var errNoResponse = errors.New("gqlgen gave no response")

// newServer returns gqlgen's server with our extensions, which run in the order that they are added.
func (h *handler) newServer(resolver *Resolver) *gqlhandler.Server {
	server := gqlhandler.New(generated.NewExecutableSchema(generated.Config{
		Resolvers: resolver, Directives: generated.DirectiveRoot{Requires: requires},
	}))
	server.AddTransport(gqltransport.GET{})
	server.AddTransport(gqltransport.POST{})
	server.SetErrorPresenter(h.presentOnceRunning)
	server.SetRecoverFunc(recovered)

	limited := limits.NewExtension(func(ctx context.Context) int { return tokenLimit(callerOf(ctx)) }, h.settings.Introspection)
	server.SetQueryCache(limited)
	server.Use(overHTTP{})
	server.Use(extension.AutomaticPersistedQuery{Cache: limits.PersistedQueries()})
	server.Use(limited)
	if h.settings.Introspection {
		server.Use(extension.Introspection{})
	}
	server.AroundOperations(h.run)
	server.AroundResponses(h.keepResponse)
	server.AroundFields(resolver.writeEntries())
	return server
}

// execute has gqlgen's server answer a request.
func (h *handler) execute(ctx context.Context, caller *shop.Caller, sent *transport.Request) *transport.Response {
	if caller.Role == shop.Storefront {
		if err := sent.CheckTokens(tokenLimit(caller)); err != nil {
			return h.refusal(ctx, err)
		}
	}
	req := &request{caller: caller, sent: sent}
	ctx = context.WithValue(ctx, requestKey{}, req)
	if err := sent.Forward(ctx, h.server); err != nil {
		return h.refusal(ctx, err)
	}
	if req.response == nil {
		// gqlgen has recovered from a panic, which is in the log.
		return h.refusal(ctx, cmp.Or(ctx.Err(), errNoResponse))
	}
	return req.response
}

func tokenLimit(caller *shop.Caller) int {
	if caller.Role == shop.Storefront {
		return limits.ReaderTokens
	}
	return limits.WriterTokens
}

// run holds an operation to its time limit, and tells the page cache when it has run.
func (h *handler) run(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	req, timeout := requestOf(ctx), h.settings.RequestTimeout
	if req.running = true; req.sent.HasFiles() {
		timeout += storeTime
	}
	ctx, cancel := context.WithTimeout(postgres.WithStatementTimeout(ctx, h.settings.RequestTimeout), timeout)
	defer cancel()
	result := next(ctx)(ctx)
	operation := graphql.GetOperationContext(ctx).Operation
	h.pages.ran(req.caller, operation)
	if req.response == nil && ctx.Err() != nil {
		// gqlgen starts nothing once the context has ended.
		req.response = h.refusal(ctx, ctx.Err())
	}
	if req.response != nil {
		req.response.Mutated, req.response.Until = operation.Operation == ast.Mutation, req.until
	}
	return graphql.OneShot(result)
}

// keepResponse takes the response from gqlgen before it is written. The page cache and the ETag
// need it whole, and gqlgen's statuses and its "data": null for an invalid query fail the audit of
// GraphQL over HTTP.
func (h *handler) keepResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	req, result := requestOf(ctx), next(ctx)
	if req.running {
		req.response = h.result(result)
	} else if refused, ok := errors.AsType[refusedRequest](result.Errors[0]); ok {
		req.response = h.refusal(ctx, refused.cause)
	} else {
		req.response = h.rejection(result.Errors, graphql.GetOperationContext(ctx).RawQuery)
	}
	return nil
}

// overHTTP is the extension for what depends on how a request was sent.
type overHTTP struct{}

// refusedRequest marks an error as one of HTTP, which has its own status, and not of the query.
type refusedRequest struct{ cause error }

func (r refusedRequest) Error() string { return r.cause.Error() }

func (overHTTP) ExtensionName() string                   { return "OverHTTP" }
func (overHTTP) Validate(graphql.ExecutableSchema) error { return nil }

func (overHTTP) MutateOperationParameters(ctx context.Context, params *graphql.RawParams) *gqlerror.Error {
	if err := requestOf(ctx).sent.AddFiles(params); err != nil {
		return gqlerror.Wrap(refusedRequest{err})
	}
	return nil
}

func (overHTTP) MutateOperationContext(ctx context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	switch sent, isQuery := requestOf(ctx).sent, operation.Operation.Operation == ast.Query; {
	case sent.Method == http.MethodGet && !isQuery:
		return gqlerror.Wrap(refusedRequest{transport.ErrMutationByGet})
	case sent.IsBeacon && isQuery:
		return gqlerror.Wrap(refusedRequest{transport.ErrQueryByBeacon})
	}
	return nil
}
