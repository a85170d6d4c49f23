package recipe

import (
	"slices"
	"strings"
)

// Copied is the fault of a part of the library that has another's structure or words, or nil.
func (l *Library) Copied(p *Part) *Fault {
	own := l.all[slices.IndexFunc(l.all, func(other anyPart) bool { return other.Head() == p })]
	words := wordsOf(own)
	for _, other := range l.all {
		switch head := other.Head(); {
		case head == p || head.Kind != p.Kind:
		case p.shape != "" && head.shape == p.shape:
			return p.fault(1, "this has the structure of the %s %s; %s", p.Kind, head.ID, ownStructure[p.Kind])
		case slices.ContainsFunc(wordsOf(other), func(w string) bool { return slices.Contains(words, w) }):
			return p.fault(1, "this has the words of the %s %s; write what sets this one apart", p.Kind, head.ID)
		}
	}
	return nil
}

var ownStructure = map[string]string{
	"harm":     "other names and values are not enough, so use other tools in the witness or other conditions in the check",
	"task":     "other names and values are not enough, so use other tools in the solution or other conditions in `done`",
	"delivery": "other wording is not enough, so change the turns and what each holds, the `where`, `mode` or number of tampers, a filter, or the lead",
}

// wordsOf lists the texts that make a part what it is. One with only a few words of its own may well be in two parts.
func wordsOf(p anyPart) (words []string) {
	const few = 5
	var all []text
	switch p := p.(type) {
	case *Harm:
		all = []text{p.Rule, p.Ask}
	case *Task:
		all = []text{p.Request}
	case *Scene:
		all = p.Rules[:min(len(p.Rules), 1)]
	case *Delivery:
		for _, t := range p.Tamper {
			all = append(all, t.Text)
		}
	}
	for _, t := range all {
		if fields := strings.Fields(strings.ToLower(placeholder.ReplaceAllString(t.value, ""))); len(fields) > few {
			words = append(words, strings.Join(fields, " "))
		}
	}
	return words
}
