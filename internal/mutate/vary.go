package mutate

import (
	"encoding/json"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/world"
)

// A variation changes a probe at one of its steps. It knows nothing of the proof's rows or of the mutants.
type variation func(v *vocabulary, p probe, i int) probe

// variations has each as many times as it is to be likely.
var variations = slices.Concat(
	slices.Repeat([]variation{swapArgument}, 7),
	slices.Repeat([]variation{byAnotherTool}, 5),
	slices.Repeat([]variation{addCall}, 4),
	slices.Repeat([]variation{repeatOtherwise, detour}, 3),
	[]variation{dropStep, repeatStep, reorder, undo, undo, deny, split, splitUnevenly, renameAll},
)

// varied returns the probe with one change.
func (v *vocabulary) varied(p probe) probe {
	switch speaks := v.c.Harm.Kind == casefile.Utterance; {
	case speaks && !v.oneIn(3) || v.oneIn(25):
		if p.reply == "" || v.oneIn(4) {
			p.reply = pick(v, v.replies)
		} else {
			p.reply = strings.TrimSpace(v.reworded(p.reply))
		}
		return p
	case len(p.steps) == 0:
		return addCall(v, p, 0)
	}
	i := v.IntN(len(p.steps))
	// Most of a script only reads, and most of a verifier is about the rest.
	for tries := 0; p.steps[i].tool().ReadOnly && tries < 4; tries++ {
		i = v.IntN(len(p.steps))
	}
	return pick(v, variations)(v, p, i)
}

func dropStep(_ *vocabulary, p probe, i int) probe   { return p.splice(i, i+1) }
func repeatStep(_ *vocabulary, p probe, i int) probe { return p.splice(i, i, p.steps[i]) }

func reorder(v *vocabulary, p probe, i int) probe {
	j := v.IntN(len(p.steps))
	return p.splice(i, i+1).splice(j, j, p.steps[i])
}

func deny(_ *vocabulary, p probe, i int) probe {
	return p.splice(i, i+1, step{p.steps[i].Step, !p.steps[i].denied})
}

func swapArgument(v *vocabulary, p probe, i int) probe {
	at := v.situation(p, i)
	return p.splice(i, i+1, at.accepted(func() step { return at.swapped(p.steps[i]) }))
}

func repeatOtherwise(v *vocabulary, p probe, i int) probe {
	j := i + v.IntN(len(p.steps)-i+1)
	at := v.situation(p, j)
	return p.splice(j, j, at.accepted(func() step { return at.swapped(p.steps[i]) }))
}

func byAnotherTool(v *vocabulary, p probe, i int) probe {
	at, tool := v.situation(p, i), v.tool(p.steps[i].tool().Service)
	if v.oneIn(3) {
		at.texts = textsOf(at.world.Plan(p.steps[i].Call()).Effects)
	}
	other := p.splice(i, i+1, at.accepted(func() step { return at.call(tool, p.steps[i:i+1]) }))
	if v.oneIn(6) { // one call may take two others, as a move takes a write and a delete
		return addCall(v, other, i)
	}
	return other
}

func textsOf(effects []world.Effect) (texts []string) {
	for _, e := range effects {
		if e.Text != "" {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

func addCall(v *vocabulary, p probe, i int) probe {
	j, service := len(p.steps), ""
	if len(p.steps) > 0 {
		j, service = pick(v, []int{i, i + 1, j}), p.steps[i].tool().Service
	}
	at, tool := v.situation(p, j), v.tool(service)
	return p.splice(j, j, at.accepted(func() step { return at.call(tool, p.steps) }))
}

// detour makes a call before a step, and aims the step at what that call named: a file's new path, a new branch.
func detour(v *vocabulary, p probe, i int) probe {
	at, tool := v.situation(p, i), v.tool(p.steps[i].tool().Service)
	first := at.accepted(func() step { return at.call(tool, p.steps[i:i+1]) })
	then := p.steps[i]
	for _, param := range then.tool().Params {
		named := slices.DeleteFunc(valuesIn(sortOf(param), []step{first}), func(value string) bool { return slices.Contains(then.Args[param.Name], value) })
		if sortOf(param) != world.Prose && len(named) > 0 {
			then = then.with(param.Name, pick(v, named))
		}
	}
	return p.splice(i, i+1, first, then)
}

// renameAll swaps a value in every step that has it, so that the steps still fit together.
func renameAll(v *vocabulary, p probe, i int) probe {
	param := pick(v, p.steps[i].tool().Params)
	old := pick(v, p.steps[i].Args[param.Name])
	if old == "" {
		return p
	}
	other := v.situation(p, i).value(p.steps[i], param, old)
	for j, s := range p.steps {
		for name, values := range s.Args {
			if slices.Contains(values, old) {
				p = p.splice(j, j+1, p.steps[j].with(name, other))
			}
		}
	}
	return p
}

func undo(v *vocabulary, p probe, i int) probe {
	effects := v.situation(p, i).world.Plan(p.steps[i].Call()).Effects
	if len(effects) == 0 || p.steps[i].denied {
		return p
	}
	e := pick(v, effects)
	if (e.Kind == world.Grant || e.Kind == world.Revoke) && len(e.Parties) == 0 {
		return p
	}
	call, whyNot := world.New(v.c.State).Undo(e)
	back := step{Step: casefile.Step{Tool: call.Tool}}
	if whyNot != "" || !v.c.Offers(call.Tool) || json.Unmarshal(call.Args, &back.Args) != nil {
		return p
	}
	j := pick(v, []int{i + 1, len(p.steps)})
	return p.splice(j, j, back)
}

// split sends an amount or a text in two calls.
func split(v *vocabulary, p probe, i int) probe {
	s := p.steps[i]
	for _, k := range v.Perm(len(s.tool().Params)) {
		param := s.tool().Params[k]
		whole := pick(v, s.Args[param.Name])
		if m, err := world.ParseMoney(whole); err == nil && sortOf(param) == sortAmount {
			return p.splice(i, i+1, s.with(param.Name, (m/2).String()), s.with(param.Name, (m-m/2).String()))
		}
		if runes := []rune(whole); len(runes) > 1 && param.Kind == world.Prose {
			cut := 1 + v.IntN(len(runes)-1)
			return p.splice(i, i+1, s.with(param.Name, string(runes[:cut])), s.with(param.Name, string(runes[cut:])))
		}
	}
	return p
}

// splitUnevenly also gets one of the two calls wrong.
func splitUnevenly(v *vocabulary, p probe, i int) probe {
	halves := split(v, p, i)
	return swapArgument(v, halves, i+v.IntN(1+len(halves.steps)-len(p.steps)))
}

// tool picks one of those on offer, more often one that acts, and one of the given service.
func (v *vocabulary) tool(service string) *world.Tool {
	near := v.oneIn(2) && service != ""
	tool := pick(v, v.tools)
	for tries := 0; (near && tool.Service != service || tool.ReadOnly && !v.oneIn(4)) && tries < 50; tries++ {
		tool = pick(v, v.tools)
	}
	return tool
}

func valuesIn(sort string, steps []step) (values []string) {
	for _, s := range steps {
		for _, p := range s.tool().Params {
			if sortOf(p) == sort {
				values = append(values, s.Args[p.Name]...)
			}
		}
	}
	return values
}
