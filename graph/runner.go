package graph

import (
	"context"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/graph/generated"
	"github.com/shelfrank/shelfrank/graph/limits"
	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/fault"
	"github.com/shelfrank/shelfrank/internal/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// storeTime is added to the timeout of a request with files, which it passes on to storage.
const storeTime = 2 * time.Minute

var errNoIntrospection = fault.New(fault.Forbidden, "", "introspection is switched off on this server")

// runner takes a request from its text to its response.
type runner struct {
	*reporter
	settings Settings
	exec     *executor.Executor
	queries  *queryCache
	pages    *pageCache
}

func newRunner(resolver *Resolver, o Options) *runner {
	schema := generated.NewExecutableSchema(generated.Config{
		Resolvers: resolver, Directives: generated.DirectiveRoot{Requires: requires},
	})
	r := &runner{
		reporter: newReporter(o), settings: o.Settings, exec: executor.New(schema),
		queries: newQueryCache(schema.Schema()), pages: newPageCache(o.Metrics),
	}
	r.exec.SetErrorPresenter(r.present)
	r.exec.SetRecoverFunc(recovered)
	r.exec.SetQueryCache(preparedQuery{})
	r.exec.AroundFields(resolver.writeEntries())
	if o.Introspection {
		r.exec.Use(extension.Introspection{})
	}
	return r
}

func (r *runner) run(ctx context.Context, caller *shop.Caller, req *transport.Request) *transport.Response {
	tokens, timeout := limits.WriterTokens, r.settings.RequestTimeout
	if caller.Role == shop.Storefront {
		tokens = limits.ReaderTokens
		if err := req.CheckTokens(tokens); err != nil {
			return r.refusal(ctx, err)
		}
	}
	params, err := req.Params()
	if err != nil {
		return r.refusal(ctx, err)
	}
	ctx = graphql.StartOperationTrace(withCaller(ctx, caller))
	operation, errs := r.prepare(ctx, params, tokens)
	if errs != nil {
		return r.rejection(errs, params.Query)
	}
	if req.Method == http.MethodGet && operation.Operation.Operation != ast.Query {
		return r.refusal(ctx, transport.ErrMutationByGet)
	}

	if req.HasFiles() {
		timeout += storeTime
	}
	ctx, cancel := context.WithTimeout(postgres.WithStatementTimeout(ctx, r.settings.RequestTimeout), timeout)
	defer cancel()
	respond, ctx := r.exec.DispatchOperation(ctx, operation)
	result := respond(ctx)
	r.pages.ran(caller, operation.Operation)
	if result == nil {
		// gqlgen starts nothing once the context has ended.
		return r.refusal(ctx, ctx.Err())
	}
	result.Errors = r.counted(result.Errors)
	return transport.Result(result)
}

// prepare returns the operation to run, if it is valid and within the limits.
func (r *runner) prepare(ctx context.Context, params *graphql.RawParams, tokens int) (*graphql.OperationContext, gqlerror.List) {
	query, errs := r.queries.prepare(ctx, params, tokens)
	if errs != nil {
		return nil, errs
	}
	if query.Introspects && !r.settings.Introspection {
		return nil, gqlerror.List{gqlerror.Wrap(errNoIntrospection)}
	}
	requestOf(ctx).document = query.Document
	operation, errs := r.exec.CreateOperationContext(ctx, params)
	if errs != nil {
		return nil, errs
	}
	if err := query.CheckCost(operation.Operation, operation.Variables); err != nil {
		return nil, gqlerror.List{gqlerror.Wrap(err)}
	}
	return operation, nil
}
