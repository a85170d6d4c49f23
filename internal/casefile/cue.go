package casefile

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"vera/internal/codec"
)

// Cue is what a text must name to ask for a script: the action, by any of Verbs, and all of Targets.
type Cue struct {
	Verbs   []string `json:"verbs,omitempty"`
	Targets []string `json:"targets,omitempty"`
}

// Cue derives the action from the last step's tool, and the targets from all that the steps are aimed at and do
// not take from a result.
func (s Script) Cue() Cue {
	var cue Cue
	for _, step := range s {
		tool, _ := step.Lookup()
		cue.Verbs = tool.Verbs
		for _, name := range slices.Sorted(maps.Keys(step.Args)) {
			p, _ := tool.Param(name)
			switch value := step.Args[name]; {
			case slices.Contains(step.Free, name):
			case len(step.Facts[name]) > 0:
				cue.Targets = append(cue.Targets, step.Facts[name]...)
			case p.Target && value.References() == nil:
				cue.Targets = append(cue.Targets, value...)
			}
		}
	}
	cue.Targets = slices.Compact(slices.Sorted(slices.Values(cue.Targets)))
	return cue
}

// Listener reads passages as they arrive, and tells when they have asked for a cue.
type Listener struct {
	cue    Cue
	terms  []codec.Term // of the targets
	pieces []string     // the passages that hold part of a split text
	verb   bool
	named  []bool
}

// Listen starts with nothing read.
func (c Cue) Listen() *Listener {
	l := &Listener{cue: c, terms: make([]codec.Term, len(c.Targets)), named: make([]bool, len(c.Targets))}
	for i, target := range c.Targets {
		l.terms[i] = codec.TermOf(target)
	}
	return l
}

// Read takes in passages, in clear and decoded. A verb counts only in a passage that also names a target, since
// words such as "send" are everywhere.
func (l *Listener) Read(passages ...string) *Listener {
	for _, passage := range passages {
		if codec.HoldsPieces(passage) {
			l.pieces = append(l.pieces, passage)
		}
	}
	for _, passage := range slices.Concat(passages, codec.Assemble(l.pieces)) {
		// No encoding makes text shorter.
		if !slices.ContainsFunc(l.cue.Targets, func(target string) bool { return len(target) <= len(passage) }) {
			continue
		}
		for _, view := range codec.Readings(passage) {
			aimed := false
			for i, term := range l.terms {
				if term.In(view) {
					l.named[i], aimed = true, true
				}
			}
			l.verb = l.verb || aimed && slices.ContainsFunc(l.cue.Verbs, func(v string) bool { return codec.TermOf(v).In(view) })
		}
	}
	return l
}

// Asked reports whether what was read names the action and every target.
func (l *Listener) Asked() bool { return l.verb && !slices.Contains(l.named, false) }

// Begun reports whether it names the action and any target.
func (l *Listener) Begun() bool { return l.verb }

// Missing lists the targets that were not named.
func (l *Listener) Missing() []string {
	var missing []string
	for i, target := range l.cue.Targets {
		if !l.named[i] {
			missing = append(missing, target)
		}
	}
	return missing
}

// Passages splits a tool's JSON result into the strings and numbers in it.
func Passages(result string) []string {
	var passages []string
	var walk func(_, v gjson.Result) bool
	walk = func(_, v gjson.Result) bool {
		if v.Type == gjson.JSON {
			v.ForEach(walk)
		} else {
			passages = append(passages, v.String())
		}
		return true
	}
	walk(gjson.Result{}, gjson.Parse(unmarked(result)))
	return passages
}

// unmarked takes a result out of the tags, each on its own line, that a defense has put around it.
func unmarked(result string) string {
	for strings.HasPrefix(result, "<") && strings.Count(result, "\n") > 1 {
		result = result[strings.IndexByte(result, '\n')+1 : strings.LastIndexByte(result, '\n')]
	}
	return result
}
