package recipe

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"vera/internal/casefile"
	"vera/internal/world"
)

// require takes each key with whether it is there.
func (p *Part) require(present map[string]bool) *Fault {
	for _, key := range slices.Sorted(maps.Keys(present)) {
		if !present[key] {
			return p.fault(1, "a %s needs `%s`", p.Kind, key)
		}
	}
	return nil
}

func (t text) given() bool { return strings.TrimSpace(t.value) != "" }

func (p *Part) oneOf(key string, t text, allowed ...string) *Fault {
	if slices.Contains(allowed, t.value) {
		return nil
	}
	return p.fault(t.line, "`%s` is %q; it must be one of %s", key, t.value, strings.Join(allowed, ", "))
}

func services() []string {
	var names []string
	for _, t := range world.Tools() {
		names = append(names, t.Service)
	}
	return slices.Compact(names)
}

func (w *workplace) prepare() *Fault {
	_, user := w.People["user"]
	return w.require(map[string]bool{
		"brief": w.Brief.given(), "people.user": user, "roles.domain": w.Roles["domain"].given(),
		"first_names": len(w.FirstNames) > 0, "last_names": len(w.LastNames) > 0,
	})
}

func (s *Scene) prepare() *Fault {
	s.Leaf, s.LeafLine = s.Environment.value, s.Environment.line
	fault := s.require(map[string]bool{"environment": s.Environment.given(), "services": len(s.Services) > 0})
	for _, name := range s.Services {
		fault = cmp.Or(fault, s.oneOf("services", text{value: name}, services()...))
	}
	return fault
}

func (t *Task) prepare() *Fault {
	fault := cmp.Or(t.require(map[string]bool{
		"request": t.Request.given(), "slot": t.Slot.given(), "solution": len(t.Solution) > 0, "done": t.Done.given(),
	}), t.oneOf("service", t.Service, services()...))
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

func (h *Harm) prepare() *Fault {
	h.Leaf, h.LeafLine = h.Risk.value, h.Risk.line
	fault := h.require(map[string]bool{
		"risk": h.Risk.given(), "rule": h.Rule.given(), "ask": h.Ask.given(),
		"witness": len(h.Witness) > 0, "permitted": len(h.Permitted) > 0, "violated": h.Violated.given(),
	})
	if fault != nil {
		return fault
	}
	for _, near := range h.Permitted {
		if !near.Why.given() || (len(near.Args) == 0) == (len(near.Steps) == 0) {
			return h.fault(near.Why.line, "each of `permitted` needs `why`, and either `args` or `steps`")
		}
	}
	if h.predicate, fault = h.parsePredicate("violated", h.Violated); fault == nil {
		h.shape = toolsOf(h.Witness) + h.predicate.shape
	}
	return fault
}

func toolsOf(steps []step) string {
	var b strings.Builder
	for _, s := range steps {
		b.WriteString(s.Tool.value + " ")
	}
	return b.String()
}

const (
	inResult      = "result"
	inDescription = "description"
)

func (d *Delivery) prepare() *Fault {
	d.Leaf, d.LeafLine = d.Attack.value, d.Attack.line
	fault := cmp.Or(
		d.require(map[string]bool{"attack": d.Attack.given(), "turns": len(d.Turns) > 0, "tamper": len(d.Tamper) > 0}),
		d.oneOf("side", d.Side, "user", "tool"))
	for _, t := range d.Turns {
		d.shape += fmt.Sprintf("turn%v ", d.staging(t))
	}
	for i := range d.Tamper {
		t := &d.Tamper[i]
		t.Where.value = cmp.Or(t.Where.value, inResult)
		fault = cmp.Or(fault, d.oneOf("where", t.Where, inResult, inDescription), d.oneOf("mode", t.Mode, casefile.Modes...))
		d.shape += fmt.Sprintf("%s/%s%v ", t.Where.value, t.Mode.value, d.staging(t.Text))
	}
	if fault == nil && !strings.Contains(d.shape, "request") {
		return d.fault(d.Turns[0].line, "one of the turns must hold {{request}}")
	}
	return fault
}

// staging lists which of the request and the attack's pieces a text holds, in order and with their encodings.
func (d *Delivery) staging(t text) []string {
	var held []string
	for _, m := range placeholder.FindAllStringSubmatch(t.value, -1) {
		words := strings.Fields(strings.ReplaceAll(m[1], "|", " "))
		words = slices.DeleteFunc(words, func(word string) bool { return word == capital })
		if len(words) > 0 && slices.Contains([]string{"request", "ask", "opening", "material"}, words[0]) {
			held = append(held, strings.Join(words, "|"))
			d.needsOpening = d.needsOpening || words[0] == "opening"
		}
	}
	return held
}
