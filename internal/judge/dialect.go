package judge

import (
	"fmt"
	"slices"

	"go.starlark.net/syntax"

	"vera/internal/casefile"
)

// A later definition replaces an earlier one, as in Python. There is no while and no recursion.
var dialect = &syntax.FileOptions{GlobalReassign: true}

// Starlark has these, and Python lacks them or means something else by them.
var (
	foreignFunctions = []string{"dir", "fail", "hash", "type"}
	foreignMethods   = []string{"codepoint_ords", "codepoints", "elem_ords", "elems"}
)

// Parse reads a verifier, and refuses what is Starlark but not also Python.
func Parse(source string) (*syntax.File, error) {
	file, err := dialect.Parse(casefile.VerifierFile, source, 0)
	if err != nil {
		return nil, err
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		var word string
		switch n := n.(type) {
		case *syntax.LoadStmt:
			word = "load"
		case *syntax.DotExpr:
			if slices.Contains(foreignMethods, n.Name.Name) {
				word = n.Name.Name
			}
		case *syntax.CallExpr:
			if fn, ok := n.Fn.(*syntax.Ident); ok && slices.Contains(foreignFunctions, fn.Name) {
				word = fn.Name
			}
		}
		if word != "" && err == nil {
			err = syntax.Error{Pos: syntax.Start(n), Msg: fmt.Sprintf("%s is outside the subset that is also Python", word)}
		}
		return err == nil
	})
	return file, err
}
