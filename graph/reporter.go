package graph

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/graph/transport"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
)

// One failure can repeat in every entry of a list, and a message can quote a long input.
const (
	maxErrors       = 100
	maxLoggedErrors = 3
	maxMessage      = 1000
)

// reporter words errors for the client, logs those that it masks, and counts them.
type reporter struct {
	log     *slog.Logger
	timeout time.Duration
	failed  *prometheus.CounterVec
}

func newReporter(o Options) *reporter {
	r := &reporter{log: o.Log, timeout: o.RequestTimeout, failed: promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "shelfrank_graphql_errors_total", Help: "GraphQL responses with errors, by code. Most have status 200.",
	}, []string{"code"})}
	for _, code := range append([]fault.Code{codeBadInput, codeInternal}, requestCodes...) {
		r.failed.WithLabelValues(string(code))
	}
	return r
}

// present gives every error a code, and masks those that are not the client's doing.
func (r *reporter) present(ctx context.Context, err error) *gqlerror.Error {
	out := &gqlerror.Error{Message: err.Error(), Extensions: map[string]any{"code": codeBadInput}}
	if located, ok := errors.AsType[*gqlerror.Error](err); ok {
		out.Message, out.Path, out.Locations = located.Message, located.Path, located.Locations
	}
	field := graphql.GetFieldContext(ctx)
	switch f := fault.As(err); {
	case f != nil:
		out.Message, out.Extensions["code"] = f.Message, requestCode(f)
		if f.Field != "" {
			out.Extensions["field"] = f.Field
		}
	case field != nil && field.Args == nil && len(field.Field.Arguments) > 0 && len(out.Path) > len(field.Path()):
		// gqlgen could not read an argument, so the resolver never ran.
		argument := out.Path[len(field.Path()):].String()
		out.Message, out.Path, out.Extensions["field"] = argument+": "+out.Message, field.Path(), argument
	case errors.Is(ctx.Err(), context.Canceled) && errors.Is(err, context.Canceled):
		// The client has gone, so this is no failure to log or count.
		out.Message, out.Extensions = "the request was cancelled", nil
	default:
		if req, running := ctx.Value(requestKey{}).(*request); !running {
			r.log.ErrorContext(ctx, "GraphQL request failed", "error", err)
		} else if req.masked.Add(1) <= maxLoggedErrors {
			r.log.ErrorContext(ctx, "GraphQL request failed", "shop", req.caller.Shop.Slug, "path", out.Path.String(), "error", err)
		}
		out.Message, out.Extensions["code"] = "internal error", codeInternal
		if ctx.Err() != nil || postgres.Code(err) == postgres.QueryCanceled {
			out.Message = fmt.Sprintf("the request took longer than the time limit of %s", r.timeout)
		}
	}
	return out
}

// refusal answers a request that did not get as far as GraphQL.
func (r *reporter) refusal(ctx context.Context, err error) *transport.Response {
	return transport.Refusal(err, r.counted(gqlerror.List{r.present(ctx, err)})[0])
}

// rejection answers a request whose query cannot be run.
func (r *reporter) rejection(errs gqlerror.List, query string) *transport.Response {
	if invalid, ok := errors.AsType[gqlerror.List](errs[0]); ok {
		errs = invalid
	}
	return transport.Rejection(r.counted(rejected(errs, query)))
}

// result answers a request whose operation has run.
func (r *reporter) result(result *graphql.Response) *transport.Response {
	// Any field may be the one that was turned away, and the list of errors is about to be cut.
	busy := slices.ContainsFunc(result.Errors, func(e *gqlerror.Error) bool { return e.Extensions["code"] == string(fault.Busy) })
	result.Errors = r.counted(result.Errors)
	resp := transport.Result(result)
	resp.Retry = busy
	return resp
}

// counted counts a response once for each code in it, and cuts its errors down to size.
func (r *reporter) counted(errs gqlerror.List) gqlerror.List {
	seen := map[string]bool{}
	for _, e := range errs {
		if code, ok := e.Extensions["code"].(string); ok && !seen[code] {
			seen[code] = true
			r.failed.WithLabelValues(code).Inc()
		}
		if len(e.Message) > maxMessage {
			e.Message = fmt.Sprintf("%.*s…", maxMessage, e.Message)
		}
	}
	return errs[:min(len(errs), maxErrors)]
}
