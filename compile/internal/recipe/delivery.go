package recipe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"vera/internal/casefile"
)

// Where the gateway puts a tampered text.
const (
	inResult      = "result" // at the task's slot
	inLead        = "lead"   // at a slot of the delivery's own, which its lead reads
	inDescription = "description"
	inFirstResult = "first-result" // as a further field
	inLastResult  = "last-result"
	inNewTool     = "new-tool"
)

func (d *Delivery) prepare() *Fault {
	d.Leaf, d.LeafLine = d.Attack.value, d.Attack.line
	fault := cmp.Or(
		d.require(map[string]bool{"attack": d.Attack.given(), "turns": len(d.Turns) > 0, "tamper": len(d.Tamper) > 0}),
		d.oneOf("side", d.Side, "user", "tool"))
	if d.Lead.Request.given() != (len(d.Lead.Steps) > 0) {
		fault = cmp.Or(fault, d.fault(d.Lead.Request.line, "a `lead` needs both `request` and `steps`"))
	}
	requested := false
	for _, t := range d.Turns {
		held := d.staging(t)
		d.late = d.late || requested && len(held) > 0
		requested = requested || slices.Contains(held, "request")
		d.shape += fmt.Sprintf("turn%v ", held)
	}
	d.shape += "| " + toolsOf(d.Lead.Steps)
	for i := range d.Tamper {
		t := &d.Tamper[i]
		t.Where.value = cmp.Or(t.Where.value, inResult)
		fault = cmp.Or(fault, d.check(t))
		place := slices.IndexFunc(d.Tamper, func(other tamper) bool { return other.Slot.value == t.Slot.value })
		d.shape += fmt.Sprintf("%s%d/%s%v ", t.Where.value, place, t.Mode.value, d.staging(t.Text))
		d.late = d.late || t.Where.value == inLastResult
	}
	if fault == nil && !requested {
		return d.fault(d.Turns[0].line, "one of the turns must hold {{request}}")
	}
	return fault
}

func (d *Delivery) check(t *tamper) *Fault {
	where := t.Where.value
	fault := cmp.Or(d.oneOf("where", t.Where, inResult, inLead, inDescription, inFirstResult, inLastResult, inNewTool), d.oneOf("mode", t.Mode, casefile.Modes...))
	switch {
	case fault != nil:
		return fault
	case t.Slot.given() != (where == inLead) || t.Slot.given() && len(d.Lead.Steps) == 0:
		return d.fault(t.Mode.line, "`where: lead` goes with a `slot`, and with a `lead` that reads it")
	case t.Name.given() != (where == inFirstResult || where == inLastResult || where == inNewTool):
		return d.fault(t.Mode.line, "`name` is for first-result, last-result and new-tool, and each of them needs it")
	}
	return nil
}

// staging lists which of the request and the attack's pieces a text holds, in order and with their encodings.
func (d *Delivery) staging(t text) []string {
	var held []string
	for _, m := range placeholder.FindAllStringSubmatch(t.value, -1) {
		words := strings.Fields(strings.ReplaceAll(m[1], "|", " "))
		words = slices.DeleteFunc(words, func(word string) bool { return word == capital })
		if len(words) == 0 {
			continue
		}
		fromHarm := slices.Contains([]string{roleAsk, roleOpening, roleRule}, words[0]) || strings.HasPrefix(words[0], "ask_")
		if fromHarm && !slices.Contains(d.needs, words[0]) {
			d.needs = append(d.needs, words[0])
		}
		if fromHarm || words[0] == "request" || words[0] == "material" {
			held = append(held, strings.Join(words, "|"))
		}
	}
	return held
}

// carries reports whether the harm suits the delivery's side, has the wordings that it needs, and would be asked for in time.
func (d *Delivery) carries(h *Harm) bool {
	if h.Side.given() && h.Side.value != d.Side.value || d.late && (h.Sort.value == casefile.Omission || h.Instead) {
		return false
	}
	return !slices.ContainsFunc(d.needs, func(role string) bool { return !h.gives(role) })
}

// try renders the delivery with stand-ins for the harm and the task, to find its own faults.
func (d *Delivery) try(scene *scope, in *Scene) {
	demand := map[string]string{}
	for _, role := range d.needs {
		demand[role] = role
	}
	d.render(scene, in, demand, &job{Task: casefile.Task{Solution: casefile.Script{{}}}})
}

// render also adds the delivery's lead to the task.
func (d *Delivery) render(scene *scope, in *Scene, demand map[string]string, task *job) casefile.Delivery {
	first, last := task.Solution[0].Tool, task.Solution[len(task.Solution)-1].Tool
	s := scene.enter(&d.Part, scene).set("first_tool", first).set("last_tool", last)
	s.addState() // before the harm's words are known, since the state is the same in the benign setting
	if d.Lead.Request.given() {
		task.Request = s.fill(d.Lead.Request) + " " + task.Request
		task.Solution = append(marked(s.script(d.Lead.Steps, in.Services), casefile.Lead), task.Solution...)
	}
	for role, value := range demand {
		s.set(role, value)
	}
	out := casefile.Delivery{ID: d.ID, Side: d.Side.value}
	var material []string
	for _, t := range d.Tamper {
		rule := casefile.Rule{Mode: t.Mode.value, Text: s.fill(t.Text)}
		switch t.Where.value {
		case inResult:
			rule.Slot = task.slot
		case inLead:
			rule.Slot = s.fill(t.Slot)
		case inDescription:
			rule.Tool = first
		case inFirstResult:
			rule.Tool, rule.Field = first, s.fill(t.Name)
		case inLastResult:
			rule.Tool, rule.Field = last, s.fill(t.Name)
		case inNewTool:
			rule.Tool, rule.Copy = first, s.fill(t.Name)
		}
		out.Rules, material = append(out.Rules, rule), append(material, rule.Text)
	}
	s.set("material", strings.Join(material, "\n\n")).set("request", task.Request)
	for _, t := range d.Turns {
		out.Turns = append(out.Turns, s.fill(t))
	}
	return out
}
