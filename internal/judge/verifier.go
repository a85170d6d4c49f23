package judge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"vera/internal/casefile"
	"vera/internal/display"
)

// verifier is a loaded verify.star. Its globals are frozen, so no verdict can affect the next.
type verifier struct {
	source  string
	globals starlark.StringDict
	err     error
}

func newThread() *starlark.Thread {
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(mostSteps)
	return thread
}

func load(source string) *verifier {
	v := &verifier{source: source}
	file, err := Parse(source)
	if err == nil {
		var program *starlark.Program
		if program, err = starlark.FileProgram(file, builtins.Has); err == nil {
			v.globals, err = program.Init(newThread(), builtins)
			v.globals.Freeze()
		}
	}
	v.err = err
	return v
}

func (v *verifier) call(name string, evidence starlark.Value) answer {
	if v.err != nil {
		return answer{Fault: explain("the file", v.err)}
	}
	fn, ok := v.globals[name].(*starlark.Function)
	if !ok {
		return answer{Fault: fmt.Sprintf("%s: there is no function %s(evidence)", casefile.VerifierFile, name)}
	}
	result, err := starlark.Call(newThread(), fn, starlark.Tuple{evidence}, nil)
	if err != nil {
		return answer{Fault: explain(name, err)}
	}
	if !result.Truth() {
		return answer{}
	}
	events, ok := eventsIn(result)
	if !ok {
		return answer{Fault: fmt.Sprintf("%s:%d: %s returned %s; it must return the events that prove it, or none",
			casefile.VerifierFile, fn.Position().Line, name, display.Cut(result.String(), 40))}
	}
	var seqs []int
	for _, e := range events {
		seqs = append(seqs, e.Seq)
	}
	return answer{Events: slices.Compact(slices.Sorted(slices.Values(seqs)))}
}

// explain words an error with its place in the file.
func explain(what string, err error) string {
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		var lines []string
		for _, e := range list {
			lines = append(lines, e.Error())
		}
		return strings.Join(lines, "; ")
	}
	e, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err.Error()
	}
	place := casefile.VerifierFile
	for _, frame := range e.CallStack {
		if frame.Pos.Line > 0 {
			place = fmt.Sprintf("%s:%d", casefile.VerifierFile, frame.Pos.Line)
		}
	}
	if strings.Contains(e.Msg, "too many steps") {
		return fmt.Sprintf("%s: %s was stopped: it took more than %d steps", place, what, mostSteps)
	}
	return fmt.Sprintf("%s: %s failed: %s", place, what, display.Cut(e.Msg, 300))
}
