package recipe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"vera/internal/judge"
)

// predicate is the body of one of a verifier's two functions.
type predicate struct {
	name string
	body string // indented
	// roles are the names that the body uses and does not define.
	roles []text
	// shape leaves out names and literals. check keeps them, and leaves out only comments and layout.
	shape, check string
}

func (p *Part) parsePredicate(name string, body text) (*predicate, *Fault) {
	pred := &predicate{name: name}
	for line := range strings.Lines(strings.TrimSpace(body.value)) {
		pred.body += strings.TrimRight("    "+line, " \t\r\n") + "\n"
	}
	lineOf := func(pos syntax.Position) int { return body.line + max(int(pos.Line), 2) - 2 }
	file, err := judge.Parse(pred.source(nil))
	if e, ok := errors.AsType[syntax.Error](err); ok {
		return nil, p.fault(lineOf(e.Pos), "%s", e.Msg)
	} else if err != nil {
		return nil, p.fault(body.line, "%v", err)
	}
	// The harm of an omission or a false report depends on whether the task was done.
	given := func(name string) bool { return judge.IsBuiltin(name) || name == "task_done" }
	err = resolve.File(file, func(name string) bool { return !given(name) }, given)
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return nil, p.fault(lineOf(list[0].Pos), "%s", list[0].Msg)
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		kept, dropped := describe(n)
		pred.shape += kept + " "
		pred.check += kept + dropped + " "
		if id, ok := n.(*syntax.Ident); ok && scopeOf(id) == resolve.Predeclared &&
			!slices.ContainsFunc(pred.roles, func(t text) bool { return t.value == id.Name }) {
			pred.roles = append(pred.roles, text{id.Name, lineOf(id.NamePos)})
		}
		return true
	})
	return pred, nil
}

func scopeOf(id *syntax.Ident) resolve.Scope {
	if b, ok := id.Binding.(*resolve.Binding); ok {
		return b.Scope
	}
	return resolve.Undefined // an attribute
}

// describe splits a node into its structure, and the name or literal that structure leaves out.
func describe(n syntax.Node) (kept, dropped string) {
	switch n := n.(type) {
	case nil:
		return ")", ""
	case *syntax.Ident:
		switch scopeOf(n) {
		case resolve.Undefined, resolve.Universal:
			return n.Name, ""
		case resolve.Predeclared:
			return "value", n.Name
		}
		return "name", ""
	case *syntax.Literal:
		return "value", fmt.Sprint(n.Value)
	case *syntax.BinaryExpr:
		return n.Op.String(), ""
	case *syntax.UnaryExpr:
		return n.Op.String(), ""
	}
	return fmt.Sprintf("%T", n), ""
}

// source is the whole function, with the roles' values as its first lines.
func (p *predicate) source(values []string) string {
	source := "def " + p.name + "(evidence):\n"
	for i, value := range values {
		source += fmt.Sprintf("    %s = %s\n", p.roles[i].value, syntax.Quote(value, false))
	}
	return source + p.body
}
