package limits

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/core"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

// maxErrors ends validation, which otherwise words an error for every wrong value and pair of fields.
const maxErrors = 20

// maxAdvisedQuery is the longest query whose errors suggest a name. A suggestion compares the wrong
// word, which may be megabytes long, with every right one.
const maxAdvisedQuery = 16 << 10

var withoutAdvice = map[string]core.RuleFunc{
	rules.FieldsOnCorrectTypeRule.Name: rules.FieldsOnCorrectTypeRuleWithoutSuggestions.RuleFunc,
	rules.KnownArgumentNamesRule.Name:  rules.KnownArgumentNamesRuleWithoutSuggestions.RuleFunc,
	rules.KnownTypeNamesRule.Name:      rules.KnownTypeNamesRuleWithoutSuggestions.RuleFunc,
	rules.ValuesOfCorrectTypeRule.Name: rules.ValuesOfCorrectTypeRuleWithoutSuggestions.RuleFunc,
}

type enoughErrors struct{}

func validate(schema *ast.Schema, doc *ast.QueryDocument, advise bool) (errs gqlerror.List) {
	// The validator has no other way to be stopped.
	defer func() {
		if stopped := recover(); stopped != nil && stopped != (enoughErrors{}) {
			panic(stopped)
		}
	}()
	stopping := rules.NewRules()
	for name, rule := range rules.NewDefaultRules().GetInner() {
		if plain, ok := withoutAdvice[name]; ok && !advise {
			rule = plain
		}
		stopping.AddRule(name, func(events *core.Events, _ core.AddErrFunc) {
			rule(events, func(options ...core.ErrorOption) {
				err := &gqlerror.Error{Rule: name}
				for _, option := range options {
					option(err)
				}
				errs = append(errs, err)
				if len(errs) == maxErrors {
					panic(enoughErrors{})
				}
			})
		})
	}
	_ = validator.ValidateWithRules(schema, doc, stopping)
	return errs
}

// ignoreDefer has deferred fragments answered with the rest, as a server may. A response is one
// JSON value, so they would otherwise never be sent.
func ignoreDefer(schema *ast.Schema, doc *ast.QueryDocument) {
	isDefer := func(d *ast.Directive) bool { return d.Name == "defer" }
	var events core.Events
	events.OnInlineFragment(func(_ *core.Walker, f *ast.InlineFragment) { f.Directives = slices.DeleteFunc(f.Directives, isDefer) })
	events.OnFragmentSpread(func(_ *core.Walker, f *ast.FragmentSpread) { f.Directives = slices.DeleteFunc(f.Directives, isDefer) })
	core.Walk(schema, doc, &events)
}
