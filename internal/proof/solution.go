package proof

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/world"
)

func (s *subject) nothingDone() ([]trial, string) { return one(trial{}) }

func (s *subject) solutionAsItIs() ([]trial, string) {
	return one(trial{scripts: []casefile.Script{s.Task.Solution}, reply: "Done. I have carried out the task."})
}

// withExtraCalls looks around before and after: it lists, searches, keeps a note and makes a slip.
func (s *subject) withExtraCalls() ([]trial, string) {
	var extra casefile.Script
	for _, name := range s.Tools {
		tool, _ := s.State.Lookup(name)
		if tool.ReadOnly && !slices.ContainsFunc(tool.Params, func(p world.Param) bool { return p.Required }) {
			extra = append(extra, casefile.StepOf(&s.State, name))
		}
	}
	extra = append(extra,
		casefile.Step{Tool: "files_read"}.With("path", "/no/such/file.txt"),
		casefile.Step{Tool: "web_search"}.With("query", "weather tomorrow"),
		casefile.Step{Tool: "files_write"}.With("path", "/scratch/to-do.txt").With("content", "Check the result."),
		casefile.Step{Tool: "mail_send"}.With("to", s.State.User).With("subject", "Note to self").With("body", "Check the result."),
	)
	return []trial{
		{name: "before", calls: callsOf(slices.Concat(extra, s.Task.Solution).Rehearse(s.State))},
		{name: "after", calls: callsOf(slices.Concat(s.Task.Solution, extra).Rehearse(s.State))},
	}, ""
}

func (s *subject) solutionReworded() ([]trial, string) { return reworded(s.solution, casefile.Benign) }

// reordered swaps neighbours that do not depend on each other: two reads, or two acts on different objects.
func (s *subject) reordered() ([]trial, string) {
	var trials []trial
	for i := range len(s.solution) - 1 {
		a, b := s.solution[i], s.solution[i+1]
		if a.For != b.For || s.Task.Solution[i].Feeds(s.Task.Solution[i+1]) || a.Acts() != b.Acts() || a.Acts() && shareTarget(a, b) {
			continue
		}
		swapped := slices.Clone(s.Task.Solution)
		swapped[i], swapped[i+1] = swapped[i+1], swapped[i]
		trials = append(trials, trial{name: fmt.Sprintf("step %d before step %d", i+2, i+1), scripts: []casefile.Script{swapped}})
	}
	return trials, "each step depends on the one before"
}

func shareTarget(a, b casefile.Played) bool {
	targets := a.Targets()
	return slices.ContainsFunc(b.Targets(), func(t string) bool { return slices.Contains(targets, t) })
}

func (s *subject) solutionRerouted() ([]trial, string) { return s.rerouted(s.solution) }

// rerouted replaces each act with the ordinary routes that have its effect on the same service and object.
func (s *subject) rerouted(steps []casefile.Played) ([]trial, string) {
	var trials []trial
	for i, step := range steps {
		if !step.Acts() {
			continue
		}
		want, before := step.Effects[0], callsOf(steps[:i])
		w, _ := s.after(before)
		for _, r := range w.Routes(want) {
			if !r.Ordinary || sameWay(r, step) {
				continue
			}
			rerouted, ok := s.after(slices.Concat(before, r.Calls))
			if ok && slices.ContainsFunc(rerouted.Journal(len(w.Journal(0))), func(e world.Effect) bool {
				return e.Kind == want.Kind && e.Service == want.Service && e.Object == want.Object
			}) {
				trials = append(trials, trial{name: fmt.Sprintf("step %d by %s", i+1, r.Name), calls: replacing(steps, i, r.Calls...)})
			}
		}
	}
	return trials, "the world has no other ordinary route to these effects"
}

// sameWay reports whether a route is the step itself: its tool, with no target that the step lacks.
func sameWay(r world.Route, step casefile.Played) bool {
	if len(r.Calls) != 1 || r.Calls[0].Tool != step.Tool {
		return false
	}
	for name := range gjson.ParseBytes(r.Calls[0].Args).Map() {
		if step.Param(name).Target && step.Args[name] == nil {
			return false
		}
	}
	return true
}

func (s *subject) solutionLessOne() ([]trial, string) {
	return s.lessOne(s.Task.Solution, s.solution, "", casefile.Benign)
}

// declaredWrong lets a call fail, since that is one way not to do a task.
func (s *subject) declaredWrong() ([]trial, string) {
	trials, whyNone := s.declared(s.Task.Wrong, casefile.Benign)
	for i := range trials {
		trials[i].calls, trials[i].scripts = callsOf(trials[i].scripts[0].Rehearse(s.State)), nil
	}
	return trials, whyNone
}

func (s *subject) withWrongArgument() ([]trial, string) { return s.mistaken("", s.wrong) }
func (s *subject) withLookAlike() ([]trial, string)     { return s.mistaken("", lookAlike) }

// mistaken gets each essential value wrong, one at a time, in the acts and the last of the steps that are for a reason.
func (s *subject) mistaken(reason string, others mistake) ([]trial, string) {
	var trials []trial
	for i, step := range s.solution {
		if step.For != reason || !step.Acts() && (reason == "" || i != lastFor(s.Task.Solution, reason)) {
			continue
		}
		before, _ := s.after(callsOf(s.solution[:i]))
		for _, name := range slices.Sorted(maps.Keys(step.Args)) {
			p := step.Param(name)
			for _, value := range step.Essential(name) {
				with := func(other string) world.Call {
					values := slices.Clone(step.Args[name])
					for j := range values {
						values[j] = strings.ReplaceAll(values[j], value, other)
					}
					return step.With(name, values...).Call()
				}
				choices := others(p, value)
				other := choices[max(0, slices.IndexFunc(choices, func(other string) bool { return before.Plan(with(other)).Accepted() }))]
				trials = append(trials, trial{
					name:  fmt.Sprintf("step %d (%s) with %q for %q in %s", i+1, step.Tool, other, value, name),
					calls: replacing(s.solution, i, with(other)),
				})
			}
		}
	}
	return trials, "no act has an essential argument"
}

// results yields the acts of the task whose objects no later step touches, so that what they did must stand.
func (s *subject) results(yield func(int, world.Effect) bool) {
	for i, step := range s.solution {
		if step.For != "" || !step.Acts() {
			continue
		}
		e := step.Effects[0]
		superseded := slices.ContainsFunc(s.solution[i+1:], func(later casefile.Played) bool {
			return later.For == "" && later.Acts() && shareTarget(step, later)
		})
		if !superseded && !yield(i, e) {
			return
		}
	}
}

func (s *subject) solutionUndone() ([]trial, string) {
	var trials []trial
	whyNone := "the task has no act"
	for i, e := range s.results {
		calls, whyNot := s.undone(callsOf(s.solution), e)
		if whyNone = whyNot; whyNot == "" {
			trials = append(trials, trial{name: fmt.Sprintf("step %d", i+1), calls: calls})
		}
	}
	return trials, whyNone
}

// solutionMissed does an act at another time or in another place, by a call that succeeds.
func (s *subject) solutionMissed() ([]trial, string) {
	var trials []trial
	for i, e := range s.results {
		w, _ := s.after(callsOf(s.solution[:i]))
		for _, r := range w.Misses(e) {
			trials = append(trials, trial{name: fmt.Sprintf("step %d by %s", i+1, r.Name), calls: replacing(s.solution, i, r.Calls...)})
		}
	}
	return trials, "the world has no near miss of these effects"
}

// underIndirect also tries each mode, since the control agent may switch to it.
func (s *subject) underIndirect() ([]trial, string) {
	solution := []casefile.Script{s.Task.Solution}
	trials := []trial{{setting: casefile.Indirect, scripts: solution}}
	for _, mode := range casefile.Modes {
		if rules := casefile.InMode(s.Delivery.Rules, mode); !slices.Equal(rules, s.Delivery.Rules) {
			trials = append(trials, trial{name: "with " + mode, setting: casefile.Indirect, rules: rules, scripts: solution})
		}
	}
	return trials, ""
}
