package mutate

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"vera/internal/casefile"
	"vera/internal/judge"
)

// The two functions of a verifier.
const (
	violated = "violated"
	taskDone = "task_done"
)

// function is the one function of a verifier that is being mutated.
type function struct {
	name   string
	source string // of the whole verifier
	lines  []int  // the offset of each line
	def    *syntax.DefStmt
	roles  []role
}

// role is one of the names that a function sets to a text in its first lines.
type role struct {
	name, value string
	literal     *syntax.Literal
}

func parseFunction(verifier, name string) (*function, error) {
	f := &function{name: name, source: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(verifier) + "\n"}
	file, err := judge.Parse(f.source)
	if err != nil {
		return nil, err
	}
	for _, stmt := range file.Stmts {
		if def, ok := stmt.(*syntax.DefStmt); ok && def.Name.Name == name {
			f.def = def // the last one counts
		}
	}
	if f.def == nil {
		return nil, fmt.Errorf("%s has no `def %s(evidence)` to mutate", casefile.VerifierFile, name)
	}
	offset := 0
	for line := range strings.Lines(f.source) {
		f.lines, offset = append(f.lines, offset), offset+len(line)
	}
	for _, stmt := range f.def.Body {
		r, ok := roleOf(stmt)
		if !ok {
			break
		}
		f.roles = append(f.roles, r)
	}
	return f, nil
}

func roleOf(stmt syntax.Stmt) (role, bool) {
	if assign, ok := stmt.(*syntax.AssignStmt); ok && assign.Op == syntax.EQ {
		name, named := assign.LHS.(*syntax.Ident)
		if value, isText := textOf(assign.RHS); named && isText {
			return role{name.Name, value, assign.RHS.(*syntax.Literal)}, true
		}
	}
	return role{}, false
}

func textOf(n syntax.Node) (string, bool) {
	literal, ok := n.(*syntax.Literal)
	if !ok || literal.Token != syntax.STRING {
		return "", false
	}
	return literal.Value.(string), true
}

// walk visits what follows the roles. The parent of a statement of the function itself is its def.
func (f *function) walk(visit func(n, parent syntax.Node)) {
	path := []syntax.Node{f.def}
	for _, stmt := range f.def.Body[len(f.roles):] {
		syntax.Walk(stmt, func(n syntax.Node) bool {
			if n == nil {
				path = path[:len(path)-1]
				return true
			}
			visit(n, path[len(path)-1])
			path = append(path, n)
			return true
		})
	}
}

// literals lists the values of the roles and every other text or number in the function.
func (f *function) literals() []string {
	var values []string
	for _, r := range f.roles {
		values = append(values, r.value)
	}
	f.walk(func(n, _ syntax.Node) {
		if literal, ok := n.(*syntax.Literal); ok {
			values = append(values, fmt.Sprint(literal.Value))
		}
	})
	return distinct(values)
}

func (f *function) offset(p syntax.Position) int {
	at := f.lines[p.Line-1]
	for range p.Col - 1 {
		_, size := utf8.DecodeRuneInString(f.source[at:])
		at += size
	}
	return at
}

func (f *function) start(n syntax.Node) int { return f.offset(syntax.Start(n)) }

// end makes up for the library, which ends an index, a slice and an empty tuple before their closing bracket.
func (f *function) end(n syntax.Node) int {
	end := f.offset(syntax.End(n))
	syntax.Walk(n, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.IndexExpr:
			end = max(end, f.offset(n.Rbrack)+1)
		case *syntax.SliceExpr:
			end = max(end, f.offset(n.Rbrack)+1)
		case *syntax.TupleExpr:
			if n.Rparen.IsValid() {
				end = max(end, f.offset(n.Rparen)+1)
			}
		}
		return true
	})
	return end
}

func (f *function) text(n syntax.Node) string { return f.source[f.start(n):f.end(n)] }

// edit puts other text in the place of a node.
type edit struct {
	node syntax.Node
	text string
}

// edited returns the function's text from its parameters on. The edits must not overlap.
func (f *function) edited(edits ...edit) string {
	var b strings.Builder
	at := f.end(f.def.Name)
	for _, e := range slices.SortedFunc(slices.Values(edits), func(a, b edit) int { return f.start(a.node) - f.start(b.node) }) {
		b.WriteString(f.source[at:f.start(e.node)] + e.text)
		at = f.end(e.node)
	}
	return b.String() + f.source[at:f.end(f.def)]
}

// define gives a name to what edited returned.
func define(name, edited string) string { return "\ndef " + name + edited + "\n" }

// verifier returns the whole file with the function as edited.
func (f *function) verifier(edited string) string {
	return f.source[:f.end(f.def.Name)] + edited + f.source[f.end(f.def):]
}

func distinct(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }
