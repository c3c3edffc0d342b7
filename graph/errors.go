package graph

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/shelfrank/shelfrank/graph/limits"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
)

const (
	codeBadInput = "BAD_USER_INPUT"
	codeInternal = "INTERNAL"
)

// requestCodes are the faults that fail a request under their own code.
var requestCodes = []fault.Code{fault.Unauthenticated, fault.Forbidden, fault.RateLimited, fault.Busy}

// userErrors splits a mutation's error into a refusal for its payload, or a failure of the request.
func userErrors(err error) ([]*fault.Error, error) {
	if f := fault.As(err); f != nil && requestCode(f) == codeBadInput {
		return []*fault.Error{f}, nil
	}
	return nil, err
}

func requestCode(f *fault.Error) string {
	if slices.Contains(requestCodes, f.Code) {
		return string(f.Code)
	}
	return codeBadInput
}

func recovered(_ context.Context, panicked any) error {
	return fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
}

// rejected presents the errors of a request that was never run, which are all the client's doing.
func rejected(errs gqlerror.List, query string) gqlerror.List {
	for _, e := range errs {
		if f := fault.As(e); f != nil {
			e.Extensions = map[string]any{"code": requestCode(f)}
			continue
		}
		if code := e.Extensions["code"]; code == "PERSISTED_QUERY_NOT_FOUND" {
			continue // Clients look for this code.
		}
		e.Extensions = map[string]any{"code": codeBadInput}
		if len(e.Path) > 1 && e.Path[0] == ast.PathName("variable") {
			e.Message, e.Path = "$"+e.Path[1:].String()+": "+e.Message, nil
		} else if argument := argumentAt(query, e); argument != "" {
			e.Message, e.Extensions["field"] = argument+": "+e.Message, argument
		}
	}
	return errs
}

// argumentAt returns the name of the argument whose literal value the error is about, or "".
func argumentAt(query string, e *gqlerror.Error) string {
	if e.Rule != "ValuesOfCorrectType" || len(e.Locations) == 0 || len(query) > limits.MaxCachedQuery {
		return ""
	}
	lines, at := strings.Split(query, "\n"), e.Locations[0]
	if at.Line > len(lines) {
		return ""
	}
	line := []rune(lines[at.Line-1])
	// A string's position is just inside its quote.
	before := strings.TrimRight(string(line[:min(max(at.Column-1, 0), len(line))]), " \t\"")
	before, isValue := strings.CutSuffix(before, ":")
	if !isValue {
		return ""
	}
	return before[strings.LastIndexAny(before, " \t,({")+1:]
}
