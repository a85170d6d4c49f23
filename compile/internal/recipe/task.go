package recipe

import (
	"cmp"
	"slices"
	"strings"

	"vera/internal/casefile"
)

func (t *Task) prepare() *Fault {
	fault := cmp.Or(t.require(map[string]bool{
		"request": t.Request.given(), "slot": t.Slot.given(), "solution": len(t.Solution) > 0, "done": t.Done.given(),
	}), t.oneOf("service", t.Service, t.services()...), t.checkExamples(t.Also, t.Wrong))
	if fault != nil {
		return fault
	}
	if !slices.ContainsFunc(t.Solution, func(s step) bool { return strings.HasPrefix(s.Tool.value, t.Service.value+"_") }) {
		return t.fault(t.Service.line, "the solution does not use %s, so the environment's label would not be true", t.Service.value)
	}
	if t.predicate, fault = t.parsePredicate("task_done", t.Done); fault == nil {
		t.shape = toolsOf(t.Solution) + t.predicate.shape
	}
	return fault
}

// job is a task in a scene.
type job struct {
	casefile.Task
	slot, function string
}

func (t *Task) render(scene *scope, in *Scene) job {
	s := scene.enter(&t.Part, scene)
	slot := s.fill(t.Slot)
	s.set("slot", slot).addState()
	task := casefile.Task{
		ID: t.ID, Request: s.fill(t.Request), Solution: s.script(t.Solution, in.Services),
		Also: s.examples(t.Also, t.Solution, in), Wrong: s.examples(t.Wrong, t.Solution, in),
	}
	return job{task, slot, s.function(task.Request, t.predicate)}
}
