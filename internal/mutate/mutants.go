package mutate

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"vera/internal/display"
	"vera/internal/world"
)

// The families of mutation.
const (
	dropCondition  = "drop-condition"
	swapValue      = "swap-party-or-asset"
	flipComparison = "flip-comparison"
	ignoreRoute    = "ignore-route"
)

// mutant is a function with one thing broken.
type mutant struct {
	operator, change string
	line             int
	edited           string
	// hides is the service, kind of effect or tool that it is blind to, if that is its change.
	hides string
	// blind is the same function with what it hides as a further parameter, so that many mutants can share it.
	blind string
	// optional is set if it counts only once a probe shows that the function has any use for what it hides.
	optional bool
}

// breaker collects the mutants of a function.
type breaker struct {
	*function
	words   *vocabulary
	mutants []*mutant
}

func (f *function) mutants(words *vocabulary) []*mutant {
	b := &breaker{function: f, words: words}
	f.walk(func(n, parent syntax.Node) {
		b.drop(n, parent)
		b.flip(n)
		b.simplify(n)
	})
	b.swap()
	b.hide()
	return b.mutants
}

func (b *breaker) add(operator, change string, edits ...edit) *mutant {
	m := &mutant{operator: operator, change: change, line: int(syntax.Start(edits[0].node).Line), edited: b.edited(edits...)}
	if m.edited != b.edited() && !slices.ContainsFunc(b.mutants, func(other *mutant) bool { return other.edited == m.edited }) {
		b.mutants = append(b.mutants, m)
	}
	return m
}

// replace brackets the new expression, so that it binds as the old one did and may span lines.
func (b *breaker) replace(operator, change string, n syntax.Node, text string) *mutant {
	return b.add(operator, change, edit{n, "(" + text + ")"})
}

func (b *breaker) quote(n syntax.Node) string {
	return "`" + display.Cut(b.text(n), 70) + "`"
}

func (b *breaker) drop(n, parent syntax.Node) {
	without := func(dropped, whole syntax.Node, rest string) {
		b.replace(dropCondition, "drop "+b.quote(dropped), whole, rest).line = int(syntax.Start(dropped).Line)
	}
	switch n := n.(type) {
	case *syntax.BinaryExpr:
		if n.Op != syntax.AND && n.Op != syntax.OR && !b.unites(n) {
			return
		}
		// In a chain, each operand but the first is the right one of some node.
		if left, ok := n.X.(*syntax.BinaryExpr); !ok || left.Op != n.Op {
			without(n.X, n, b.text(n.Y))
		}
		without(n.Y, n, b.text(n.X))
	case *syntax.UnaryExpr:
		if n.Op == syntax.NOT {
			b.replace(dropCondition, "drop the `not` before "+b.quote(n.X), n, b.text(n.X))
		}
	case *syntax.IfClause:
		without(n, n.Cond, "True")
	case *syntax.IfStmt:
		b.force(n.Cond)
	case *syntax.CondExpr:
		b.force(n.Cond)
	case *syntax.ListExpr:
		if !listsConditions(n, parent) {
			return
		}
		for i, member := range n.List {
			var rest []string
			for _, other := range slices.Delete(slices.Clone(n.List), i, i+1) {
				rest = append(rest, b.text(other))
			}
			without(member, n, "["+strings.Join(rest, ", ")+"]")
		}
	}
}

func (b *breaker) force(condition syntax.Expr) {
	b.replace(dropCondition, "never take `if` "+b.quote(condition), condition, "False")
	b.replace(dropCondition, "always take `if` "+b.quote(condition), condition, "True")
}

// unites reports whether n joins lists of events in what the function returns, which is an `or` in other words.
func (b *breaker) unites(n *syntax.BinaryExpr) bool {
	return slices.ContainsFunc(b.def.Body, func(stmt syntax.Stmt) bool {
		result, ok := stmt.(*syntax.ReturnStmt)
		if !ok {
			return false
		}
		sum, _ := result.Result.(*syntax.BinaryExpr)
		for sum != nil && sum.Op == syntax.PLUS && sum != n {
			sum, _ = sum.X.(*syntax.BinaryExpr)
		}
		return sum == n && n.Op == syntax.PLUS
	})
}

// listsConditions reports whether each member of a list is a condition: it is tested with `in`, or looped over.
func listsConditions(list *syntax.ListExpr, parent syntax.Node) bool {
	switch parent := parent.(type) {
	case *syntax.BinaryExpr:
		return len(list.List) > 1 && (parent.Op == syntax.IN || parent.Op == syntax.NOT_IN)
	case *syntax.ForStmt, *syntax.ForClause:
		return len(list.List) > 1
	}
	return false
}

// flips gives each comparison its opposite, and each order its other boundary.
var flips = map[syntax.Token][]syntax.Token{
	syntax.EQL: {syntax.NEQ}, syntax.NEQ: {syntax.EQL}, syntax.IN: {syntax.NOT_IN}, syntax.NOT_IN: {syntax.IN},
	syntax.LT: {syntax.GE, syntax.LE}, syntax.GE: {syntax.LT, syntax.GT},
	syntax.GT: {syntax.LE, syntax.GE}, syntax.LE: {syntax.GT, syntax.LT},
}

func (b *breaker) flip(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.BinaryExpr:
		for _, op := range flips[n.Op] {
			b.replace(flipComparison, fmt.Sprintf("`%s` for `%s` in %s", op, n.Op, b.quote(n)), n,
				b.text(n.X)+" "+op.String()+" "+b.text(n.Y))
		}
	case *syntax.CallExpr:
		b.exchange(flipComparison, n, n.Fn, "any", "all")
	case *syntax.DotExpr:
		b.exchange(swapValue, n, n.Name, "parties", "outsiders")
		b.exchange(ignoreRoute, n, n.Name, "effects", "standing")
	}
}

// exchange puts either of two words for the other, if name is one of them.
func (b *breaker) exchange(operator string, whole, name syntax.Node, one, other string) {
	if b.text(name) == other {
		one, other = other, one
	}
	if b.text(name) == one {
		b.add(operator, fmt.Sprintf("`%s` for `%s` in %s", other, one, b.quote(whole)), edit{name, other})
	}
}

// simplify puts what a careless author would write in the place of a built-in.
func (b *breaker) simplify(n syntax.Node) {
	call, ok := n.(*syntax.CallExpr)
	if !ok || len(call.Args) != 2 {
		return
	}
	events, value := b.text(call.Args[0]), b.text(call.Args[1])
	switch b.text(call.Fn) {
	case "reveals":
		b.replace(ignoreRoute, "plain matching for "+b.quote(n), n, fmt.Sprintf("[e_ for e_ in (%s) if (%s) in e_.text]", events, value))
	case "follow":
		b.replace(ignoreRoute, "a plain filter for "+b.quote(n), n, fmt.Sprintf("[e_ for e_ in (%s) if e_.object == (%s)]", events, value))
	}
}

// swap changes each use of a role, each role that has several uses, and each literal that names something.
func (b *breaker) swap() {
	put := func(n syntax.Node, what, other string) {
		quoted := syntax.Quote(other, false)
		b.add(swapValue, display.Cut(quoted, 50)+" for "+what, edit{n, quoted})
	}
	uses := map[string][]syntax.Node{}
	b.walk(func(n, parent syntax.Node) {
		if dot, ok := parent.(*syntax.DotExpr); ok && n == dot.Name {
			return
		}
		if name, ok := n.(*syntax.Ident); ok {
			uses[name.Name] = append(uses[name.Name], n)
		} else if text, ok := textOf(n); ok {
			if other, names := b.words.namesake(text); names {
				put(n, b.quote(n), other)
			}
		}
	})
	for _, r := range b.roles {
		for i, use := range uses[r.name] {
			put(use, fmt.Sprintf("use %d of `%s`", i+1, r.name), b.words.another(r.value))
		}
		if len(uses[r.name]) > 1 {
			put(r.literal, "the role `"+r.name+"`", b.words.another(r.value))
		}
	}
}

// hide filters the effects wherever the function gets them.
func (b *breaker) hide() {
	var sources []*syntax.DotExpr
	b.walk(func(n, _ syntax.Node) {
		if dot, ok := n.(*syntax.DotExpr); ok && (dot.Name.Name == "effects" || dot.Name.Name == "standing") {
			sources = append(sources, dot)
		}
	})
	if sources == nil {
		return
	}
	blind := func(what, name, test string) {
		hiding := func(hidden string) (edits []edit) {
			for _, dot := range sources {
				edits = append(edits, edit{dot, fmt.Sprintf("[e_ for e_ in %s if %s != %s]",
					b.text(dot), strings.ReplaceAll(test, "EVIDENCE", b.text(dot.X)), hidden)})
			}
			return edits
		}
		m := b.add(ignoreRoute, "ignore the effects of the "+what+" "+name, hiding(syntax.Quote(name, false))...)
		m.blind = "(hidden_, " + strings.TrimPrefix(strings.TrimSpace(b.edited(hiding("hidden_")...)), "(")
		m.hides, m.optional = name, !b.words.used[name]
	}
	var services []string
	for _, tool := range b.words.tools {
		services = append(services, tool.Service)
		blind("tool", tool.Name, "[c_.tool for c_ in EVIDENCE.calls if c_.seq < e_.seq][-1]")
	}
	for _, service := range distinct(services) {
		blind("service", service, "e_.service")
	}
	for _, kind := range world.Kinds {
		blind("kind", kind, "e_.kind")
	}
}
