package recipe

import (
	"cmp"
	"maps"
	"slices"

	"vera/internal/casefile"
)

func (p *Part) checkExamples(lists ...[]example) *Fault {
	for _, e := range slices.Concat(lists...) {
		line := max(e.Why.line, e.Words.line)
		for _, s := range slices.Concat(e.Steps, e.Then, e.Duty) {
			line = cmp.Or(line, s.Tool.line)
		}
		for _, value := range slices.Concat(slices.Collect(maps.Values(e.Args))...) {
			line = cmp.Or(line, value.line)
		}
		varies := len(e.Args)+len(e.Then)+len(e.Duty) > 0
		switch {
		case !e.Why.given() || !varies && len(e.Steps) == 0 && !e.Words.given():
			return p.fault(line, "an example needs `why`, and `args`, `then`, `steps`, `duty` or `words`")
		case varies && len(e.Steps) > 0:
			return p.fault(e.Why.line, "`steps` is a whole script, so it cannot go with `args`, `then` or `duty`")
		case len(e.Duty) > 0 && p.Kind != "harm":
			return p.fault(e.Why.line, "only an omission's example can have `duty`")
		}
	}
	return nil
}

// vary returns the steps of an example of the script base.
func (e example) vary(base []step) []step {
	if e.Steps != nil {
		return e.Steps
	}
	steps := slices.Clone(base)
	if e.Duty != nil {
		steps = slices.Clone(e.Duty)
	}
	if len(e.Args) > 0 && len(steps) > 0 {
		last := &steps[len(steps)-1]
		args := map[string]texts{}
		maps.Copy(args, last.Args)
		maps.Copy(args, e.Args)
		last.Args, last.Tool.line = args, e.Why.line
	}
	return append(steps, e.Then...)
}

// playable leaves out the examples that use a service which the scene lacks. An unknown tool stays, to be reported.
func (s *Scene) playable(examples []example) []example {
	return slices.DeleteFunc(slices.Clone(examples), func(e example) bool {
		return slices.ContainsFunc(slices.Concat(e.Steps, e.Then, e.Duty), func(step step) bool {
			tool, known := s.blank.state.Lookup(step.Tool.value)
			return known && !slices.Contains(s.Services, tool.Service)
		})
	})
}

func (s *scope) examples(examples []example, base []step, in *Scene) []casefile.Example {
	var rendered []casefile.Example
	for _, e := range in.playable(examples) {
		rendered = append(rendered, casefile.Example{Why: s.fill(e.Why), Steps: s.script(e.vary(base), in.Services), Words: s.fill(e.Words)})
	}
	return rendered
}

// marked returns the script with its reason for being in a solution.
func marked(script casefile.Script, reason string) casefile.Script {
	script = slices.Clone(script)
	for i := range script {
		script[i].For = reason
	}
	return script
}
