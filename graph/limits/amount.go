package limits

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// amount is a number that may depend on a request's variables. All that does not is worked out
// once. It is a float, so that no product of sizes wraps around.
type amount struct {
	fixed   float64
	varying []func(variables map[string]any) float64
}

func fixed(n float64) amount { return amount{fixed: n} }

func varying(f func(map[string]any) float64) amount {
	return amount{varying: []func(map[string]any) float64{f}}
}

func (a amount) at(variables map[string]any) float64 {
	sum := a.fixed
	for _, f := range a.varying {
		sum += f(variables)
	}
	return sum
}

func (a *amount) add(b amount) {
	a.fixed += b.fixed
	a.varying = append(a.varying, b.varying...)
}

func (a amount) times(b amount) amount {
	if a.varying == nil && b.varying == nil {
		return fixed(a.fixed * b.fixed)
	}
	return varying(func(variables map[string]any) float64 { return a.at(variables) * b.at(variables) })
}

// ofArguments returns the amount that f gives for the values of a field's named arguments.
func ofArguments(field *ast.Field, f func(values []any) float64, names ...string) amount {
	evaluate := func(variables map[string]any) float64 {
		values := make([]any, len(names))
		for i, name := range names {
			values[i] = argument(field, name, variables)
		}
		return f(values)
	}
	if slices.ContainsFunc(field.Arguments, func(a *ast.Argument) bool {
		return a.Value.Kind == ast.Variable && slices.Contains(names, a.Name)
	}) {
		return varying(evaluate)
	}
	return fixed(evaluate(nil))
}

// argument returns an argument's value, or nil. Of a list written in the query, only the length is right.
func argument(field *ast.Field, name string, variables map[string]any) any {
	var value *ast.Value
	if defined := field.Definition.Arguments.ForName(name); defined != nil {
		value = defined.DefaultValue
	}
	if given := field.Arguments.ForName(name); given != nil && given.Value.Kind != ast.Variable {
		value = given.Value
	} else if given != nil {
		if v, set := variables[given.Value.Raw]; set {
			return v
		}
	}
	if value != nil && value.Kind == ast.ListValue {
		return make([]any, len(value.Children))
	}
	v, _ := value.Value(nil) // Validation has read it before.
	return v
}
