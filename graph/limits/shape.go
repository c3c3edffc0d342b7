package limits

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// shape walks a document that is not yet known to be valid, with its fragments written out.
// It stops at the first limit, so its own work is bounded by them too.
type shape struct {
	fragments map[string]*ast.FragmentDefinition
	reached   map[*ast.FragmentDefinition]bool
	// open are the fragments that the walk is inside; nil for an inline one.
	open []*ast.FragmentDefinition

	parts, spreads, values, maxValues int
	introspects                       bool
}

// place is a position in the response, at which fields of one name merge.
type place struct {
	depth, selected int
	below           map[string]*place
}

func checkShape(doc *ast.QueryDocument, tokens int) (introspects bool, err error) {
	s := &shape{fragments: map[string]*ast.FragmentDefinition{}, reached: map[*ast.FragmentDefinition]bool{}, maxValues: tokens}
	for _, fragment := range slices.Backward(doc.Fragments) {
		s.fragments[fragment.Name] = fragment // The validator takes the first of a name.
	}
	for _, operation := range doc.Operations {
		if err := s.operation(operation); err != nil {
			return false, err
		}
	}
	for _, fragment := range doc.Fragments {
		if !s.reached[fragment] {
			if err := s.fragment(fragment, fragment.Directives, fragment.SelectionSet, &place{}); err != nil {
				return false, err
			}
		}
	}
	return s.introspects, nil
}

func (s *shape) operation(operation *ast.OperationDefinition) error {
	if len(operation.VariableDefinitions) > maxVariables {
		return exceeded("the query is over the limit of %d variables", maxVariables)
	}
	for _, variable := range operation.VariableDefinitions {
		if err := s.part(ast.ArgumentList{{Value: variable.DefaultValue}}, variable.Directives); err != nil {
			return err
		}
	}
	if err := s.part(nil, operation.Directives); err != nil {
		return err
	}
	return s.selections(operation.SelectionSet, &place{})
}

func (s *shape) selections(set ast.SelectionSet, at *place) (err error) {
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			err = s.field(selection, at)
		case *ast.InlineFragment:
			err = s.fragment(nil, selection.Directives, selection.SelectionSet, at)
		case *ast.FragmentSpread:
			// The validator reports a fragment that is unknown or spreads itself.
			if named := s.fragments[selection.Name]; named == nil || slices.Contains(s.open, named) {
				err = s.fragment(nil, selection.Directives, nil, at)
			} else {
				err = s.fragment(named, slices.Concat(selection.Directives, named.Directives), named.SelectionSet, at)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *shape) field(field *ast.Field, parent *place) error {
	if len(field.Alias) > maxAlias {
		return exceeded("a field's name or alias is over the limit of %d characters", maxAlias)
	}
	at := parent.below[field.Alias]
	if at == nil {
		at = (&place{depth: parent.depth + 1})
		if parent.below == nil {
			parent.below = map[string]*place{}
		}
		parent.below[field.Alias] = at
	}
	if at.depth > MaxDepth {
		return errTooDeep
	}
	at.selected++
	if at.selected > maxRepeats {
		return exceeded("the query selects %s more often in one place than the limit of %d", field.Alias, maxRepeats)
	}
	s.introspects = s.introspects || field.Name == "__schema" || field.Name == "__type"
	if err := s.part(field.Arguments, field.Directives); err != nil {
		return err
	}
	return s.selections(field.SelectionSet, at)
}

func (s *shape) fragment(named *ast.FragmentDefinition, directives ast.DirectiveList, set ast.SelectionSet, at *place) error {
	s.spreads++
	if s.spreads > maxFragments {
		return exceeded("the query is over the limit of %d uses of fragments", maxFragments)
	}
	if len(s.open) == MaxDepth {
		return errTooDeep
	}
	if err := s.part(nil, directives); err != nil {
		return err
	}
	s.reached[named], s.open = true, append(s.open, named)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	return s.selections(set, at)
}

// part counts something that has arguments and directives, and those.
func (s *shape) part(arguments ast.ArgumentList, directives ast.DirectiveList) error {
	s.parts += 1 + len(arguments)
	if s.parts > maxParts {
		return exceeded("the query is over the limit of %d fields, aliases, arguments and directives", maxParts)
	}
	for _, argument := range arguments {
		if err := s.value(argument.Value, 1); err != nil {
			return err
		}
	}
	for _, directive := range directives {
		if err := s.part(directive.Arguments, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *shape) value(value *ast.Value, depth int) error {
	if value == nil {
		return nil
	}
	if depth > MaxDepth {
		return errTooDeep
	}
	s.values++
	if s.values > s.maxValues {
		return exceeded("with its fragments written out, the query is over the token limit of %d", s.maxValues)
	}
	for _, child := range value.Children {
		if err := s.value(child.Value, depth+1); err != nil {
			return err
		}
	}
	return nil
}
