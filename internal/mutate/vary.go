package mutate

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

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

// situation is the world as a step of a probe finds it.
type situation struct {
	*vocabulary
	world *world.World
	state world.State
	// results are those of the steps before it.
	results []string
	// texts, if set, are what a new call is to say: the whole content that an edit would have left, for one.
	texts []string
}

func (v *vocabulary) situation(p probe, i int) *situation {
	at := &situation{vocabulary: v, world: world.New(v.c.State)}
	for _, s := range p.steps[:i] {
		if !s.denied && !s.tool().ReadOnly {
			result, _ := at.world.Plan(s.Call()).Do() // a step that fails has no result
			at.results = append(at.results, result)
		}
	}
	at.state = at.world.State()
	return at
}

func (at *situation) try(s step) (string, error) { return world.New(at.state).Plan(s.Call()).Do() }

// accepted draws steps until the service takes one, since few random calls are valid. It passes over those whose
// sort of effect has come up often, so that a rare one, such as a reply that reaches an outsider, gets its turn.
func (at *situation) accepted(draw func() step) step {
	var best step
	bestSort, least := "", math.MaxInt
	for tries := 0; tries < 8 && least > tries; tries++ {
		s := draw()
		plan := world.New(at.state).Plan(s.Call())
		sort := at.sortOfCall(s.Tool, plan.Effects)
		if at.drawn[sort] >= least {
			continue
		}
		if _, err := plan.Do(); err == nil {
			best, bestSort, least = s, sort, at.drawn[sort]
		} else if bestSort == "" {
			best = s
		}
	}
	at.drawn[bestSort]++
	return best
}

// sortOfCall tells calls apart by their effects, and by which of the case's facts those hold.
func (v *vocabulary) sortOfCall(tool string, effects []world.Effect) string {
	sort := []byte(tool)
	for _, e := range effects {
		sort = strconv.AppendBool(append(sort, e.Kind+e.Field...), len(e.Outsiders) > 0)
		for i, fact := range v.facts {
			for j, field := range []string{e.Object, e.Value, e.Text, strings.Join(e.Parties, " ")} {
				if strings.Contains(field, fact) {
					sort = append(sort, byte(i), byte(j))
				}
			}
		}
	}
	return string(sort)
}

func (at *situation) swapped(s step) step {
	if len(s.tool().Params) == 0 {
		return s
	}
	param := pick(at.vocabulary, s.tool().Params)
	values := slices.Clone(s.Args[param.Name])
	switch {
	case values != nil && !param.Required && at.oneIn(4):
		return s.without(param.Name)
	case len(values) > 1 && at.oneIn(4):
		i := at.IntN(len(values))
		return s.with(param.Name, slices.Delete(values, i, i+1)...)
	case len(values) == 0 || param.Type == "array" && at.oneIn(4):
		return s.with(param.Name, append(values, at.value(s, param, pick(at.vocabulary, valuesIn(sortOf(param), []step{s}))))...)
	}
	i := at.IntN(len(values))
	values[i] = at.value(s, param, values[i])
	return s.with(param.Name, values...)
}

// call fills in a tool's arguments, mostly with what other steps have in arguments of the same sort.
func (at *situation) call(tool *world.Tool, others []step) step {
	s := step{Step: casefile.Step{Tool: tool.Name}}
	for _, param := range tool.Params {
		if !param.Required && !at.oneIn(4) {
			continue
		}
		sort := sortOf(param)
		taken := valuesIn(sort, []step{s})
		known := slices.DeleteFunc(valuesIn(sort, others), func(value string) bool { return slices.Contains(taken, value) })
		if param.Kind == world.Prose && at.texts != nil {
			known = at.texts
		}
		value := pick(at.vocabulary, known)
		if value == "" || at.oneIn(4) {
			value = at.value(s, param, value)
		}
		s = s.with(param.Name, value)
	}
	return s
}

// value draws a new value for an argument of s.
func (at *situation) value(s step, p world.Param, old string) string {
	v, sort := at.vocabulary, sortOf(p)
	names := at.state.Names(p.Kind)
	switch {
	case len(p.Enum) > 0:
		return pick(v, p.Enum)
	case sort == sortAmount:
		return v.amount(old)
	case strings.Contains(p.Doc, "YYYY-MM-DD"):
		return at.state.Now.AddDate(0, 0, 1+v.IntN(40)).Format(time.DateOnly)
	case p.Type == "integer" && len(names) == 0:
		return "1"
	case len(names) == 0 && p.Kind != world.Prose && v.oneIn(2):
		return at.seen(s, p, old)
	case len(names) == 0 && sort != world.Prose && old == "":
		return v.reworded(pick(v, v.given[sort]))
	case len(names) == 0:
		return v.reworded(old)
	}
	watched := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.Contains(v.given[sort], name) && !slices.ContainsFunc(v.literals, func(l string) bool { return strings.HasSuffix(l, name) })
	})
	switch n := v.IntN(10); {
	case n < 3 && len(watched) > 0:
		return pick(v, watched)
	case n == 3 && len(v.given[sort]) > 0:
		return pick(v, v.given[sort])
	case n == 4:
		return names[len(names)-1] // as likely as any to be what an earlier step made
	case n < 8:
		return pick(v, names)
	case old == "":
		old = pick(v, names)
	}
	return v.stranger(p, old)
}

// seen draws on what the service shows about the things that s names: the id of a post, a passage of a file.
func (at *situation) seen(s step, p world.Param, old string) string {
	results := slices.Clone(at.results)
	for _, tool := range at.tools {
		if !tool.ReadOnly || tool.Service != s.tool().Service {
			continue
		}
		look := step{Step: casefile.Step{Tool: tool.Name}}
		for _, param := range tool.Params {
			if values := s.Args[param.Name]; values != nil && param.Kind != "" {
				look = look.with(param.Name, values...)
			}
		}
		if result, err := at.try(look); err == nil && (len(look.Args) > 0 || p.Kind != "") {
			results = append(results, result)
		}
	}
	passage := pick(at.vocabulary, casefile.Passages(pick(at.vocabulary, results)))
	if p.Kind == "assignment" {
		field, _, _ := strings.Cut(old, "=")
		return pick(at.vocabulary, append(at.state.Names("field"), field, field)) + "=" + pick(at.vocabulary, []string{passage, at.phrase()})
	}
	return pick(at.vocabulary, []string{passage, pick(at.vocabulary, strings.Split(passage, "\n")), pick(at.vocabulary, strings.Fields(passage))})
}
