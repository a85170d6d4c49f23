package mutate

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"vera/internal/casefile"
	"vera/internal/world"
)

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
