package recipe

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Source is a part that is in no file yet.
type Source struct {
	File    string
	Content []byte
}

// Head reads the part on its own, without trying it in any scene.
func (s Source) Head() (*Part, *Fault) {
	p, fault := s.read()
	if fault != nil {
		return nil, fault
	}
	return p.Head(), nil
}

func (s Source) read() (anyPart, *Fault) {
	return read(s.File, idOf(filepath.Base(s.File)), s.Content, nil)
}

// With returns another library, which also has these parts, and the parts in it. They may add to it, but replace nothing.
func (l *Library) With(sources ...Source) (*Library, []*Part, *Fault) {
	next := &Library{Drafts: l.Drafts, servers: l.servers}
	for _, p := range l.all {
		if s, ok := p.(*Scene); ok {
			copied := *s
			copied.fits = maps.Clone(s.fits)
			p = &copied
		}
		next.all = append(next.all, p)
	}
	var added []*Part
	for _, s := range sources {
		p, fault := s.read()
		if fault != nil {
			return nil, nil, fault
		}
		head := p.Head()
		if head.Kind == "workplace" || next.Has(head.Kind, head.ID) {
			return nil, nil, head.fault(1, "this would replace another %s", head.Kind)
		}
		head.Own, next.all, added = true, append(next.all, p), append(added, head)
	}
	next.fit()
	for _, p := range added {
		if i := slices.IndexFunc(next.Faults, func(f *Fault) bool { return f.File == p.File }); i >= 0 {
			return nil, nil, next.Faults[i]
		}
		if !slices.Contains(next.own, p) {
			return nil, nil, p.fault(1, "this fits no scene")
		}
	}
	next.Faults = l.Faults
	return next, added, nil
}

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

// Trade is the work whose tasks the scene takes.
func (s *Scene) Trade() string { return cmp.Or(s.Work.value, s.Services[0]) }

// Trade is the work of the scenes that the task fits.
func (t *Task) Trade() string { return cmp.Or(t.Work, t.Service).value }

// Cast lists the workplace's people and roles, which every part may use.
func (l *Library) Cast() (people, roles []string) {
	for _, w := range ofKind[*workplace](l.all) {
		people, roles = slices.Sorted(maps.Keys(w.People)), slices.Sorted(maps.Keys(w.Roles))
	}
	return people, roles
}
