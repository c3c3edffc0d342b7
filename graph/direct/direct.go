// Package direct writes a list of objects straight to JSON. For each value, gqlgen makes a context
// and several closures, and for each item a goroutine, which together are over half of what a page
// costs. Here a selection is resolved once for the whole list.
//
// It handles only what cannot go wrong. For a field that it was not given, or any error, it gives
// up, and gqlgen does the work and words the error.
package direct

import (
	"bytes"
	"context"
	"io"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// Writer writes a value's JSON.
type Writer[T any] func(ctx context.Context, out *bytes.Buffer, value T) error

// Field returns the writer for a selection of a value, or nil if it has none.
type Field[T any] func(op *graphql.OperationContext, selections ast.SelectionSet) Writer[T]

// Write returns the value of the field that is being resolved, or false if gqlgen must write it.
func Write[T any](ctx context.Context, field Field[T], value T) (graphql.Marshaler, bool) {
	var out bytes.Buffer
	write := field(graphql.GetOperationContext(ctx), graphql.GetFieldContext(ctx).Field.Selections)
	if write == nil || write(ctx, &out, value) != nil {
		return nil, false
	}
	return graphql.WriterFunc(func(w io.Writer) { _, _ = out.WriteTo(w) }), true
}

// Object is a nullable object of the schema's type. It leaves to gqlgen a field that has arguments or a directive in
// the schema, even one that it was given: writing it here would skip a check such as @requires.
func Object[T any](typeName string, fields map[string]Field[*T]) Field[*T] {
	fields["__typename"] = Scalar(func(*T) string { return typeName }, graphql.MarshalString)
	return func(op *graphql.OperationContext, selections ast.SelectionSet) Writer[*T] {
		selected := graphql.CollectFields(op, selections, []string{typeName})
		writers := make([]Writer[*T], len(selected))
		for i, f := range selected {
			if field := fields[f.Name]; field != nil && isPlain(f.Definition) {
				writers[i] = field(op, f.Selections)
			}
			if writers[i] == nil {
				return nil
			}
		}
		return func(ctx context.Context, out *bytes.Buffer, object *T) error {
			if object == nil {
				out.WriteString("null")
				return nil
			}
			return enclose(out, "{}", len(writers), func(i int) error {
				// A name in a query needs no escapes.
				out.WriteByte('"')
				out.WriteString(selected[i].Alias)
				out.WriteString(`":`)
				return writers[i](ctx, out, object)
			})
		}
	}
}

func isPlain(field *ast.FieldDefinition) bool {
	return len(field.Arguments) == 0 && len(field.Directives) == 0
}

// List is a list that is never null.
func List[T any](item Field[T]) Field[[]T] {
	return wrap(item, func(ctx context.Context, out *bytes.Buffer, items []T, write Writer[T]) error {
		return enclose(out, "[]", len(items), func(i int) error { return write(ctx, out, items[i]) })
	})
}

// Resolved is a field whose value a resolver gives.
func Resolved[T, V any](resolve func(context.Context, T) (V, error), value Field[V]) Field[T] {
	return wrap(value, func(ctx context.Context, out *bytes.Buffer, object T, write Writer[V]) error {
		v, err := resolve(ctx, object)
		if err != nil {
			return err
		}
		return write(ctx, out, v)
	})
}

// Scalar is a field that is never null.
func Scalar[T, V any](get func(T) V, marshal func(V) graphql.Marshaler) Field[T] {
	write := func(_ context.Context, out *bytes.Buffer, object T) error {
		marshal(get(object)).MarshalGQL(out)
		return nil
	}
	return func(*graphql.OperationContext, ast.SelectionSet) Writer[T] { return write }
}

// Optional is a scalar field that may be null.
func Optional[T, V any](get func(T) *V, marshal func(V) graphql.Marshaler) Field[T] {
	return Scalar(get, func(v *V) graphql.Marshaler {
		if v == nil {
			return graphql.Null
		}
		return marshal(*v)
	})
}

func wrap[T, V any](inner Field[V], write func(context.Context, *bytes.Buffer, T, Writer[V]) error) Field[T] {
	return func(op *graphql.OperationContext, selections ast.SelectionSet) Writer[T] {
		writeInner := inner(op, selections)
		if writeInner == nil {
			return nil
		}
		return func(ctx context.Context, out *bytes.Buffer, value T) error { return write(ctx, out, value, writeInner) }
	}
}

func enclose(out *bytes.Buffer, brackets string, n int, write func(i int) error) error {
	out.WriteByte(brackets[0])
	for i := range n {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := write(i); err != nil {
			return err
		}
	}
	return out.WriteByte(brackets[1])
}
